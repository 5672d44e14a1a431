#!/usr/bin/env bash
# dev_build.sh: in a fresh copy of the source, `./dev build` leaves all that `cmake --install` needs.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

mkdir copy
cp -r "$source_folder"/{.ci,CMakeLists.txt,LICENSE,README.md,dev,docs,effects,presets,schemas,src} copy
quietly copy/dev build
quietly cmake --install copy/build --prefix "$scratch/prefix"
rm -rf copy
expect_working_tool "$scratch/prefix"
