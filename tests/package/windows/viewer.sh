# shellcheck shell=bash disable=SC2154 # windows.sh sets the variables
# The viewer, started as a double-click starts it. tests/viewer/screen.h explains the probe.

probe=$scratch/drive/probe

probed() { grep -qsE "$1" "$probe"; }
screenshot() { import -window root "$screenshots/$1.png"; }

# Wine has none of Windows' typefaces, so two of Debian's stand in under their names.
lend_fonts() {
  local from=/usr/share/fonts/truetype to=$WINEPREFIX/drive_c/windows/Fonts
  ln -sf $from/roboto/unhinted/RobotoTTF/Roboto-Regular.ttf "$to/segoeui.ttf"
  ln -sf $from/roboto/unhinted/RobotoTTF/Roboto-Medium.ttf "$to/seguisb.ttf"
  ln -sf $from/dejavu/DejaVuSansMono.ttf "$to/consola.ttf"
  ln -sf $from/wqy/wqy-microhei.ttc "$to/msgothic.ttc"
}

open_studio() {
  lend_fonts
  rm -f "$probe"
  MOTE_VIEW_PROBE='D:\probe' wine "$home/mote studio.exe" "$@" &
  studio=$!
  eventually probed '^scenes: [1-9]'
  window=$(xdotool search --onlyvisible --name mote | tail -n 1)
  xdotool windowmove "$window" 0 0 windowfocus "$window"
}

close_studio() {
  quietly neighbour close
  eventually eval "! kill -0 $studio 2>/dev/null"
  wait "$studio" || fail "the viewer ended badly"
}

box() { sed -n "s|^\[$1\] ||p" "$probe" | grep .; }

# Events arrive in order, so a last small move of the pointer marks the end of them.
settle() {
  across=$((across + 1))
  xdotool mousemove --window "$window" "$across" "$down"
  eventually probed "^pointer x: $across$"
  eventually probed '^idle: 1'
}

# point_at CONTROL PERCENT_ACROSS
point_at() {
  local x y width height
  eventually box "$1" >"$scratch/box"
  read -r x y width height <"$scratch/box"
  across=$((x + width * $2 / 100)) down=$((y + height / 2))
  settle
}

click() {
  point_at "$1" 50
  xdotool click 1
  settle
}

# shows FX_CONDITION: at least 500 pixels of the picture meet it.
shows() {
  local x y width height
  read -r x y width height < <(box picture)
  (($(import -window "$window" -crop "${width}x$height+$x+$y" png:- |
    convert - -sample 25% -fx "$1" -format '%[fx:round(mean*w*h*16)]' info:) >= 500))
}

check_a_double_click_shows_the_campfire() {
  open_studio
  eventually probed "^file: $shipped/effects/campfire.json"
  eventually probed '^listed: [1-9][0-9]'
  eventually shows 'r > 0.9 && g > 0.4 && b < 0.5'
  xdotool key space # pauses it, which leaves time for the library's pictures
  eventually probed '^thumbnails due: 0'
  probed '^error: none' || fail "the campfire has an error"
  screenshot campfire
  click New
  click Create
  eventually test -s "$documents/mote effects/effect.json"
  close_studio
}

square() {
  printf '{\r\n  "size": 0.50,\r\n  "color": "%s",\r\n  "texture": "builtin:square"%s\r\n}\r\n' "$1" "${2:-}"
}

check_the_viewer_reloads_edits_and_exports() {
  square '#f00' >'火花 1.json'
  open_studio 'D:\私の effects\火花 1.json' --paused --time 1
  eventually shows 'r > 0.8 && g < 0.2'
  square '#0f0' >saved && mv saved '火花 1.json'
  eventually shows 'g > 0.8 && r < 0.2'

  # An editor has the file open meanwhile, until its input ends.
  exec {editor}> >(neighbour hold 3 '火花 1.json' 'cmd /c echo.>held & set /p line=' >/dev/null)
  eventually test -e held
  point_at size 30
  xdotool mousedown 1
  point_at size 60
  xdotool mouseup 1
  eventually eval "! grep -q 0.50, '火花 1.json'"
  exec {editor}>&-
  same "$(sed -E 's/"size": [0-9.]+/"size": 0.50/' '火花 1.json')" "$(square '#0f0')"
  screenshot edit

  click export
  click Export
  eventually probed '^export message: .*Saved'
  screenshot export
  mv '火花 1_sheet.png' first.png
  # The command that the dialog shows does the same in the Command Prompt.
  WINEPATH=${tool%\\*} quietly neighbour console "cmd /c $(sed -n 's/^export command: //p' "$probe")"
  cmp first.png '火花 1_sheet.png'
  close_studio
}

has_scratch() { compgen -G '.mote-*' >/dev/null; }

check_an_export_stops_when_cancelled_or_abandoned() {
  square '#f00' >a.json
  open_studio a.json --paused --time 1
  click export
  click GIF
  click 'export length'
  xdotool type 100 && xdotool key Return
  eventually probed '^export command: .*--duration 100 '
  click Export
  eventually has_scratch
  click Cancel
  eventually probed '^export message: Cancelled'
  same "$(ls -A)" a.json

  click Export
  eventually has_scratch
  quietly neighbour kill
  eventually eval '! has_scratch'
  same "$(ls -A)" a.json
  eventually xdotool search --onlyvisible --name '^mote$' >/dev/null # the launcher says that it stopped
  screenshot stopped
  quietly wine taskkill /f /im 'mote studio.exe'
}

check_a_damaged_model_does_not_end_the_viewer() {
  square '#f00' >a.json
  open_studio a.json --paused --time 1
  write_damaged_model bad.dae
  square '#f00' ', "mesh": "bad.dae"' >a.json
  eventually probed '^error: [a-z]+-'
  screenshot damaged_model
  printf 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\nf 1 3 2\n' >good.obj
  square '#00f' ', "mesh": "good.obj"' >a.json
  eventually shows 'b > 0.8 && r < 0.2'
  close_studio
}

has_sound() { [[ -f $1 && $(tail -c +100 "$1" | tr -d '\0' | wc -c) -gt 10000 ]]; }

# OpenAL is told to play into a file.
check_the_viewer_plays_music() {
  printf '[wave]\nfile = D:/played.wav\n' >../sound.ini
  echo "{\"stage\": {\"music\": \"$shipped/effects/sounds/snowfall.ogg\"}}" >a.json
  ALSOFT_DRIVERS=wave ALSOFT_CONF='D:\sound.ini' open_studio a.json --size 320x240
  eventually has_sound ../played.wav
  close_studio
}
