#!/usr/bin/env bash
# interface.sh BUILD: every name that a program or script could rely on in release 1.0 is still
# there. The list may grow and never shrink. This build's is left in tests/release/actual.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"
export LC_ALL=C PATH=$build:$PATH

symbols() {
  local library
  for library in libmote libmote_gl; do
    readelf -d "$build/src/$library.so" | sed -nE "s/.*soname: \[(.*)\]/soname \1/p"
    nm -D --defined-only --format=just-symbols "$build/src/$library.so" | sed "s/^/symbol $library /"
  done
}

# Tab completion is printed from the tables that the options are read by.
commands() {
  mote completion fish | tr -d "'" | awk '
    { sub(/ -d .*/, "") }
    $5 == "__fish_use_subcommand" { print "command", $NF }
    $7 == "-l" {
      print "option", $6, "--" $8, / -[xr]( |$)/ ? "VALUE" : "alone"
      if ($9 == "-s") print "option", $6, "--" $8, "-" $10
      for (i = NF; / -a / && $i != "-a"; i--) print "choice", $6, "--" $8, $i
    }'
}

# keys NAME: each path in the JSON that is read, with the type of its value.
keys() {
  jq -r --arg name "$1" 'paths as $path
    | "key \($name) \($path | map(if type == "number" then "[]" else . end) | join(".")) \(getpath($path) | type)"'
}

# exits NAME ARGUMENT...: runs the tool, and leaves what it printed in the file "out".
exits() {
  local name=$1 status=0
  shift
  mote "$@" >out 2>err || status=$?
  echo "exit $name $status"
}

outputs() {
  echo '{ "lifetime": 1 }' >good.json
  echo '{"lifetme": 1}' >bad.json
  echo '{"size":[2,1]}' >odd.json
  exits check-good check good.json
  exits check-warning check odd.json
  exits check-strict check odd.json --strict
  exits check-absent check absent.json
  exits fmt-check fmt --check odd.json
  exits unknown-option simulate good.json --no-such-option
  exits check-text check bad.json
  sed -nE '1s/(: error: ).*( \[)/\1...\2/; 1s/^/line check /p' out
  exits check-github check bad.json --format github
  sed -E 's/^(::.*::).*/line github \1/' out
  exits check-json check bad.json --format json
  keys check <out
  exits check-sarif check bad.json --format sarif
  keys sarif <out
  jq -r '.runs[0].tool.driver.rules[] | "code \(.id) \(.defaultConfiguration.level)"' out

  mote simulate good.json --time 0.1 | awk -F, 'NR == 1 { for (i = 1; i <= NF; i++) print "column", i, $i }'
  mote simulate good.json --time 0.1 --format json | keys simulate
  mote bench good.json --duration 0.1 --size 8x8 --format json | keys bench
  quietly mote render good.json -o sheet.png --sheet 2x1 --size 8x8 --duration 1
  keys atlas <sheet.json
  mote schema | jq -r '.. | objects
    | (.properties | objects | keys[] | "effect-key \(.)"), (.enum | arrays | .[] | "effect-word \(.)")'
}

pinned=$source_folder/tests/release/release_1/expected/interface.txt
actual=$build/tests/release/actual/interface.txt
mkdir -p "$(dirname "$actual")"
{ symbols && commands; } >found
outputs >>found
sort -u found >"$actual"
comm -23 "$pinned" "$actual" >gone
[[ ! -s gone ]] || fail $'release 1.0 had these, and this build has not:\n'"$(cat gone)"

nm -D --undefined-only --format=just-symbols "$build/tests/release/test_release_client_shared" |
  sort >called
awk '$1 == "symbol" { print $3 }' "$pinned" | sort | comm -23 - called >unused
[[ ! -s unused ]] || fail "the old client never calls: $(cat unused)"
