#!/usr/bin/env bash
# extensions.sh: .ci/extensions refuses what some compiler or system lacks, but not in its own place.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

# judge FILE LINE
judge() {
  rm -rf src
  mkdir -p "src/${1%/*}"
  printf '#include <stdio.h>\n%s\n' "$2" >"src/$1"
  "$source_folder/.ci/extensions" src 2>said
}
allows() { judge "$@" || fail "$(cat said)"; }
refuses() {
  ! judge "$@" || fail "$1 was let have $2"
  grep -qF "src/$1:2: " said || fail "the place is not named in: $(cat said)"
}

allows base/compiler.h 'int n = __builtin_ctz(1);'
allows os/a_posix.c '#include <unistd.h>'
allows base/wide_sse2.h '#include <emmintrin.h>'
allows sim/a.c 'MOTE_UNROLL(4)'
refuses sim/a.c 'int n = __builtin_ctz(1);'
refuses sim/a.h 'void f(void) __attribute__((noinline));'
refuses sim/a.c '#pragma GCC unroll 4'
refuses sim/a.c '#ifdef __x86_64__'
refuses sim/a.c '#include <emmintrin.h>'
refuses os/a_posix.c 'static _Thread_local int n;'
refuses cli/a.c '#include <unistd.h>'
refuses viewer/a.cpp 'double half_turn = M_PI;'
