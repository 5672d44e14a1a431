#!/usr/bin/env bash
# archives.sh BUILD: the tool works when unpacked from the tarball and from the .deb.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/common.sh"

# A launcher finds the program by Exec, and its picture by Icon.
expect_desktop_entry() {
  local entry=$1/share/applications/mote.desktop size
  quietly desktop-file-validate "$entry"
  [[ ! -s $scratch/log ]] || fail "$(cat "$scratch/log")"
  [[ -x $1/bin/$(sed -n 's/^Exec=\([^ ]*\).*/\1/p' "$entry") ]] || fail "Exec names no program"
  for size in 16 48 256; do
    [[ $(file -b "$1/share/icons/hicolor/${size}x$size/apps/$(sed -n 's/^Icon=//p' "$entry").png") == \
      "PNG image data, $size x $size,"* ]] || fail "there is no icon of $size pixels"
  done
}

quietly cpack --config "$build/CPackConfig.cmake" -B packages

mkdir tarball
tar -xf packages/*.tar.gz -C tarball --strip-components=1
expect_working_tool "$scratch/tarball"
expect_desktop_entry tarball
expect_notices "$scratch/tarball"

if [[ -e /etc/debian_version ]]; then
  dpkg-deb -x packages/*.deb deb
  expect_working_tool "$scratch/deb/usr"
  expect_desktop_entry deb/usr
  expect_notices "$scratch/deb/usr"
  [[ $(dpkg-deb -f packages/*.deb Depends) == *libcjson1* ]] || fail "the .deb lacks dependencies"
fi
