#!/usr/bin/env bash
# shield.sh MOTE: renders the pictures of docs/shield.md from its own examples.
set -euo pipefail
mote=$(realpath "$1")
cd "$(dirname "$0")"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

awk -v folder="$scratch" '/^```$/ { file = "" } file { print >file }
  /^```jsonc$/ { file = folder "/" ++count ".json" }' shield.md
cp "$scratch/5.json" "$scratch/dome.json"

# picture STEP OPTION...
picture() {
  "$mote" render "$scratch/$1.json" -o "$scratch/$1_picture.png" --supersample 2 "${@:2}" >&2
  cwebp -quiet -q 85 -sharp_yuv "$scratch/$1_picture.png" -o "images/shield_$1.webp"
}

for step in 1 2 3 4; do
  picture $step --size 560x340 --time 1
done
for step in 5 6; do
  picture $step --size 220x170 --sheet 5x2 --time 0.1 --duration 4
done
