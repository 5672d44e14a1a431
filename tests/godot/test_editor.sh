#!/usr/bin/env bash
# Uses the editor, through a plug-in that presses its buttons. It leaves screenshots in
# build-godot/projects.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project editor
cd "$project"
# As after unpacking the zip: Godot has yet to find the add-on.
rm -r effects presets ./*.gd .godot
mkdir addons/trial
cp "$here/editor.gd" addons/trial
printf '[plugin]\nname="trial"\ndescription=""\nauthor=""\nversion=""\nscript="editor.gd"\n' >addons/trial/plugin.cfg
printf '[editor_plugins]\nenabled=PackedStringArray("res://addons/trial/plugin.cfg")\n' >>project.godot
printf '[gd_scene format=3]\n[node name="Level" type="Node3D"]\n[node name="Effect" type="MoteEffect3D" parent="."]\n' >level.tscn
echo '{"bursts": [{"count": 3}], "lifetime": 0.1}' >puff.json
# shellcheck disable=SC2016 # for the stand-in
printf '#!/bin/sh\n[ "$1" = --version ] || echo "$@" >"$0.txt"\n' >viewer
chmod +x viewer

on_screen gl_compatibility --editor --resolution 1400x900
grep -q '^all tried' "$project.log" || fail "the editor ended early"
