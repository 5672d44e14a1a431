#!/usr/bin/env bash
# lessons.sh MOTE [LESSON...]: renders the pictures of docs/shield.md and docs/spell.md from their
# own examples.
set -euo pipefail
mote=$(realpath "$1")
shift
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
ln -s "$PWD/../effects/sounds" "$scratch/sounds"

# open_lesson NAME: saves its examples as 1.json, 2.json and so on.
open_lesson() {
  lesson=$1
  awk -v folder="$scratch" '/^```$/ { file = "" } file { print >file }
    /^```jsonc$/ { file = folder "/" ++count ".json" }' "$lesson.md"
}

# picture STEP OPTION...
picture() {
  "$mote" render "$scratch/$1.json" -o "$scratch/picture.png" --supersample 2 "${@:2}" >&2
  cwebp -quiet -q 85 -sharp_yuv "$scratch/picture.png" -o "images/${lesson}_$1.webp"
}

shield() {
  open_lesson shield
  cp "$scratch/5.json" "$scratch/dome.json"
  for step in 1 2 3 4; do
    picture $step --size 560x340 --time 1
  done
  for step in 5 6; do
    picture $step --size 220x170 --sheet 5x2 --time 0.1 --duration 4
  done
}

spell() {
  open_lesson spell
  cp "$scratch/3.json" "$scratch/volley.json"
  printf '{ "extends": "%s/../effects/spell.json" }\n' "$PWD" >"$scratch/5.json"
  picture 1 --size 560x340 --time 0.85
  picture 2 --size 560x340 --time 0.85
  picture 3 --size 560x340 --time 1.12
  for step in 4 5; do
    picture $step --size 280x180 --sheet 4x2 --time 0.5 --duration 2.4
  done
}

(($#)) || set -- shield spell
for name; do
  case $name in
    shield) shield ;;
    spell) spell ;;
    *) echo "lessons.sh: there is no lesson \"$name\"" >&2 && exit 2 ;;
  esac
done
