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
  [thunderstorm]=3.02 [splash]=0.25 [confetti]=0.8 [impact_sparks]=0.11 [blood]=0.2
  [shockwave]=0.2 [dust]=1.1 [fountain]=3.3 [classic_smoke_and_fire]=6 [shield]=1.35
  [black_hole]=2 [holy_pillar]=1.2 [toon_explosion]=0.6 [thunder_strike]=0.45 [ice_spikes]=0.7
  [slash_combo]=0.97 [tornado]=3 [toon_splash]=0.38 [poison_pool]=2.3 [heal]=1 [laser_beam]=1.05
  [magic_hit]=0.24 [critical_hit]=0.22 [teleport]=1.1 [aura]=1.5 [level_up]=0.95 [loot_beam]=1.6
  [toon_puff]=0.45 [toon_fire]=2 [toon_smoke]=3.4 [coins]=1.5 [starlings]=12 [pouring]=3
  [leaf_whirl]=5 [spell]=2.1)

# These presets lead the page, in this order.
spells=(shield black_hole holy_pillar toon_explosion thunder_strike ice_spikes slash_combo tornado
  toon_splash poison_pool heal laser_beam magic_hit critical_hit teleport aura level_up loot_beam
  toon_puff toon_fire toon_smoke)
spell_files=() other_presets=()
for name in "${spells[@]}"; do
  spell_files+=("presets/$name.json")
done
for file in presets/*.json; do
  [[ " ${spell_files[*]} " == *" $file "* ]] || other_presets+=("$file")
done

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
  local columns=$1 size=$2 count=0 file
  shift 2
  printf '|%.0s ' $(seq "$columns") && echo '|'
  printf '|%.0s---' $(seq "$columns") && echo '|'
  for file; do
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

## Spells and hits

Presets made of [materials and generated meshes](materials.md), in a painted and a toon style.

TEXT
  table 3 480x480 "${spell_files[@]}"
  cat <<'TEXT'

## Effects

Compositions and scenes.

TEXT
  table 2 768x432 effects/*.json
  cat <<'TEXT'

## More presets

Building blocks to extend, or to start from with `mote new FILE --from NAME`.

TEXT
  table 4 320x320 "${other_presets[@]}"
} >"$scratch/gallery.md"
cp "$scratch/gallery.md" docs/gallery.md
