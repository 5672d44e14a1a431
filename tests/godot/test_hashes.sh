#!/usr/bin/env bash
# Every shipped effect, played for 90 of Godot's frames, has the state that `mote simulate` gives.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project hashes
# In `mote simulate` a host collider hits the stage, of which Godot knows nothing.
sed -i 's/"solid": true/"solid": false/' "$project"/{presets,effects}/*.json
for file in "$project"/{presets,effects}/*.json; do
  echo "${file#"$project"/} $("$MOTE" simulate "$file" --time 1.5 --seed 7 --format hash)"
done >"$project/native.txt"
headless --fixed-fps 60 --script hashes.gd
