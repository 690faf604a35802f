"""Builds the game of each language. Each builder takes a folder, and returns the command."""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[1]
TARGET = ROOT / os.environ.get("CARGO_TARGET_DIR", "target")


def find(*names):
    """The first of these programs that there is."""
    for name in names:
        if found := shutil.which(name):
            return os.path.abspath(found)
    give_up = pytest.fail if os.environ.get("CI") else pytest.skip
    return give_up(f"`{names[0]}` is missing")


def build(*command):
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr


def run_misplay(folder, status, *arguments, **programs):
    """Runs a subcommand, which must end with this status, and returns its report."""
    binary = find(os.environ.get("MISPLAY") or TARGET / "debug/misplay")
    sides = [f"--{side}={shlex.join(words)}" for side, words in programs.items()]
    words = [binary, *arguments, *sides, "--json", "--no-config", "--timeout=30"]
    done = subprocess.run(words, cwd=folder, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout)


def csharp(out):
    dotnet = find("dotnet", ROOT / "target/tools/dotnet/lib/dotnet/dotnet")
    folders = ["--artifacts-path", out, "--output", out / "jar"]
    build(dotnet, "build", HERE / "csharp/Jar.csproj", "--disable-build-servers", *folders)
    return [dotnet, str(out / "jar/Jar.dll")]


def java(out):
    sources = [ROOT / "harness/cli/libraries/java/Misplay.java", HERE / "java/Jar.java"]
    build(find("javac"), "-encoding", "UTF-8", "-Xlint:all", "-Werror", "-d", out, *sources)
    return [find("java"), "-cp", str(out), "Jar"]


def node(_):
    return [find("node"), str(HERE / "node/jar.mjs")]


def python(_):
    return [sys.executable, str(HERE / "python/jar.py")]


def rust(_):
    # `cargo test` has built it. To build it here with other features would compile the workspace again.
    return [find(TARGET / "debug/examples/jar")]


BUILDERS = {builder.__name__: builder for builder in (csharp, java, node, python, rust)}
