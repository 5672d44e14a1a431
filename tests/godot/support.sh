# shellcheck shell=bash
# What the scripts here share. .ci/godot has built the add-on, and set $MOTE to the mote command.
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
root=$(cd "$here/../.." && pwd)

fail() {
  echo "FAILED: $*" >&2
  exit 1
}

# new_project NAME: sets $project to a fresh one with the add-on, the scripts of this folder, and
# the shipped presets and effects. It stays in build-godot afterwards, to be looked at.
new_project() {
  project=$root/build-godot/projects/$1
  rm -rf "$project" "$project.home"
  mkdir -p "$project/.godot"
  cp -r "$root"/{build-godot/addons,presets,effects} "$here"/*.gd "$project"
  printf 'config_version=5\n[application]\nconfig/name="%s"\n' "$1" >"$project/project.godot"
  echo res://addons/mote/mote.gdextension >"$project/.godot/extension_list.cfg"
  export XDG_{CONFIG,DATA,CACHE}_HOME="$project.home"
  export MESA_SHADER_CACHE_DIR=$root/build-godot/mesa # compiling is most of what a picture costs
}

# checked COMMAND...: fails if it does, or prints an error or warning that $expected does not match.
checked() {
  local log=$project.log status=0
  timeout -k 5 "${patience:-300}" "$@" >"$log" 2>&1 || status=$?
  if grep -E '^(SCRIPT )?(ERROR|WARNING)' "$log" | grep -vE "V-Sync|as .root.|${expected:-^$}" >&2 || ((status)); then
    grep -v '% \] ' "$log" | tail -n 30 >&2
    fail "$* (status $status)"
  fi
}

# headless ARGUMENT...: runs Godot on the project, with no picture. Its output is in $project.log.
headless() { checked "$root/.ci/godot" engine --headless --path "$project" "$@"; }

# on_screen gl_compatibility|forward_plus ARGUMENT...: the same, in a display of its own.
on_screen() {
  checked xvfb-run -a -s '-screen 0 1400x900x24' "$root/.ci/godot" engine --path "$project" \
    --display-driver x11 --audio-driver Dummy --rendering-method "$@"
}
