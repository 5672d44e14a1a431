#!/usr/bin/env bash
# symbols.sh BUILD: the libraries export what their headers declare, and claim no other name.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

for name in mote mote_gl; do
  header=$source_folder/src/include/mote/$name.h
  sed -nE 's/^MOTE_API [^(]*[ *](mote_[a-z0-9_]+)\(.*/\1/p' "$header" | sort >declared
  [[ -s declared ]] || fail "$header declares nothing"
  nm -D --defined-only --format=just-symbols "$build/src/lib$name.so" | sort >exported
  diff declared exported || fail "lib$name.so does not export exactly what $name.h declares"

  nm -g --defined-only --format=just-symbols "$build/src/lib$name.a" >global
  ! grep -vE '^(mote_|$)|:$' global || fail "lib$name.a defines names outside mote_"

  strict=(-fsyntax-only -Wall -Wextra -Wconversion -pedantic -Werror)
  echo "#include \"$header\"" | "${CC:-cc}" -x c -std=c99 "${strict[@]}" -
  echo "#include \"$header\"" | "${CXX:-c++}" -x c++ -std=c++11 "${strict[@]}" -
done

readelf -d "$build/src/libmote.so" | grep NEEDED >needed
! grep -vE '\[(libc|libm|libcjson)\.so|\[ld-' needed || fail "libmote.so needs more than cJSON"
