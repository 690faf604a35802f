# To keep a failure as a regression test, download the artifact and run `misplay corpus add` on its case.
name: misplay

on:
  pull_request:
  push:
    branches: [main, master]

permissions:
  contents: read

env:
  SEARCH_SECONDS: 60

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
      - id: install
        uses: ./.github/actions/misplay
      # Restore what the nightly searches have learnt about the game.
      - uses: actions/cache/restore@v5
        with:
          path: ${{ runner.temp }}/misplay-memory
          key: misplay-memory-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: misplay-memory-
      - name: Replay the regression cases
        if: ${{ hashFiles('corpus/**/*.toml') != '' }}
        run: {command} replay corpus
      - name: Tell what this pull request changes in the game
        if: ${{ !cancelled() && steps.install.outcome == 'success' && github.event_name == 'pull_request' }}
        run: |
          if git cat-file -e "origin/$GITHUB_BASE_REF:misplay.toml" 2> /dev/null; then
            {command} diff --memory "$RUNNER_TEMP/misplay-memory" \
              --save misplay-failures --report misplay-failures/review.html --markdown "$GITHUB_STEP_SUMMARY"
          else
            echo "The base has no misplay.toml yet, so there is no game to compare with." >> "$GITHUB_STEP_SUMMARY"
          fi
      - name: Search for faults
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          {command} check --seed "$GITHUB_RUN_ID" --time "$SEARCH_SECONDS" --keep-going \
            --memory "$RUNNER_TEMP/misplay-memory" --save misplay-failures --report misplay-failures/report.html
{steps}      - if: ${{ failure() }}
        uses: actions/upload-artifact@v6
        with:
          name: misplay-failures
          path: misplay-failures
          overwrite: true
