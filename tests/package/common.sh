# shellcheck shell=bash
# What the packaging checks share. Each works in a scratch folder outside the checkout.
set -euo pipefail

source_folder=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$(realpath -m "${1:-$source_folder/build}")
export build
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# Runs a command, and shows its output only if it fails.
quietly() {
  "$@" >"$scratch/log" 2>&1 || {
    cat "$scratch/log" >&2
    fail "failed: $*"
  }
}

# Prints the Nth block of a language in docs/embedding.md, or in the page that is named third.
documented() {
  awk -v fence="\`\`\`$1" -v wanted="$2" '
    $0 == "```" { inside = 0 }
    inside { print }
    $0 == fence { inside = ++count == wanted }' "$source_folder/docs/${3:-embedding}.md"
}

# Runs a build of the twenty lines. Ten particles a second that live for 0.95 s are 9 or 10.
expect_playing() {
  echo '{"release_rate": 10, "lifetime": 0.95}' >fire.json
  local last
  last=$("$@" | tail -n 1)
  [[ $last =~ ^(9|10)\ particles ]] || fail "$* printed \"$last\""
}

# The notices under a prefix must be the libraries' own words, and the manual must list each.
expect_notices() {
  local folder=$1/share/doc/mote/third-party name
  grep -rqF 'Dave Gamble' "$folder/cjson" || fail "cJSON's notice is missing"
  grep -rqF 'Sean Barrett' "$folder/stb" || fail "stb's notice is missing"
  grep -rqF 'David Herberth' "$folder/glad" || fail "glad's notice is missing"
  grep -rqF 'Omar Cornut' "$folder/imgui" || fail "Dear ImGui's notice is missing"
  for name in "$folder"/*; do
    [[ -z $(find "$name" -type l -o -empty) ]] || fail "$name holds a link or is empty"
    grep -qF "| \`${name##*/}\` |" "$folder/../docs/licences.md" || fail "licences.md lacks $name"
  done
  if [[ -d $folder/openal-soft ]]; then
    grep -rqE 'GNU (LIBRARY|LESSER) GENERAL PUBLIC LICENSE' "$folder/openal-soft" ||
      fail "the text of the LGPL is missing"
  fi
}

# Uses the tool under a prefix as a newcomer would. It must find that prefix's own files.
expect_working_tool() {
  local work
  work=$(mktemp -d -p "$scratch")
  quietly "$1/bin/mote" new "$work/spark.json" --from fire
  ! grep -qF "$source_folder" "$work/spark.json" || fail "a new file refers to the checkout"
  quietly "$1/bin/mote" check "$work/spark.json"
  quietly "$1/bin/mote" render "$work/spark.json" -o "$work/spark.png" --time 1 --size 32x32
  [[ $(head -c 4 "$work/spark.png" | tail -c 3) == PNG ]] || fail "render wrote no PNG"
}
