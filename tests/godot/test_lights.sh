#!/usr/bin/env bash
# Particles' lights on the scenery, and what hiding and tinting a node do to the picture.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project lights
for renderer in gl_compatibility forward_plus; do
  on_screen "$renderer" --resolution 64x64 --disable-vsync --script lights.gd
done
