#!/usr/bin/env bash
# tally.sh BUILD: .ci/tally counts what a real run of CTest did.
# shellcheck source=tests/package/common.sh
source "$(dirname "$0")/../package/common.sh"
outcomes=$build/tests/ci/ci_outcomes
mkdir run

# expect STATUS COMMAND LINE...: with COMMAND as the only test, the tally prints the lines.
# Nothing of the inner run is shown, since the outer tally would count it.
expect() {
  local status=0
  printf '%s\n' "add_test(it $2)" 'set_tests_properties(it PROPERTIES SKIP_RETURN_CODE 77)' \
    >run/CTestTestfile.cmake
  ctest --test-dir run --output-junit results.xml >/dev/null 2>&1 || true
  "$source_folder/.ci/tally" run/results.xml >printed || status=$?
  printf '%s\n' "${@:3}" | diff - printed || fail "$2 was counted wrongly"
  ((status == $1)) || fail "$2 gave the status $status"
}

expect 0 "\"$outcomes\" pass" '2 passed, 0 failed, 0 skipped'
expect 0 "\"$outcomes\" corpus" 'skipped: run it second (no corpus)' '1 passed, 0 failed, 1 skipped'
expect 1 "\"$outcomes\" skip" 'failed: run it second (skipped, though it should have all that it needs)' \
  '1 passed, 1 failed, 0 skipped'
expect 1 "\"$outcomes\" fail" 'failed: run it second' '1 passed, 1 failed, 0 skipped'
expect 1 "\"$outcomes\" quit" 'failed: run it second' '1 passed, 1 failed, 0 skipped'
expect 1 "\"$outcomes\" leak" 'failed: run it' '2 passed, 1 failed, 0 skipped'
expect 0 'true' '1 passed, 0 failed, 0 skipped'
expect 1 'false' 'failed: run it' '0 passed, 1 failed, 0 skipped'
expect 1 'sh -c "exit 77"' 'failed: run it (did not run)' '0 passed, 1 failed, 0 skipped'
expect 1 './not_built' 'failed: run it (did not run)' '0 passed, 1 failed, 0 skipped'
