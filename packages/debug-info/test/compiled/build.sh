#!/usr/bin/env bash
# Builds the modules beside this script, which the tests read so that they need no compiler.
set -euo pipefail
cd "$(dirname "$0")"
for version in 4 5; do
  clang-22 --target=wasm32 -O1 -gdwarf-$version -fdebug-compilation-dir=/src -nostdlib --no-wasm-opt \
    -Wl,--no-entry,--export=sum,--export=ratio,--build-id sum.c ratio.c -o dwarf-$version.wasm
done
