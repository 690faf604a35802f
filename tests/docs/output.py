"""Compares the output that a page shows with what a command printed. A line of `...` stands for any lines."""

import re
from difflib import SequenceMatcher

GAP = "..."


def steady(line: str) -> str:
    """The line without what varies: counts, times, seeds, hashes, and the plural after a count."""
    line = re.sub(r"-[0-9a-f]{6}\b", "-HASH", line)
    line = re.sub(r"\d+(?:[,.]\d+)*", "N", line)
    return re.sub(r"(N \w+?)s\b", r"\1", " ".join(line.split()))


def matches(shown: list[str], printed: list[str]) -> bool:
    pattern = "".join(r"(?:.*\n)*" if line == GAP else re.escape(steady(line)) + "\n" for line in shown)
    return bool(re.fullmatch(pattern, "".join(steady(line) + "\n" for line in printed)))


def refreshed(shown: list[str], printed: list[str]) -> list[str]:
    """What was printed, with gaps where the page has them."""
    matcher = SequenceMatcher(None, list(map(steady, shown)), list(map(steady, printed)), autojunk=False)
    lines = []
    for _, old_start, old_end, new_start, new_end in matcher.get_opcodes():
        old, new = shown[old_start:old_end], printed[new_start:new_end]
        if GAP in old:
            before, after = old.index(GAP), old[::-1].index(GAP)
            new = [*new[:before], GAP, *new[max(before, len(new) - after) :]]
        lines += new
    return lines
