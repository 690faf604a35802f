"""Every block of the pages that a user follows is run, or held to something that is. reader.py says how."""

import os

import pytest
from output import matches, refreshed
from pages import ROOT
from reader import Reader

# These share one folder, in this order.
TUTORIAL = ["docs/tutorial.md", *(f"docs/how-to/{name}.md" for name in ("failures", "review-a-branch", "ci"))]
GUIDES = sorted(page.relative_to(ROOT).as_posix() for page in ROOT.glob("docs/how-to/**/*.md"))
OTHERS = ["README.md", "docs/reference/adapters.md", *(page for page in GUIDES if page not in TUTORIAL)]


@pytest.mark.parametrize("pages", [TUTORIAL, *([page] for page in OTHERS)], ids=lambda pages: pages[0])
def test_a_reader_can_follow(pages, tmp_path):
    reader = Reader(tmp_path, refresh="REFRESH_DOCS" in os.environ)
    for page in pages:
        reader.follow(ROOT / page)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return Reader(tmp_path_factory.mktemp("reader"))


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("```python\nprint(1)\n```", "nothing tests this block"),
        ("    indented code", "nothing tests this block"),
        ("- ```sh skip\n  true\n  ```", "nothing tests this block"),
        ("```python\n# unused.py\n```", "no command runs after"),
        ("```sh\nfalse && true\ntrue\n```", "status 1, not 0"),
        ("```sh\nmisplay check --no-such-option\n```", "status 2, not 0"),
        ("```sh\ncargo install --locked --path harness/core\n```", "status 1, not 0"),
        ("```sh run-by=.ci/run\nscripts/tests\n```", "CI does not run"),
        ("```rust from=examples/duel/src/lib.rs\nfn absent() {}\n```", "no such lines"),
        ("```console\n$ echo new\nold\n```", "the output differs"),
        ("```console status=1\n$ true\n```", "status 0, not 1"),
        ("```diff\n--- README.md\n-absent\n+line\n```", "these lines once"),
    ],
)
def test_a_wrong_or_untested_block_fails(reader, tmp_path, text, complaint):
    (page := tmp_path / "page.md").write_text(text + "\n")
    with pytest.raises(AssertionError, match=complaint):
        reader.follow(page)


def test_counts_and_times_may_vary_but_words_may_not():
    shown = ["error[rule]", "...", "1 game ended; 0.4 s"]
    assert matches(shown, ["error[rule]", "more", "1,200 games ended; 12.25 s"])
    assert not matches(shown, ["error[crash]", "1 game ended; 0.4 s"])
    assert not matches(shown, ["error[rule]", "1 game ended; 0.4 s", "more"])


def test_a_refresh_keeps_the_gaps():
    printed = ["new title", "same", "long", "trace", "new end"]
    assert refreshed(["title", "same", "...", "end"], printed) == ["new title", "same", "...", "new end"]


def test_a_refresh_rewrites_only_the_output(tmp_path):
    text = "Text\n\n```console\n$ echo a; echo b\n{}\n```\n\n```console\n$ echo c\n{}\n```\n"
    (page := tmp_path / "page.md").write_text(text.format("old", "older"))
    Reader(tmp_path, refresh=True).follow(page)
    assert page.read_text() == text.format("a\nb", "c")
