#!/usr/bin/env bash
# wayland.sh MOTE: the viewer under a private, headless sway. Every wait is for a condition.
set -euo pipefail

mote=$(realpath "$1")
scratch=$(mktemp -d)
cd "$scratch"
trap 'kill -KILL $(jobs -p) 2>/dev/null; wait 2>/dev/null; rm -rf "$scratch"' EXIT

fail() {
  echo "wayland.sh: $*" >&2
  tail -n 20 viewer.log sway.log probe >&2
  exit 1
}

wait_for() {
  local limit=$((SECONDS + 120))
  until "$@" >/dev/null 2>&1; do
    ((SECONDS < limit)) || fail "timed out: $*"
    sleep 0.05
  done
}

tell() { swaymsg -q "$@" || fail "sway refused: $*"; }
probe() { sed -n "s/^$1:\? //p" probe; }
has_ended() { ! kill -0 "$viewer"; }
is_window() { swaymsg -t get_tree | jq -e ".. | objects | select(.app_id == \"mote\") | $1"; }
plays_past() { awk -v now="$(probe time)" -v then="$1" 'BEGIN { exit !(now > then) }'; }
is_scaled() { [[ $(probe scale) == "$1" && $(probe '\[picture\]') == "0 0 600 360"* ]]; }
# Of the bottom right corner, which stays unpainted if the picture is smaller than the window.
corner_is() { [[ $(grim -t ppm - | tail -c 3 | od -An -tx1 | tr -d ' ') == "$1" ]]; }
paint() { echo "{\"release_rate\": 5, \"stage\": {\"background\": \"#$1\"}}" >effect.json; }

start_viewer() {
  rm -f probe
  "$mote" view "$@" 2>viewer.log &
  viewer=$!
  wait_for is_window .visible
}

expect_clean_exit() {
  wait_for has_ended
  wait "$viewer" || fail "the viewer exited with $? $1"
  echo "passed: a clean exit $1"
}

hide() {
  tell "$@"
  wait_for is_window '.visible | not'
}

# The window's own thread prints errors, so this shows that it is not stuck in a swap.
expect_awake() {
  echo "{\"$1\": 1}" >effect.json
  wait_for grep "$1" viewer.log
}

unset DISPLAY WAYLAND_DISPLAY SWAYSOCK
export XDG_RUNTIME_DIR=$scratch XDG_SESSION_TYPE=wayland MOTE_VIEW_PROBE=$scratch/probe ALSOFT_DRIVERS=null
printf '%s\n' 'xwayland disable' 'swaybg_command -' 'default_border none' \
  'output HEADLESS-1 resolution 600x360' >sway.conf
touch viewer.log
WLR_BACKENDS=headless WLR_RENDERER=pixman sway --config sway.conf >sway.log 2>&1 &
export WAYLAND_DISPLAY=wayland-1 SWAYSOCK=$scratch/sway-ipc.$UID.$!.sock
wait_for swaymsg -t get_version

paint ff0000
start_viewer --no-ui effect.json
wait_for plays_past 0.2
wait_for corner_is ff0000
echo "passed: it plays in a window whose app id is mote"

for scale in 1.5 2 1; do
  tell output HEADLESS-1 scale $scale
  wait_for is_scaled $scale
  wait_for corner_is ff0000
  echo "passed: at scale $scale it draws each of the screen's pixels"
done

hide workspace 2
expect_awake first_mistake
last_frame=$(probe clock)
expect_awake second_mistake
[[ $(probe clock) == "$last_frame" ]] || fail "it draws while hidden"
echo "passed: while hidden it reads saves and draws nothing"

paint 00ff00
tell workspace 1
wait_for corner_is 00ff00
wait_for plays_past "$(probe time)"
echo "passed: shown again, it plays the last save"

hide workspace 2
expect_awake third_mistake
kill -TERM $viewer
expect_clean_exit "on SIGTERM while hidden"

start_viewer
wait_for plays_past 0
hide move scratchpad
tell '[app_id=mote] kill'
expect_clean_exit "when closed while hidden, with the library open"

paint ff0000
start_viewer effect.json
wait_for plays_past 0
tell kill
expect_clean_exit "when closed while playing"
