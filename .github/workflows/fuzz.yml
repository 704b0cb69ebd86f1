# Fuzzes Reknit's passes or a plugin in shards, and uploads one report with the reproducers. The corpus and the findings
# go from run to run in the Actions cache.
name: Fuzz

on:
  workflow_call:
    inputs:
      plugin:
        description: The plugin to test, as --plugin takes it
        type: string
      passes:
        description: Reknit's passes to test, with commas between. The default is none with a plugin, and else all
        type: string
      seeds:
        description: A folder of .wasm modules and .rir cases to draw from
        type: string
      seeds-artifact:
        description: An artifact of this run with more of them
        type: string
      seed:
        description: The random seed of an earlier run, to repeat it
        type: string
      shards:
        description: How many machines to use
        type: number
        default: 2
      seconds:
        description: How long each machine fuzzes
        type: number
        default: 900
      setup:
        description: The shell commands that install Reknit and the plugin
        type: string
        default: npm install
      reknit:
        description: The command that then runs Reknit
        type: string
        default: node_modules/.bin/reknit

permissions:
  contents: read

env:
  SETUP: ${{ inputs.setup }}
  REKNIT: ${{ inputs.reknit }}

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      seed: ${{ steps.seed.outputs.seed }}
      shards: ${{ steps.shards.outputs.shards }}
      minutes: ${{ steps.shards.outputs.minutes }}
    steps:
      - id: seed
        env:
          GIVEN: ${{ inputs.seed }}
        run: echo "seed=${GIVEN:-$((RANDOM * 32768 + RANDOM))}" | tee -a "$GITHUB_OUTPUT" "$GITHUB_STEP_SUMMARY"
      - id: shards
        env:
          COUNT: ${{ inputs.shards }}
          DURATION: ${{ inputs.seconds }}
        run: |
          echo "shards=[$(seq -s , "$COUNT")]" >> "$GITHUB_OUTPUT"
          echo "minutes=$((DURATION / 60 + 30))" >> "$GITHUB_OUTPUT"

  fuzz:
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: ${{ fromJSON(needs.plan.outputs.minutes) }}
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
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
      - if: inputs.seeds-artifact != ''
        uses: actions/download-artifact@v4
        with:
          name: ${{ inputs.seeds-artifact }}
          path: fuzz-out/kept/corpus
      - name: Set up
        run: bash -ec "$SETUP"
      # Findings end this with status 1, which the report raises once for all shards.
      - name: Fuzz
        env:
          SEED: ${{ needs.plan.outputs.seed }}
          SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
          DURATION: ${{ inputs.seconds }}
          PLUGIN: ${{ inputs.plugin }}
          PASSES: ${{ inputs.passes || (inputs.plugin && 'none') }}
          SEEDS: ${{ inputs.seeds }}
        run: |
          mkdir -p fuzz-out/kept/known fuzz-out/kept/corpus
          if [ -n "$SEEDS" ]; then cp -RL -- "$SEEDS"/. fuzz-out/kept/corpus; fi
          $REKNIT fuzz ${PLUGIN:+--plugin "$PLUGIN"} ${PASSES:+--passes "$PASSES"} \
            --seed "$SEED" --shard "$SHARD" --time "$DURATION" \
            --corpus fuzz-out/kept/corpus --known fuzz-out/kept/known --out fuzz-out/shard || [ $? = 1 ]
          jq -e '.wasInterrupted | not' fuzz-out/shard/summary.json
      - if: always()
        uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: |
            fuzz-out/shard
            fuzz-out/kept/corpus/*.rir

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
      - name: Set up
        run: bash -ec "$SETUP"
      - name: Merge the summaries
        # It fails on a finding, on a known one that may be a miscompile, and on a missing or unfinished shard.
        # Naming the shell turns on pipefail.
        shell: bash
        run: |
          $REKNIT fuzz --merge fuzz-out/shards/*/shard/summary.json --out fuzz-out/report 2>&1 |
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
