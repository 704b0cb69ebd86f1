name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      fail-fast: false
      matrix:
        node: ["20", "lts/*"]
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-node@v7
        with:
          node-version: ${{ matrix.node }}
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: checks
          create-args: -c conda-forge actionlint go-nocgo rust rust-std-wasm32-unknown-unknown
      - name: Install LLVM 22 with its WebAssembly libraries
        run: |
          curl -fsSL https://apt.llvm.org/llvm.sh | sudo bash -s 22
          sudo apt-get install -y llvm-22 wasi-libc libclang-rt-22-dev-wasm32 libc++-22-dev-wasm32 libc++abi-22-dev-wasm32
      - run: sudo apt-get install -y csmith libcsmith-dev
      - name: Check out the specification's scripts, without the proposals that Reknit does not read
        working-directory: ${{ runner.temp }}
        run: |
          git clone --quiet --filter=blob:none --no-checkout "$GITHUB_SERVER_URL/WebAssembly/testsuite.git" spec-tests
          git -C spec-tests sparse-checkout set custom legacy proposals/threads
          git -C spec-tests checkout --quiet 193e551
      - run: SPEC_TESTS="$RUNNER_TEMP/spec-tests" CHROMIUM=$(command -v google-chrome) .ci/run
        shell: bash -el {0}
