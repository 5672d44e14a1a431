#!/usr/bin/env bash
# A packed copy of every shipped effect, moved elsewhere, gives the same hash and picture.
set -euo pipefail
mote=$(realpath "$1")
root=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

# The copy of the originals is removed, so that no path can still lead to it.
mkdir source
cp -r "$root/presets" "$root/effects" source
originals=("$root"/presets/*.json "$root"/effects/*.json)
"$mote" pack source/presets/*.json source/effects/*.json -o packed >list
rm -r source
mv packed "moved here"

look() {
  "$mote" simulate "$1" --time 0.4 --format hash
  "$mote" render "$1" --time 0.4 --size 96x72 -o picture.png >/dev/null
  cksum <picture.png
}

mapfile -t copies <list
[[ ${#copies[@]} == "${#originals[@]}" ]]
for i in "${!originals[@]}"; do
  look "${originals[i]}" >expected
  look "moved here/${copies[i]#packed/}" | diff expected - || { echo "${originals[i]} differs" && exit 1; }
done
echo "${#originals[@]} packed effects give the same hash and picture"
