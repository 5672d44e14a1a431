#!/usr/bin/env bash
# The cost of a frame of the fountain, beside CPUParticles3D. bench.gd has the method.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project bench
cp "$root/tests/bench/workloads/fountain.json" "$project"
for renderer in gl_compatibility forward_plus; do
  on_screen "$renderer" --resolution 64x64 --disable-vsync --fixed-fps 60 --script bench.gd
  grep "^$renderer" "$project.log"
done
