#!/bin/sh
# Rebuilds legacy.wasm and exnref.wasm, which are committed so that the tests need no C++ compiler.
set -eu
cd "$(dirname "$0")"

build() {
  clang++-22 --target=wasm32 -std=c++20 -O2 -nostdlib --no-wasm-opt -fwasm-exceptions -mllvm "-wasm-use-legacy-eh=$2" \
    -Wl,--no-entry,--strip-all,--keep-section=target_features program.cpp runtime.cpp -o "$1.wasm"
  chmod -x "$1.wasm"
}

build legacy true
build exnref false
