- id: command
  uses: actions/cache/restore@v5
  with:
    path: ${{ runner.temp }}/misplay
    key: misplay-command-${{ runner.os }}-${{ runner.arch }}-{name}
- if: ${{ steps.command.outputs.cache-hit != 'true' }}
  shell: bash
  # Away from the project, which may ask for an older Rust.
  working-directory: ${{ runner.temp }}
  run: cargo install --locked --root misplay {source}
# It is saved now, since a job that goes on to find a fault would not save it.
- if: ${{ steps.command.outputs.cache-hit != 'true' }}
  uses: actions/cache/save@v5
  with:
    path: ${{ runner.temp }}/misplay
    key: ${{ steps.command.outputs.cache-primary-key }}
