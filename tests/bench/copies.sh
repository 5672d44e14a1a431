#!/usr/bin/env bash
# copies.sh PRESETS COUNT FOLDER: the presets over and over, each copy with a seed of its own.
set -euo pipefail
presets=("$1"/*.json)
cp -r "$1" "$3"
for ((i = ${#presets[@]}; i < $2; i++)); do
  preset=${presets[i % ${#presets[@]}]}
  text=$(<"$preset")
  printf '%s\n' "${text/\{/\{ \"seed\": $i,}" >"$3/$i-${preset##*/}"
done
