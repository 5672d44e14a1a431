#!/usr/bin/env bash
# symbols.sh BUILD: the libraries export what their headers declare, and claim no other name.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# check LIBRARY HEADER...
check() {
  local name=$1 header
  shift
  (cd "$source_folder/src/include/mote" &&
    sed -nE 's/^(MOTE_API|static inline) [^(]*[ *](mote_[a-z0-9_]+)\(.*/\2/p' "$@") | sort >declared
  [[ -s declared ]] || fail "nothing is declared in $*"
  nm -D --defined-only --format=just-symbols "$build/src/lib$name.so" | sort >exported
  diff declared exported || fail "lib$name.so does not export exactly what is in $*"

  nm -g --defined-only --format=just-symbols "$build/src/lib$name.a" >global
  ! grep -vE '^(mote_|$)|:$' global || fail "lib$name.a defines names outside mote_"

  local strict=(-fsyntax-only -Wall -Wextra -Wconversion -pedantic -Werror -I"$source_folder/src/include")
  for header in "$@"; do
    echo "#include <mote/$header>" | "${CC:-cc}" -x c -std=c99 "${strict[@]}" -
    echo "#include <mote/$header>" | "${CXX:-c++}" -x c++ -std=c++11 "${strict[@]}" -
  done
}

check mote mote.h mote_draw.h mote_triangles.h
check mote_assets mote_assets.h
check mote_gl mote_gl.h mote_assets.h

! nm "$build/src/libmote_assets.a" | grep -i glad || fail "libmote_assets has OpenGL in it"
readelf -d "$build/src/libmote.so" | grep NEEDED >needed
! grep -vE '\[(libc|libm|libcjson)\.so|\[ld-' needed || fail "libmote.so needs more than cJSON"
