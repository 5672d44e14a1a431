#!/usr/bin/env bash
# Each effect in pictures/cases looks as `mote render` draws it, in 3D and 2D, on both renderers.
# The pictures stay in the project, side by side: mote's, Godot's and their difference.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project pixels
mkdir -p "$project/tests/godot" "$project"/wanted/{srgb,linear,canvas}
cp -r "$here/pictures" "$project/tests/godot"

# want KIND NAME HDR OPTION...; pixels.gd has the same views.
want() {
  local file=$project/wanted/$1/$2
  printf '{"extends": "../../tests/godot/pictures/cases/%s.json", "stage": {"background": "#405068", "hdr": %s}}' \
    "$2" "$3" >"$file.json"
  "$MOTE" render "$file.json" -o "$file.png" --time 0.5 --size 160x160 --target 0,0,0 "${@:4}" >/dev/null
}

for path in "$here"/pictures/cases/*.json; do
  name=$(basename "$path" .json)
  # Godot's lights are not the viewer's, and a canvas has no depth.
  if [[ $name != lit ]]; then
    want srgb "$name" false --camera 1.2,2,5 --fov 40
    want linear "$name" true --camera 1.2,2,5 --fov 40
  fi
  [[ $name == depth ]] || want canvas "$name" false --camera 0,0,50 --view-height 4
done

for renderer in gl_compatibility forward_plus; do
  on_screen "$renderer" --script pixels.gd
  grep ' differs by ' "$project.log"
done
