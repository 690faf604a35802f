"""The repository's Markdown: its code blocks, links and anchors."""

import re
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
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
    """All that git tracks, or would."""
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    names = subprocess.check_output(command, cwd=ROOT, encoding="utf-8").split("\0")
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
    parsed, seen, found = tokens(page), Counter[str](), set()
    for opening, title in zip(parsed, parsed[1:], strict=False):
        if opening.type == "heading_open":
            text = "".join(part.content for part in title.children or ())
            slug = re.sub(r"[^\w\- ]", "", text.lower()).replace(" ", "-")
            found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
            seen[slug] += 1
    return found
