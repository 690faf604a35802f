"""The repository's Markdown: its code blocks, links and anchors."""

import os
import re
import shlex
import subprocess
import tempfile
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.token import Token

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Block:
    page: Path
    fence: int
    """The number of the line that opens it."""
    language: str
    options: dict[str, str]
    """What follows the language, such as `status=1`. Readers do not see it."""
    text: str

    def __str__(self) -> str:
        return f"{self.page}:{self.fence}"


@cache
def files() -> list[Path]:
    """All that git does not ignore. An empty repository lists them, so that this works in an archive too."""
    with tempfile.TemporaryDirectory() as empty:
        env = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
        subprocess.run(["git", "init", "--quiet", "--bare", empty], env=env, check=True)
        command = ["git", f"--git-dir={empty}", "--work-tree=.", "ls-files", "-z", "-o", "--exclude-standard"]
        names = subprocess.check_output(command, cwd=ROOT, env=env, encoding="utf-8").split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def tokens(page: Path) -> list[Token]:
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def inline(page: Path) -> Iterator[Token]:
    for token in tokens(page):
        yield from token.children or ()


def blocks(page: Path) -> Iterator[Block]:
    for token in tokens(page):
        if token.type in ("fence", "code_block") and token.map:
            language, *words = shlex.split(token.info) or [""]
            options = dict(word.partition("=")[::2] for word in words)
            yield Block(page, token.map[0] + 1, language, options, token.content)


def links(page: Path) -> list[str]:
    targets = (token.attrGet("href") or token.attrGet("src") for token in inline(page))
    return [str(target) for target in targets if target]


def code_spans(page: Path) -> list[str]:
    return [token.content for token in inline(page) if token.type == "code_inline"]


@cache
def anchors(page: Path) -> set[str]:
    """Those that GitHub gives to the headings."""
    seen, found = Counter[str](), set()
    for opening, title in pairwise(tokens(page)):
        if opening.type == "heading_open":
            text = "".join(part.content for part in title.children or ())
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found
