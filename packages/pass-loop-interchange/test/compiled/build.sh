#!/bin/sh
# Needs clang-22 and lld-22.
set -e
cd "$(dirname "$0")"
build() {
  name=$1
  shift
  clang-22 --target=wasm32 -nostdlib --no-wasm-opt -fvisibility=default "$@" nests.c -o "$name.wasm" \
    -Wl,--no-entry,--export-dynamic,--strip-debug,-z,stack-size=2048,--initial-memory=65536
  chmod -x "$name.wasm"
}
for level in O0 O1 O2 Os; do build $level -$level; done
build simd -O3 -msimd128
