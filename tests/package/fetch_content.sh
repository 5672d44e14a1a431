#!/usr/bin/env bash
# fetch_content.sh: a game fetches the latest commit by a git URL, and builds libmote with it.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

mkdir game
documented c 1 >game/main.c
documented cmake 2 >game/CMakeLists.txt
commit=$(git -C "$source_folder" rev-parse HEAD)
quietly cmake -S game -B game/build -DMOTE_URL="file://$source_folder" -DMOTE_COMMIT="$commit"
quietly cmake --build game/build --parallel "$(nproc)"
expect_playing game/build/game
