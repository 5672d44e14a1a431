#!/usr/bin/env bash
# run.sh BUILD [NAME...]: every benchmark, or only the named contestants of the runtime's, or "lsp".
set -euo pipefail
build=$1
shift
root=$(cd "$(dirname "$0")/../.." && pwd)

grep -m1 'model name' /proc/cpuinfo 2>/dev/null || true
bench_lsp() { "$build/tests/bench/bench_lsp" "$build/mote" "$root/effects/death_hill.json"; }
if [[ $* == lsp ]]; then
  bench_lsp
  exit
fi

"$build/tests/bench/bench_simulation" "$@"
(($# == 0)) || exit 0

echo
"$build/tests/bench/bench_impacts"
echo
"$build/tests/bench/bench_draw" "$root/effects/campfire.json"
"$build/tests/bench/bench_draw" "$root/tests/bench/workloads/rings.json"
"$build/tests/bench/bench_draw_scene" "$build/tests/release/files"
echo
"$build/tests/viewer/bench_reload"
echo
bench_lsp
echo

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for count in 1000 10000; do
  "$root/tests/bench/copies.sh" "$root/presets" $count "$scratch/$count"
  command time -f "mote check, $count presets: %e s, %M KB" "$build/mote" check "$scratch/$count" |
    tail -n 1
done
