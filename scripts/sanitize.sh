#!/bin/bash
# sanitize.sh asan|tsan [CTEST_OPTION...]: builds with sanitizers and runs tests under them. asan, which has UBSan and
# leak detection too, runs all of them; tsan runs those of batch.
set -euo pipefail
cd "$(dirname "$0")/.."

preset=${1:-}
case $preset in
asan) targets=(all) tests=() ;;
tsan)
    targets=(app_tests) tests=(-R app_tests)
    export GTEST_FILTER=${GTEST_FILTER:-BatchTest.*:IsolationTest.*}
    ;;
*)
    echo "Usage: scripts/sanitize.sh asan|tsan [CTEST_OPTION...]" >&2
    exit 2
    ;;
esac

scripts/install_packages.sh build test
scripts/build.sh # For its shaders, whose compiler would be slow under a sanitizer.
cmake --preset "$preset" >/dev/null
ninja -C "build-$preset" -j "$(nproc)" "${targets[@]}"

# Tests expect some programs to fail, and a batch outlives its children. So findings go to files, where none is missed.
findings=$PWD/build-$preset/findings
rm -rf "$findings"
mkdir "$findings"
common="log_path='$findings/process':exitcode=66"
export ASAN_OPTIONS="$common:detect_stack_use_after_return=1"
export UBSAN_OPTIONS="$common:print_stacktrace=1"
export LSAN_OPTIONS="suppressions='$PWD/scripts/sanitizers/leaks.supp':print_suppressions=0"
export TSAN_OPTIONS="$common:suppressions='$PWD/scripts/sanitizers/threads.supp'"

status=0
ctest --test-dir "build-$preset" --output-on-failure --no-tests=error --timeout 3600 --parallel "$(nproc)" \
    "${tests[@]}" "${@:2}" || status=$?
if [[ -n $(ls "$findings") ]]; then
    tail -v -n +1 "$findings"/*
    exit 1
fi
exit $status
