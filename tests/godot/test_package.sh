#!/usr/bin/env bash
# The zip: what it holds, and what its libraries need and export.
set -euo pipefail
# shellcheck source=tests/godot/support.sh
source "$(dirname "$0")/support.sh"

# same WHAT GOT WANTED
same() { [[ $2 == "$3" ]] || fail "$1: $2, not $3"; }

new_project package
cd "$project"
rm -r addons
unzip -q "$root/dist/mote-godot.zip"
for file in LICENSE third-party/{cjson,stb,mingw-w64}/copyright library/{.gdignore,presets/fire.json} \
  $(sed -n 's/.* = "\(.*\/.*\)"/\1/p' addons/mote/mote.gdextension); do
  [[ -f addons/mote/$file ]] || fail "the zip lacks $file"
done

so=addons/mote/bin/libmote_godot.so
same "the Linux library's exports" "$(nm -D --defined-only -j $so)" mote_godot_start
same "what it needs" "$(objdump -p $so | awk '/NEEDED/ && !/ld-linux/ { print $2 }' | sort | xargs)" "libc.so.6 libm.so.6"
echo "It needs $(objdump -p $so | grep -o 'GLIBC_[0-9.]*' | sort -V | tail -n 1)."

dll=addons/mote/bin/libmote_godot.dll
same "the DLL's exports" "$(x86_64-w64-mingw32-objdump -p $dll | sed -n '/Name Pointer\] Table/,/^$/s/.*\] \([a-z]\)/\1/p')" mote_godot_start
same "what it needs" "$(x86_64-w64-mingw32-objdump -p $dll | sed -n 's/.*DLL Name: //p' | sort | xargs)" "KERNEL32.dll msvcrt.dll"
x86_64-w64-mingw32-gcc-posix -o load.exe "$here/load_windows.c"
export WINEPREFIX=$root/build-windows/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe='
trap 'wineserver --kill || true' EXIT
timeout 300 wine load.exe $dll || fail "Wine cannot load the DLL"

headless --fixed-fps 60 --script package.gd
