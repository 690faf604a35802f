- id: command
  uses: actions/cache/restore@v5
  with:
    path: ${{ runner.temp }}/misplay
    key: misplay-command-${{ runner.os }}-${{ runner.arch }}-{name}
- if: ${{ steps.command.outputs.cache-hit != 'true' }}
  shell: bash
  # Build outside the project, which may pin an older Rust.
  working-directory: ${{ runner.temp }}
  run: cargo install --locked --root misplay {source}
# Save the cache now, since a job that goes on to find a fault would not save it.
- if: ${{ steps.command.outputs.cache-hit != 'true' }}
  uses: actions/cache/save@v5
  with:
    path: ${{ runner.temp }}/misplay
    key: ${{ steps.command.outputs.cache-primary-key }}
