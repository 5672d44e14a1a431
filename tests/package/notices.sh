#!/usr/bin/env bash
# notices.sh: licence files are found as each kind of system lays them out, and a package is refused
# when one is missing. installed.sh and archives.sh look at those of a real build.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

mkdir project
cat >project/CMakeLists.txt <<CMAKE
cmake_minimum_required(VERSION 3.18)
project(sample VERSION 1 LANGUAGES NONE)
set(CMAKE_SYSTEM_PREFIX_PATH)
set(CMAKE_INSTALL_DOCDIR doc)
set(CPACK_GENERATOR TGZ)
add_custom_target(mote_export)
include("$source_folder/src/cmake/Notices.cmake")
include(CPack)
CMAKE

# lay_out FILE...: each holds its own path.
lay_out() {
  local file
  for file; do
    mkdir -p "$(dirname "$file")"
    echo "$file" >"$file"
  done
}

# packaged CMAKE_OPTION...: prints each notice of the tarball, with what it holds.
packaged() {
  rm -rf out unpacked
  quietly cmake -S project -B out "$@"
  cpack --config out/CPackConfig.cmake -B out >refusal 2>&1 || return 0
  mkdir unpacked
  tar -xf out/*.tar.gz -C unpacked --strip-components=3
  (cd unpacked && grep -r '' -- * | LC_ALL=C sort)
}

expect() { [[ $1 == "$2" ]] || fail "expected:"$'\n'"$2"$'\n'"but got:"$'\n'"$1"; }

lay_out 'a cross/share/licenses/'{cjson/LICENSE,giflib/COPYING,libwebp/{COPYING,PATENTS},draco/copyright}
expect "$(packaged -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_FIND_ROOT_PATH="$scratch/a cross")" \
  "cjson/LICENSE:a cross/share/licenses/cjson/LICENSE
draco/copyright:a cross/share/licenses/draco/copyright
giflib/COPYING:a cross/share/licenses/giflib/COPYING
libwebp/COPYING:a cross/share/licenses/libwebp/COPYING
libwebp/PATENTS:a cross/share/licenses/libwebp/PATENTS"

lay_out vcpkg/x64/share/{cjson/{copyright,usage},{giflib,libwebp,pugixml}/copyright}
expect "$(packaged -DVCPKG_INSTALLED_DIR="$scratch/vcpkg" -DVCPKG_TARGET_TRIPLET=x64)" \
  "cjson/copyright:vcpkg/x64/share/cjson/copyright
giflib/copyright:vcpkg/x64/share/giflib/copyright
libwebp/copyright:vcpkg/x64/share/libwebp/copyright
pugixml/copyright:vcpkg/x64/share/pugixml/copyright"

lay_out brew/opt/{cjson/{LICENSE,README.md},webp/COPYING,unused/LICENSE}
expect "$(packaged -DCMAKE_PREFIX_PATH="$scratch/brew")" ""
grep -q 'No licence files were found for giflib\.' refusal || fail "cpack said: $(cat refusal)"
quietly cmake --install out --prefix "$scratch/own"

lay_out further/giflib/COPYING
expect "$(packaged -DCMAKE_PREFIX_PATH="$scratch/brew" -DMOTE_NOTICES="$scratch/further")" \
  "cjson/LICENSE:brew/opt/cjson/LICENSE
giflib/COPYING:further/giflib/COPYING
libwebp/COPYING:brew/opt/webp/COPYING"
