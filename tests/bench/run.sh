#!/usr/bin/env bash
# run.sh BUILD [NAME...]: every benchmark, or only the named contestants of the runtime's.
set -euo pipefail
build=$1
shift
root=$(cd "$(dirname "$0")/../.." && pwd)

grep -m1 'model name' /proc/cpuinfo 2>/dev/null || true
"$build/tests/bench/bench_simulation" "$@"
(($# == 0)) || exit 0

echo
"$build/tests/bench/bench_draw" "$root/effects/campfire.json"
echo
"$build/tests/viewer/bench_reload"
echo

# The shipped presets over and over, each copy with a seed of its own.
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
presets=("$root"/presets/*.json)
for count in 1000 10000; do
  folder=$scratch/$count
  mkdir "$folder"
  cp -r "$root"/presets/* "$folder"
  for ((i = ${#presets[@]}; i < count; i++)); do
    preset=${presets[i % ${#presets[@]}]}
    text=$(<"$preset")
    printf '%s\n' "${text/\{/\{ \"seed\": $i,}" >"$folder/$i-${preset##*/}"
  done
  command time -f "mote check, $count presets: %e s, %M KB" "$build/mote" check "$folder" | tail -n 1
done
