#!/usr/bin/env bash
# gallery.sh MOTE: renders every shipped effect, and writes docs/gallery.md.
set -euo pipefail
mote=$(realpath "$1")
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# The others are shown at their fullest.
declare -A moments=([campfire]=3.3 [death_hill]=6.3 [explosion]=0.4 [fireworks]=6 [lightning]=0.02
  [meteor_strike]=0.75 [portal]=1 [snowfall]=5 [windy_snow]=6 [plaza_fountain]=7.5 [waterfall]=3
  [thunderstorm]=3.02 [splash]=0.2 [confetti]=0.8 [impact_sparks]=0.12 [blood]=0.2
  [shockwave]=0.25 [dust]=1.1 [fountain]=3.3 [classic_smoke_and_fire]=6)

text_of() { sed -nE "s/^  \"$1\": \"(.*)\",?$/\\1/p" "$2" | sed 's/[|<]/\\&/g'; }

cell() {
  local file=$1 size=$2 name picture moment=()
  name=$(basename "$file" .json)
  picture=images/gallery/${file%%/*}_$name.webp
  [[ -z ${moments[$name]:-} ]] || moment=(--time "${moments[$name]}")
  "$mote" render "$file" -o "$scratch/still.png" --size "$size" --supersample 2 "${moment[@]}" >&2
  cwebp -quiet -q 85 -sharp_yuv "$scratch/still.png" -o "docs/$picture"
  printf '![%s](%s)<br>[%s](../%s): %s' "$name" "$picture" "$(text_of name "$file")" "$file" \
    "$(text_of description "$file")"
}

table() {
  local folder=$1 columns=$2 size=$3 count=0 file
  printf '|%.0s ' $(seq "$columns") && echo '|'
  printf '|%.0s---' $(seq "$columns") && echo '|'
  for file in "$folder"/*.json; do
    printf '| ' && cell "$file" "$size" && printf ' '
    ((++count % columns)) || echo '|'
  done
  ((count % columns == 0)) || echo '|'
}

rm -rf docs/images/gallery
mkdir -p docs/images/gallery
{
  cat <<'TEXT'
# Gallery

Everything that ships with mote. `./dev gallery` renders these pictures and writes this page. To see
them move, run `mote view`, or `mote gallery presets effects -o site` for a page of animations.

## Effects

Compositions and scenes.

TEXT
  table effects 2 768x432
  cat <<'TEXT'

## Presets

Building blocks to extend, or to start from with `mote new FILE --from NAME`.

TEXT
  table presets 4 320x320
} >"$scratch/gallery.md"
cp "$scratch/gallery.md" docs/gallery.md
