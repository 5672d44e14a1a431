#!/usr/bin/env bash
# Exports a project, takes its folder away, and plays its effects from the pack alone.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

new_project export
cd "$project"
find . -maxdepth 1 -name '*.gd' ! -name test.gd -delete
cp "$here/export.gd" .
# One effect for each way of being named, with each kind of file that Godot converts or ignores.
mkdir -p fx/hidden
mv effects/{textures/bat.png,models/jug.glb,sounds/coin.ogg,fields/whirlwind.fga} fx
rm -r effects presets
touch fx/hidden/.gdignore
echo '{"texture": "bat.png", "cues": [{"sound": "coin.ogg"}]}' >fx/base.json
echo '{"extends": "base.json"}' >fx/in_scene.json
echo '{"mesh": "jug.glb"}' >fx/in_script.json
echo '{"forces": [{"type": "field", "file": "../whirlwind.fga"}]}' >fx/hidden/in_script.json
cp fx/bat.png fx/other.png
echo '{"texture": "other.png"}' >fx/unnamed.json
echo '{"goblins": 3}' >fx/not_an_effect.json
printf '[gd_scene format=3]\n[node name="E" type="MoteEffect3D"]\nfile = "res://fx/in_scene.json"\n' >level.tscn

# preset NUMBER NAME LINE...
preset() {
  printf '[preset.%s]\nname="%s"\nplatform="Linux"\nrunnable=false\nexclude_filter=""\n' "$1" "$2"
  printf '%s\n' "${@:3}" "[preset.$1.options]" 'binary_format/architecture="x86_64"'
}
chosen=('export_filter="resources"' 'export_files=PackedStringArray("res://level.tscn", "res://export.gd", "res://test.gd")')
{
  preset 0 all 'export_filter="all_resources"' 'include_filter=""'
  preset 1 chosen "${chosen[@]}" 'include_filter="*.gdextension"'
  preset 2 bare "${chosen[@]}" 'include_filter=""'
} >export_presets.cfg

game=$project.home/game
mkdir -p "$game"
headless --export-pack all "$game/all.pck"
headless --export-pack chosen "$game/chosen.zip"
echo '{"texture": "lost.png"}' >fx/in_scene.json
echo 'func _hit() -> void: MoteEffect3D.spawn("res://fx/lost.json", Vector3.ZERO)' >>export.gd
expected='will not play|completed with warnings' headless --export-pack bare "$game/bare.pck"
for lost in 'level.tscn names .*lost.png' 'export.gd names res://fx/lost.json'; do
  grep -q "$lost" "$project.log" || fail "an export does not say that $lost"
done
grep -q 'lacks the add-on' "$project.log" || fail "an export without the add-on says nothing"

listed=$(unzip -Z1 "$game/chosen.zip" | sort)
[[ -z $(uniq -d <<<"$listed") ]] || fail "a file is in the pack twice: $listed"
! grep -E 'unnamed|other.png|mote/(editor|library)' <<<"$listed" || fail "the pack has more than it needs"

# An exported game has its libraries beside it.
cp --parents addons/mote/bin/libmote_godot.so "$game"
cd "$game"
rm -r "$project"
checked "$root/.ci/godot" engine --headless --main-pack all.pck --fixed-fps 60 --script export.gd -- unnamed
checked "$root/.ci/godot" engine --headless --main-pack chosen.zip --fixed-fps 60 --script export.gd
