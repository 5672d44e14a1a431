# shellcheck shell=bash
# For the tests of a script in .ci that reads src. The test has that script's name.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"

# judge FILE LINE
judge() {
  rm -rf src
  mkdir -p "src/${1%/*}"
  printf '#include <stdio.h>\n%s\n' "$2" >"src/$1"
  "$source_folder/.ci/$(basename "$0" .sh)" src 2>said
}

allows() { judge "$@" || fail "$(cat said)"; }

refuses() {
  ! judge "$@" || fail "$1 was let have $2"
  grep -qF "src/$1:2: " said || fail "the place is not named in: $(cat said)"
}
