#!/usr/bin/env bash
# Godot's shader compiler takes every shader of every shipped effect, as each renderer would have it.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project shaders
for renderer in gl_compatibility forward_plus; do
  headless --rendering-method "$renderer" --fixed-fps 60 --script shaders.gd -- "$renderer"
done
