#!/bin/sh
# Rebuilds the benchmark's kernels, which are committed so that the tests need no C compiler.
set -eu
cd "$(dirname "$0")"

build() {
  name=$1
  shift
  clang-22 --target=wasm32 -O2 -nostdlib --no-wasm-opt -fvisibility=default -DKERNELS_ALONE "$@" \
    -Wl,--no-entry,--export-dynamic,--strip-all ../../src/bench/suites/reroll/kernels.c -o "$name.wasm"
  chmod -x "$name.wasm"
}

build unrolled
build ideal -DIDEAL -fno-unroll-loops
