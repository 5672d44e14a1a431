#!/usr/bin/env bash
# The nodes' properties, methods and signals, and what they take from the scene round them.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project nodes
for script in playing params signals scene; do
  expected='has no emitter "nobody"|before seek|main thread only' \
    headless --fixed-fps 60 --script "nodes_$script.gd"
done
