#!/usr/bin/env bash
# extensions.sh: .ci/extensions refuses what some compiler or system lacks, but not in its own place.
# shellcheck source=tests/ci/judge.sh
source "$(dirname "$0")/judge.sh"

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
