
fuzz:
  runs-on: ubuntu-latest
  timeout-minutes: 90
  steps:
    - uses: actions/checkout@v6
    - run: command -v cargo-fuzz || cargo install --locked cargo-fuzz
    - id: inputs
      uses: actions/cache/restore@v5
      with:
        path: misplay-adapter/fuzz/corpus
        key: misplay-fuzz-${{ github.run_id }}-${{ github.run_attempt }}
        restore-keys: misplay-fuzz-
    - name: Fuzz
      working-directory: misplay-adapter
      run: |
        MISPLAY_SAVE=../misplay-failures cargo fuzz run --sanitizer none --no-trace-compares lockstep -- \
          -len_control=0 -entropic=0 -use_counters=0 -max_total_time="$SEARCH_SECONDS"
    - if: ${{ !cancelled() && steps.inputs.outcome == 'success' }}
      uses: actions/cache/save@v5
      with:
        path: misplay-adapter/fuzz/corpus
        key: ${{ steps.inputs.outputs.cache-primary-key }}
    - if: ${{ failure() }}
      uses: actions/upload-artifact@v6
      with:
        name: misplay-fuzz
        path: misplay-failures
        overwrite: true
