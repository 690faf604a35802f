# To keep a failure as a regression test, download the artifact misplay-night and run `misplay corpus add` on its case.
name: misplay-nightly

on:
  schedule:
    - cron: "41 2 * * *"
  workflow_dispatch:

permissions:
  contents: read

concurrency: misplay-nightly

env:
  SEARCH_SECONDS: 900

jobs:
  search:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}
      SHARDS: ${{ strategy.job-total }}
    steps:
      - uses: actions/checkout@v6
      - uses: ./.github/actions/misplay
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/misplay-memory
          key: misplay-memory-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: misplay-memory-
      # The run's number is a fresh seed that all shards share. This step times out before its job, to leave time
      # for the uploads, and `exec` lets misplay get that signal and write its report.
      - name: Search for faults
        timeout-minutes: 60
        run: |
          folder="misplay-failures/shard-$SHARD"
          mkdir -p "$folder"
          exec {command} check --seed "$GITHUB_RUN_ID" --shard "$SHARD/$SHARDS" --time "$SEARCH_SECONDS" --keep-going \
            --memory "$RUNNER_TEMP/misplay-memory" --save "$folder" --report "$folder/report.html" --json > "$folder.json"
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: misplay-shard-${{ matrix.shard }}
          path: misplay-failures
          overwrite: true
      - if: ${{ always() }}
        uses: actions/upload-artifact@v6
        with:
          name: misplay-memory-${{ matrix.shard }}
          path: ${{ runner.temp }}/misplay-memory
          retention-days: 3
          overwrite: true

  report:
    needs: search
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      # To merge the shards' memories, put them in one folder. A cache cannot be updated, so each run saves a new one.
      - uses: actions/download-artifact@v7
        with:
          pattern: misplay-memory-*
          path: ${{ runner.temp }}/misplay-memory
          merge-multiple: true
      - uses: actions/cache/save@v5
        with:
          path: ${{ runner.temp }}/misplay-memory
          key: misplay-memory-${{ github.run_id }}-${{ github.run_attempt }}
      - uses: ./.github/actions/misplay
      - uses: actions/download-artifact@v7
        with:
          pattern: misplay-shard-*
          path: misplay-failures
          merge-multiple: true
      # A shard that is missing fails the run, but --partial still reports what the others found.
      - name: Merge the reports
        shell: bash
        run: |
          mkdir -p misplay-failures
          # A shard that was killed leaves an empty file.
          find misplay-failures -maxdepth 1 -name 'shard-*.json' -empty -delete
          {command} merge --partial misplay-failures/shard-*.json --json > misplay-failures/night.json || true
          {command} merge --partial misplay-failures/shard-*.json 2>&1 | sed 's/^/    /' | tee "$GITHUB_STEP_SUMMARY"
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v6
        with:
          name: misplay-night
          path: misplay-failures
          overwrite: true
