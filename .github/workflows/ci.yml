name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

env:
  # Each new Rust brings new lints.
  RUSTUP_TOOLCHAIN: "1.95"

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - run: sudo GOBIN=/usr/local/bin go install github.com/rhysd/actionlint/cmd/actionlint@latest
      - run: .ci/run

  systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, rust: "1.88" }
          - { os: macos-latest, rust: "1.95" }
          - { os: windows-latest, rust: "1.95" }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.rust }}
    defaults:
      run:
        shell: bash
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - uses: actions/setup-node@v6
        with:
          node-version: 22
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo build --locked --bin misplay
      # The command's own tests assume a POSIX shell's quoting.
      - run: cargo test --locked --workspace ${{ runner.os == 'Windows' && '--exclude misplay-cli --lib' || '' }}
      - name: Test a new project in Python, and one in TypeScript through npx
        run: |
          pip install ./harness/adapters/python
          npm ci
          for language in python typescript; do
            mkdir "target/$language"
            (cd "target/$language" && ../debug/misplay init "$language" && ../debug/misplay check --cases 200)
          done
