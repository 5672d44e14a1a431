#!/usr/bin/env bash
# Files that are saved while they play, and files that are missing, broken or out of reach.
# Also the presets that the editor copies into a project.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project files
expected='^ERROR: (res|uid)://[^:]+:[0-9]+:[0-9]+: error: ' headless --fixed-fps 60 --script files.gd
[[ $(grep -c '^ERROR: res://absent.json:' "$project.log") == 1 ]] ||
  fail "a missing file is to be reported once, however many nodes name it"

headless --script presets.gd
"$MOTE" check "$project"/mote/{presets,effects}/*.json >"$project.log" 2>&1 ||
  fail "the viewer cannot open a preset that the editor has copied: $(<"$project.log")"
