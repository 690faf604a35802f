"""No link, anchor or path leads nowhere, and the reference has the options that the command has."""

import os
import re
import subprocess
from urllib.parse import unquote, urlsplit

import pytest
from pages import ROOT, anchors, code_spans, files, links

PAGES = [file for file in files() if file.suffix == ".md"]
# A page or a script, by its path from the top of the repository.
PATH = re.compile(
    r"(?<![\w./-])(?:\.\./)*"
    r"((?:docs|bench|trial|fuzz|harness|engine|examples|tests|\.github)/[\w./-]+\.md(?:#[\w-]+)?|(?:scripts|\.ci)/[\w-]+)"
)


def leads_somewhere(folder, target):
    parts = urlsplit(target)
    path = (folder / unquote(parts.path)).resolve()
    return path.exists() and (not parts.fragment or parts.fragment in anchors(path))


def broken_links(page):
    local = [link for link in links(page) if not urlsplit(link).scheme]
    return [link for link in local if not leads_somewhere(page.parent, re.sub("^#", f"{page.name}#", link))]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_each_link_leads_somewhere(page):
    assert broken_links(page) == []


def test_a_broken_link_or_anchor_is_seen(tmp_path):
    (page := tmp_path / "a.md").write_text(
        "# The `x`\n[a](#the-x) [b](a.md#y) ![c](c.png) [d](https://d.example)"
    )
    assert broken_links(page) == ["a.md#y", "c.png"]


def test_each_page_and_script_that_a_file_names_exists():
    broken = [
        f"{file.relative_to(ROOT)}: {path}"
        for file in files()
        for path in PATH.findall(file.read_text(encoding="utf-8", errors="ignore"))
        if not leads_somewhere(ROOT, path)
    ]
    assert broken == []


def test_the_index_leads_to_every_page():
    docs = ROOT / "docs"
    listed = {docs / urlsplit(link).path for link in ["README.md", *links(docs / "README.md")]}
    assert set(docs.rglob("*.md")) <= listed


def options_of(*commands):
    binary = os.environ.get("MISPLAY", "misplay")
    helps = [subprocess.check_output([binary, *command.split(), "-h"], text=True) for command in commands]
    return set(re.findall(r"^ +(?:-\w, )?(--[\w-]+)", "".join(helps), re.MULTILINE))


def options_in(page):
    spans = [span for span in code_spans(page) if span.startswith(("--", "misplay "))]
    return set(re.findall(r"--[a-z][\w-]*", " ".join(spans)))


def test_the_reference_has_the_options_that_the_command_has():
    commands = ["init", "check", "diff", "replay", "shrink", "explore", "merge", "engine", "serve"]
    general = options_in(ROOT / "docs/reference/cli.md")
    assert general == options_of(*commands, "corpus add", "corpus minimize")
    assert options_in(ROOT / "docs/reference/lab.md") - general == options_of("lab") - general
