# Only the matrix, the cache and the uploads are here. The work is in scripts/nightly, which also runs locally.
# Each long step times out before its job does. That fails the step alone, and leaves time for the uploads.
name: Nightly

on:
  schedule:
    - cron: "23 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

# Two nights at once would each save a corpus, and one would be lost.
concurrency: nightly

env:
  NIGHTLY_SHARDS: 4
  NIGHTLY_SECONDS: 1800
  NIGHTLY_SEED: ${{ github.run_id }}

jobs:
  plan:
    runs-on: ubuntu-latest
    timeout-minutes: 5
    outputs:
      shards: ${{ steps.plan.outputs.shards }}
      targets: ${{ steps.plan.outputs.targets }}
    steps:
      - uses: actions/checkout@v6
      - id: plan
        run: scripts/nightly plan >> "$GITHUB_OUTPUT"

  check:
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        shard: ${{ fromJSON(needs.plan.outputs.shards) }}
    steps:
      - uses: actions/checkout@v6
      # The runner signals only the step's first process, hence `exec`.
      - run: exec scripts/nightly check ${{ matrix.shard }}
        timeout-minutes: 50
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: job-check-${{ matrix.shard }}
          path: target/nightly
          overwrite: true

  fuzz:
    needs: plan
    runs-on: ubuntu-latest
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        target: ${{ fromJSON(needs.plan.outputs.targets) }}
    steps:
      - uses: actions/checkout@v6
      # A cache never changes, so each night saves a new one and starts from the latest.
      # It holds the target's corpus, and the inputs that crashed it.
      - id: corpus
        uses: actions/cache/restore@v5
        with:
          path: fuzz/corpus
          key: corpus/${{ matrix.target }}/${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus/${{ matrix.target }}/
      - run: scripts/nightly fuzz ${{ matrix.target }}
        timeout-minutes: 50
      - if: ${{ always() && steps.corpus.outcome == 'success' }}
        uses: actions/cache/save@v5
        with:
          path: fuzz/corpus
          key: ${{ steps.corpus.outputs.cache-primary-key }}
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: job-fuzz-${{ matrix.target }}
          path: target/nightly
          overwrite: true

  canary:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: exec scripts/nightly canary
        timeout-minutes: 25
        env:
          MISPLAY_FAULT: window-reopens
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: job-canary
          path: target/nightly
          overwrite: true

  mutants:
    runs-on: ubuntu-latest
    timeout-minutes: 330
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4, 5, 6, 7, 8]
    steps:
      - uses: actions/checkout@v6
      - run: bench/mutants --shard ${{ matrix.shard }}/${{ strategy.job-total }}
        timeout-minutes: 315
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: mutants-${{ matrix.shard }}
          path: |
            target/mutation/mutants.out
            target/mutation/baseline.log
            target/mutation/chosen.txt
          overwrite: true

  merge:
    needs: [check, fuzz, canary]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 20
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v7
        with:
          pattern: job-*
          path: target/nightly
          merge-multiple: true
      - run: scripts/nightly merge
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: night
          path: target/nightly
          overwrite: true
