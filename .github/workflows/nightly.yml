name: Nightly fuzzing

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      seed:
        description: The seed of an earlier night, to repeat it

permissions:
  contents: read

concurrency: nightly-fuzzing

jobs:
  real-code:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    outputs:
      seed: ${{ steps.seed.outputs.seed }}
    steps:
      - id: seed
        env:
          GIVEN: ${{ inputs.seed }}
        run: echo "seed=${GIVEN:-$((RANDOM * 32768 + RANDOM))}" | tee -a "$GITHUB_OUTPUT"
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-name: compilers
          create-args: -c conda-forge go-nocgo rust rust-std-wasm32-unknown-unknown
      - name: Install clang and csmith
        run: |
          curl -fsSL https://apt.llvm.org/llvm.sh | sudo bash -s 22
          sudo apt-get install -y wasi-libc libclang-rt-22-dev-wasm32 csmith libcsmith-dev
      - name: Compile random programs
        env:
          SEED: ${{ steps.seed.outputs.seed }}
        shell: bash -el {0}
        run: npm run -s fuzz:seeds -- --seed "$SEED" --out fuzz-out/seeds
      # It holds the sources too, also one that a compiler refused.
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: real-code
          path: fuzz-out/seeds

  fuzz:
    needs: real-code
    uses: ./.github/workflows/fuzz.yml
    with:
      seed: ${{ needs.real-code.outputs.seed }}
      seeds-artifact: real-code
      shards: 8
      seconds: 3600
      setup: npm run -s build
      reknit: node packages/reknit/bin/reknit.js

  mutants:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run -s fuzz:mutants

  proofs:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - run: npm run -s prove
