#!/usr/bin/env bash
# compare.sh BUILD [NAME...]: builds release 1.0 and lets it take turns with this build, on the
# scene, the runtime's other workloads and `mote check`. With names, only those, or "check".
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../../.ci/common.sh"
new=$(realpath "$1")
shift

commit=c7767aaebeb3a4291432b76ade4fd447cea9654f
source=$root/build-1.0/source
old=$root/build-1.0/build

if [[ ! -d $source ]]; then
  if ! git -C "$root" cat-file -e "$commit^{commit}" 2>/dev/null; then
    say "Nothing was compared with release 1.0: this checkout's history lacks its commit, $commit."
    say "In a shallow clone, run: git fetch --unshallow"
    exit 1
  fi
  mkdir -p "$source.part"
  git -C "$root" archive "$commit" | tar -x -C "$source.part"
  mv "$source.part" "$source"
fi
need libcgif-dev libimagequant-dev # with which 1.0 wrote GIFs
source_folder=$source build_in build-1.0/build "mote mote_shared" -DCMAKE_BUILD_TYPE=Release \
  -DCMAKE_C_COMPILER="$(sed -n 's/^CMAKE_C_COMPILER:[A-Z]*=//p' "$new/CMakeCache.txt")"

echo
if [[ $* != check ]]; then
  "$new/tests/bench/bench_scene" "$old/src/libmote.so" "$new/src/libmote.so" "$@"
  echo
  "$new/tests/bench/bench_compare" "$old/src/libmote.so" "$new/src/libmote.so" "$@"
fi
[[ $# == 0 || " $* " == *" check "* ]] || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
"$root/tests/bench/copies.sh" "$source/presets" 1000 "$scratch/presets"

# Both must pass all of the files, or they have not done the same work.
seconds_to_check() {
  command time -f %e -o "$scratch/seconds" "$1/mote" check "$scratch/presets" >"$scratch/printed"
  grep -qE '^1,?000 files checked' "$scratch/printed"
  cat "$scratch/seconds"
}

for _ in {1..7}; do
  seconds_to_check "$old" >>"$scratch/old"
  seconds_to_check "$new" >>"$scratch/new"
done
export LC_ALL=C
paste "$scratch"/{old,new} | awk '{ print $2 / $1 }' | sort -n >"$scratch/ratios"
median() { sort -n "$scratch/$1" | sed -n 4p; }
printf "check on 1,000 of 1.0's presets: %.2f s in 1.0, %.2f s now, %.2fx (%.2f to %.2f)\n" \
  "$(median old)" "$(median new)" "$(median ratios)" "$(sed -n 2p "$scratch/ratios")" \
  "$(sed -n 6p "$scratch/ratios")"
