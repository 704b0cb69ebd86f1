name: Nightly fuzzing

on:
  schedule:
    - cron: "43 3 * * *"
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
      plugin: .
      # To draw cases from real code too, name a folder of .wasm files.
      # seeds: test/modules
      seed: ${{ inputs.seed }}
