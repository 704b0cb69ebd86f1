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
  fuzz:
    uses: ./.github/workflows/fuzz.yml
    with:
      seed: ${{ inputs.seed }}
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
