- name: Run the tests, which also have the checks that only Rust can make
  if: ${{ !cancelled() && steps.install.outcome == 'success' }}
  run: cargo test --no-fail-fast --manifest-path misplay-adapter/Cargo.toml
