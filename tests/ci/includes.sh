#!/usr/bin/env bash
# includes.sh: .ci/includes tells an include that keeps the order from one that breaks it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

# judge FILE HEADER
judge() {
  rm -rf src
  mkdir -p "src/${1%/*}"
  printf '#include <stdio.h>\n#include %s\n' "$2" >"src/$1"
  "$source_folder/.ci/includes" src 2>said
}
allows() { judge "$@" || fail "$(cat said)"; }
refuses() {
  ! judge "$@" || fail "$1 was let include $2"
  grep -qF "src/$1:2: " said || fail "the place is not named in: $(cat said)"
}

allows sim/kernels/a.c '"effect/value.h"'
allows sim/a.c '"sim/b.h"'
allows gl/a.c '"mote/mote.h"'
allows base/a.c '<sys/stat.h>'
refuses effect/load/a.c '"sim/state.h"'
refuses base/a.h '<json/json.h>'
refuses os/a.cpp '"project/find.h"'
refuses base/a.c '"../sim/state.h"'
refuses gl/a.c '"effect/effect.h"'
refuses gl/a.c '"sim/state.h"'
refuses asset/a.c '"json/json.h"'
refuses examples/a.c '"base/text.h"'
refuses unheard_of/a.c '"base/text.h"'
