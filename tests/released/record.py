"""Records what $MISPLAY answers to the scripts of a new release's samples, and seals the folder."""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from released import HERE, RUNNERS, blocks
from test_frozen import checksums

BLANKED = ("crash", "detail", "script")


def blanked(value):
    """Traces hold the recorder's paths and scripts are long. Only their type is compared."""
    if isinstance(value, dict):
        return {key: "" if key in BLANKED else blanked(part) for key, part in value.items()}
    return list(map(blanked, value)) if isinstance(value, list) else value


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (release := HERE / sys.argv[1]).is_dir():
        sys.exit("usage: record.py RELEASE, the name of a folder of samples")
    if (release / "SHA256SUMS").exists():
        sys.exit(f"{release.name} is sealed: it has a SHA256SUMS")
    records = {}
    for name in RUNNERS.keys() & {script.stem for script in release.rglob("*.txt")}:
        for block in blocks(f"**/{name}.txt", [release]):
            with TemporaryDirectory() as folder:
                for line, answer in zip(block.lines, block.run(Path(folder)), strict=True):
                    record = {"block": block.number, "line": line, "answer": blanked(answer)}
                    records.setdefault(block.script, []).append(json.dumps(record, separators=(",", ":")))
    for script, lines in records.items():
        script.with_suffix(".jsonl").write_text("\n".join(lines) + "\n", "utf-8")
    sums = (f"{digest}  {name}\n" for name, digest in checksums(release).items())
    (release / "SHA256SUMS").write_text("".join(sums), "utf-8")
