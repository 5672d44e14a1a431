#!/usr/bin/env bash
# run.sh BUILD FILE: plays an effect in each example whose toolkit can be had, one after the other.
# With no display, each saves a picture instead.
set -euo pipefail
# shellcheck source=.ci/common.sh
source "$(dirname "$0")/../../.ci/common.sh"
build=$1 file=$(realpath "$2")
out=$build/examples

need libsdl2-dev love
if apt-cache show libraylib-dev &>/dev/null; then
  need libraylib-dev
fi
cmake --install "$build" --prefix "$out/mote" >/dev/null
source_folder=$root/src/examples build_in "${out#"$root"/}" all -DCMAKE_PREFIX_PATH="$out/mote"

# play NAME PICTURE COMMAND...
play() {
  local name=$1 picture=$out/$2
  shift 2
  if ! command -v "$1" >/dev/null; then
    say "$name was not found, so its example is left out."
  elif [[ -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]; then
    say "Playing it in $name. Close the window to go on."
    "$@" "$file"
  else
    need xvfb xauth
    SDL_VIDEODRIVER=x11 xvfb-run -a "$@" "$file" 1 "$picture"
    echo "$picture"
  fi
}

play SDL sdl.bmp "$out/example_sdl"
play raylib raylib.png "$out/example_raylib"
LD_LIBRARY_PATH=$build/src play LÖVE love.png love "$root/src/examples/love"
