#!/usr/bin/env bash
# windows.sh BUILD ZIP SCREENSHOTS [CHECK...]: uses the Windows download under Wine, as an artist
# would, and holds it to the Linux tool in BUILD. The checks are the functions in windows/.
[[ -v MOTE_OWN_SCREEN ]] || MOTE_OWN_SCREEN=1 exec xvfb-run -a -s '-screen 0 1280x720x24' "$0" "$@"
zip=$(realpath "$2")
screenshots=$(realpath -m "$3")
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"
parts=$source_folder/tests/package/windows
tools=x86_64-w64-mingw32
linux=$build/mote

# Wine's own folder takes long to make, so it is kept beside the screenshots.
export LC_ALL=C.UTF-8 WINEPREFIX=${screenshots%/*}/wine WINEDEBUG=-all \
  WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' ALSOFT_DRIVERS=null
mkdir -p "$screenshots" "$WINEPREFIX"
trap 'wineserver --kill || true; rm -rf "$scratch"' EXIT
wineserver --persistent
quietly wineboot

# The download is in "D:\My Tools 炎", and the work in "D:\私の effects", which is also on a share.
mkdir -p drive/{'My Tools 炎','私の effects'} "$WINEPREFIX/dosdevices/unc/nas"
ln -sfn "$scratch/drive" "$WINEPREFIX/dosdevices/d:"
ln -sfn "$scratch/drive" "$WINEPREFIX/dosdevices/unc/nas/art"
# Wine would give it the Documents of whoever runs this.
documents="$scratch/drive/書類"
mkdir "$documents"
for user in "$WINEPREFIX"/drive_c/users/*/AppData; do
  [[ -L ${user%/*}/Documents ]] || rm -rf "${user%/*}/Documents"
  ln -sfn "$documents" "${user%/*}/Documents"
done
unzip -q "$zip" -d 'drive/My Tools 炎'
home="$scratch/drive/My Tools 炎/mote"
shipped='D:/My Tools 炎/mote/share/mote'
tool='D:\My Tools 炎\mote\bin\mote.exe'
quietly $tools-gcc-posix -municode "$parts/neighbour_windows.c" -o drive/neighbour.exe

mote() { wine "$tool" "$@"; }
neighbour() { wine 'D:\neighbour.exe' "$@"; }

# eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + 120))
  until "$@"; do
    ((SECONDS < deadline)) || fail "never came true: $*"
    sleep 0.1
  done
}

# refused TEXT COMMAND...: it must fail, and say that.
refused() {
  local said
  ! said=$("${@:2}" 2>&1) || fail "succeeded: ${*:2}"
  [[ $said == *"$1"* ]] || fail "${*:2} said \"$said\""
}

same() { [[ $1 == "$2" ]] || fail "got \"$1\" and not \"$2\""; }

# shellcheck source=tests/package/windows/commands.sh
source "$parts/commands.sh"
# shellcheck source=tests/package/windows/viewer.sh
source "$parts/viewer.sh"
# shellcheck source=tests/package/windows/games.sh
source "$parts/games.sh"

checks=("${@:4}")
((${#checks[@]})) || mapfile -t checks < <(sed -n 's/^\(check_.*\)() {$/\1/p' "$parts"/*.sh)
failures=0
for check in "${checks[@]}"; do
  cd "$scratch/drive/私の effects"
  find . -mindepth 1 -delete
  "$check" & # in a job of its own, so that a failure ends only this check
  if wait $!; then
    echo "passed: $check"
  else
    echo "FAILED: $check"
    screenshot "$check"
    wine taskkill /f /im 'mote studio.exe' /im mote.exe &>/dev/null || true
    failures=$((failures + 1))
  fi
done
echo "$((${#checks[@]} - failures)) passed, $failures failed"
((failures == 0))
