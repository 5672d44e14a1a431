#!/usr/bin/env bash
# archives.sh BUILD: the tool works when unpacked from the tarball and from the .deb.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

quietly cpack --config "$build/CPackConfig.cmake" -B packages

mkdir tarball
tar -xf packages/*.tar.gz -C tarball --strip-components=1
expect_working_tool "$scratch/tarball"

if [[ -e /etc/debian_version ]]; then
  dpkg-deb -x packages/*.deb deb
  expect_working_tool "$scratch/deb/usr"
  [[ $(dpkg-deb -f packages/*.deb Depends) == *libcjson1* ]] || fail "the .deb lacks dependencies"
fi
