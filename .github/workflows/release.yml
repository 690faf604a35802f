# Builds and tries the packages on every platform. Only a tag such as v0.1.0 publishes them.
# The work is in scripts/package and tests/packages/run, which also run locally. See .github/RELEASING.md.
name: Release

on:
  push:
    tags: ["v[0-9]+.[0-9]+.[0-9]+"]
  pull_request:
    paths: [.github/workflows/release.yml, pyproject.toml, scripts/package, tests/packages/run]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, ubuntu-24.04-arm, macos-15-intel, macos-15, windows-2025, windows-11-arm]
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95.0"
      # So that the binary needs no Visual C++ runtime.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
      CARGO_TARGET_AARCH64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@de0fac2e4500dabe0009e67214ff5f5447ce83dd # v6.0.2
        with:
          persist-credentials: false
      - uses: actions/setup-python@a309ff8b426b58ec0e2a45f0f869d46889d02405 # v6.2.0
        with:
          python-version: "3.13"
      - uses: actions/setup-node@6044e13b5dc448c55e2357c09f80417699197238 # v6.2.0
        with:
          node-version: "24"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: python scripts/package --for-registry
      - run: python tests/packages/run
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: ${{ matrix.runner }}
          path: dist
          if-no-files-found: error

  publish:
    if: github.event_name == 'push' && github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 20
    environment: release
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@37930b1c2abaa49bbe596cd826c3c89aef350131 # v7.0.0
        with:
          path: built
          pattern: "*-*" # The runners' artifacts, and not that of an earlier attempt.
      - uses: actions/setup-node@6044e13b5dc448c55e2357c09f80417699197238 # v6.2.0
        with:
          node-version: "24"
      - name: Gather the packages, which must have the tag's version
        run: |
          version=${GITHUB_REF_NAME#v}
          mkdir wheels platforms
          cp built/*/misplay-"$version"-*.whl wheels
          cp built/*/misplay-*-"$version".tgz platforms
          cp "built/ubuntu-24.04/misplay-$version.tgz" misplay.tgz
      # What a first release publishes by hand.
      - uses: actions/upload-artifact@b7c566a772e6b6bfb58ed0dc250532a479d7789f # v6.0.0
        with:
          name: npm
          path: |
            platforms
            misplay.tgz
          overwrite: true
      - uses: pypa/gh-action-pypi-publish@ed0c53931b1dc9bd32cbe73a98c7f6766f8a527e # v1.13.0
        with:
          packages-dir: wheels
          skip-existing: true
      # The main package goes last, so that no user gets it without its binary.
      - name: Publish to npm, as a trusted publisher
        run: |
          for tarball in ./platforms/*.tgz ./misplay.tgz; do
            package=$(tar -xOzf "$tarball" package/package.json | jq -r '.name + "@" + .version')
            [ -z "$(npm view "$package" version 2>/dev/null)" ] || continue
            npm publish "$tarball" --access public || {
              echo "::error::npm did not take $package. A new package is first published by hand: see .github/RELEASING.md."
              exit 1
            }
          done
