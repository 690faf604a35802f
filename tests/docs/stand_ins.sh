# What the pages' commands run in place of a build or a download. Every other command is the real one.
# shellcheck shell=bash

# One job gives the same result as several, and starts fewer processes.
misplay() {
  case $1 in
    check | diff) "$MISPLAY" "$@" --jobs=1 ;;
    *) "$MISPLAY" "$@" ;;
  esac
}

# `run` and `install` use the binary under test, once Cargo has confirmed that they would build it.
cargo() {
  case "$*" in
    "run --release -- "*) shift 3 && binaries | grep -qx misplay && misplay "$@" ;;
    "install --locked --path "*) (cd "$4" && binaries | grep -qx misplay) ;;
    new\ * | add\ *) command cargo --offline "$@" ;;
    *) echo "no stand-in for: cargo $*" >&2 && return 2 ;;
  esac
}

binaries() {
  command cargo metadata --offline --no-deps --format-version 1 | "$TEST_PYTHON" -c '
import json, sys
workspace = json.load(sys.stdin)
chosen = [it for it in workspace["packages"] if it["id"] in workspace["workspace_default_members"]]
print(*(target["name"] for it in chosen for target in it["targets"] if "bin" in target["kind"]))'
}

# The real pip, offline, with the build tools of the tests. The folder is on PYTHONPATH.
pip() {
  "$TEST_PYTHON" -m pip "$@" --quiet --no-index --no-build-isolation --target "$PYTHONPATH"
}

# Links the library as scripts/install has built it. Its own test packs and installs it for real.
npm() {
  [[ $* == "install --save-dev --install-links "* ]] && cmp "$4/package.json" "$NODE_LIBRARY/package.json" &&
    mkdir -p node_modules && ln -s "$NODE_LIBRARY" node_modules/misplay
}
