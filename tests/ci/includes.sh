#!/usr/bin/env bash
# includes.sh: .ci/includes tells an include that keeps the order from one that breaks it.
# shellcheck source=tests/ci/judge.sh
source "$(dirname "$0")/judge.sh"

allows sim/kernels/a.c '#include "effect/value.h"'
allows sim/a.c '#include "sim/b.h"'
allows gl/a.c '#include "mote/mote.h"'
allows base/a.c '#include <sys/stat.h>'
refuses effect/load/a.c '#include "sim/state.h"'
refuses base/a.h '#include <json/json.h>'
refuses os/a.cpp '#include "project/find.h"'
refuses base/a.c '#include "../sim/state.h"'
refuses gl/a.c '#include "effect/effect.h"'
refuses gl/a.c '#include "sim/state.h"'
refuses asset/a.c '#include "json/json.h"'
refuses examples/a.c '#include "base/text.h"'
refuses unheard_of/a.c '#include "base/text.h"'
refuses ports/godot/a.c '#include "sim/state.h"'
