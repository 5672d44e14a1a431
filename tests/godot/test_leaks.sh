#!/usr/bin/env bash
# Thousands of spawns and frees leave nothing behind. leaks.gd compares Godot's objects and memory,
# which holds mote's worlds and effects. Godot itself reports the RIDs that are left when it ends,
# and count_blocks.c what the add-on has from malloc.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project leaks
built=$root/build-godot/linux/src
mapfile -t objects < <(ninja -C "$built/.." -t query libmote_godot.so | sed -n "s|^ *src\(/.*\.o\)$|$built\1|p")
cc -shared -fPIC -o "$project/addons/mote/bin/libmote_godot.so" "$here/count_blocks.c" "${objects[@]}" \
  "$built"/libmote{_assets,}.a "$root/build-linux/libraries/lib/libcjson.a" -lm \
  -Wl,--wrap={malloc,calloc,realloc,free} -Wl,--version-script="$built/ports/godot/exports.map"

for renderer in gl_compatibility forward_plus; do
  on_screen $renderer --resolution 64x64 --fixed-fps 60 --script leaks.gd
  grep -E '^blocks: 0 left of [0-9]{3}' "$project.log" || fail "$renderer: $(grep ^blocks "$project.log")"
done
