#!/bin/bash
# Builds everything and runs the tests. Arguments go to CTest: ./test.sh -R scene
# Without any, those labelled "slow" are left out.
set -euo pipefail
cd "$(dirname "$0")"

scripts/install_packages.sh build test
scripts/python_tools.sh >/dev/null
scripts/build.sh
# The pictures are tiny, so lavapipe would spend far longer optimising its shaders than running them.
export GALLIVM_PERF=${GALLIVM_PERF-nopt}
(($#)) || set -- --label-exclude slow
ctest --test-dir build --output-on-failure --no-tests=error --timeout 1500 --parallel "$(nproc)" "$@"
