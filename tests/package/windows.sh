#!/usr/bin/env bash
# windows.sh: cross-builds libmote and the commands that need no GL, with MOTE_GRAPHICS off.
# Debian has no cJSON for mingw-w64, so this links against an import library made from its header,
# and does not run what it builds.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

tools=x86_64-w64-mingw32
mkdir -p root/include root/lib
cp -r /usr/include/cjson /usr/include/stb root/include
{
  echo EXPORTS
  sed -nE 's/^CJSON_PUBLIC\([^)]*\) *(cJSON_[A-Za-z]+)\(.*/\1/p' root/include/cjson/cJSON.h
} >cjson.def
$tools-dlltool -d cjson.def -D cjson.dll -l root/lib/libcjson.dll.a

quietly cmake -S "$source_folder" -B windows --toolchain "$source_folder/src/cmake/mingw-w64.cmake" \
  -DCMAKE_FIND_ROOT_PATH="$scratch/root" -DCMAKE_BUILD_TYPE=None -DMOTE_GRAPHICS=OFF -DMOTE_WERROR=ON
quietly cmake --build windows --parallel "$(nproc)"
quietly cmake --install windows --prefix "$scratch/prefix"

$tools-objdump -p prefix/bin/mote.exe >tool
! grep 'DLL Name' tool | grep -viE 'kernel32|msvcrt|cjson' || fail "mote.exe needs more than cJSON"
$tools-objdump -p prefix/bin/libmote.dll | sed -nE 's/^\t\[ *[0-9]+\] ([A-Za-z_0-9]+)$/\1/p' >exported
grep -qx mote_world_update exported || fail "libmote.dll exports nothing"
! grep -v '^mote_' exported || fail "libmote.dll exports names outside mote_"

documented c 1 >main.c
quietly $tools-gcc main.c -Iprefix/include prefix/lib/libmote.dll.a -o shared.exe
quietly $tools-gcc main.c -Iprefix/include prefix/lib/libmote.a root/lib/libcjson.dll.a -o static.exe
