#!/usr/bin/env bash
# Sorting, fog, glow, lights, shadows, split screens and canvases, on both renderers.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project drawing
for renderer in gl_compatibility forward_plus; do
  on_screen "$renderer" --resolution 64x64 --disable-vsync --script drawing.gd
done
