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
  plan:
    runs-on: ubuntu-latest
    outputs:
      seed: ${{ steps.seed.outputs.seed }}
    steps:
      - id: seed
        env:
          GIVEN: ${{ inputs.seed }}
        run: echo "seed=${GIVEN:-$((RANDOM * 32768 + RANDOM))}" | tee -a "$GITHUB_OUTPUT" "$GITHUB_STEP_SUMMARY"

  fuzz:
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/cache/restore@v4
        with:
          path: fuzz-out/kept
          key: fuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-
      - run: npm run -s build
      # Findings end this with status 1, which the report raises once for all shards.
      - name: Fuzz
        env:
          SEED: ${{ needs.plan.outputs.seed }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
        run: |
          mkdir -p fuzz-out/kept/known
          node packages/reknit/bin/reknit.js fuzz --seed "$SEED" --shard "$SHARD" --time 3600 \
            --corpus fuzz-out/kept/corpus --known fuzz-out/kept/known --out fuzz-out/shard || [ $? = 1 ]
          jq -e '.wasInterrupted | not' fuzz-out/shard/summary.json
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            fuzz-out/shard
            fuzz-out/kept/corpus

  report:
    needs: fuzz
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
      - uses: actions/cache/restore@v4
        with:
          path: fuzz-out/kept
          key: fuzz-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: fuzz-
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          path: fuzz-out/shards
      - run: npm run -s build
      - name: Merge the summaries
        # It fails on a finding, on a known one that may be a miscompile, and on a missing or unfinished shard.
        # Naming the shell turns on pipefail.
        shell: bash
        run: |
          node packages/reknit/bin/reknit.js fuzz --merge fuzz-out/shards/*/shard/summary.json --out fuzz-out/report 2>&1 |
            sed 's/^/    /' | tee -a "$GITHUB_STEP_SUMMARY"
      # Each night checks the kept findings again, so a miscompile fails every night until it is fixed.
      - name: Keep the corpus and the findings for the next night
        if: ${{ !cancelled() }}
        run: |
          mkdir -p fuzz-out/kept/corpus fuzz-out/kept/known fuzz-out/report
          find fuzz-out/shards -path '*/corpus/*.rir' -exec cp {} fuzz-out/kept/corpus \;
          find fuzz-out/report -name '*.rir' -exec cp {} fuzz-out/kept/known \;
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v4
        with:
          path: fuzz-out/kept
          key: fuzz-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with:
          name: report
          path: |
            fuzz-out/report
            fuzz-out/kept/known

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
