"""Has the covered files imported with probes, and collects what those note."""

import ast
import builtins
import inspect
import sys
from collections.abc import Iterable
from importlib.machinery import SourceFileLoader
from pathlib import Path
from types import CodeType

from .probes import Prober

# A long chain of `elif` is a deep tree.
_MORE_RECURSION = 5_000


class Recorder:
    def __init__(self, paths: Iterable[str]) -> None:
        self._roots = [Path(path).resolve() for path in paths]
        self._records: dict[str, dict[object, None]] = {}
        self._untold_lines: dict[str, list[int]] = {}

    def has_missed_a_module(self) -> bool:
        # Not `getattr`, which would load a lazy module.
        files = (inspect.getattr_static(module, "__file__", None) for module in list(sys.modules.values()))
        return any(isinstance(file, str) and self._covers(Path(file).resolve()) for file in files)

    def install(self) -> None:
        """Covered files bypass `__pycache__`, so that no probe outlives the run."""
        get_code = SourceFileLoader.get_code

        def get_probed_code(loader: SourceFileLoader, fullname: str) -> CodeType | None:
            name = loader.get_filename(fullname)
            if self._covers(file := Path(name).resolve()):
                return self._compile(loader.get_data(name), name, str(file))
            return get_code(loader, fullname)

        SourceFileLoader.get_code = get_probed_code  # type: ignore[method-assign,assignment]

    def take(self) -> dict[str, object]:
        """The reply to `cover`: what has run since the last one."""
        ran = {}
        for file, record in list(self._records.items()):
            if record:
                ran[file] = list(record)
                record.clear()
        lines, self._untold_lines = self._untold_lines, {}
        return {"ran": ran, "lines": lines}

    def _covers(self, file: Path) -> bool:
        below = (file.relative_to(root).parts for root in self._roots if file.is_relative_to(root))
        return any(not any(map(_is_not_the_projects, parts)) for parts in below)

    def _compile(self, source: bytes, name: str, file: str) -> CodeType:
        record = self._records.setdefault(file, {})
        # Among the builtins, so that no module has a name that it did not have before.
        record_name = f"__misplay_{list(self._records).index(file)}__"
        setattr(builtins, record_name, record)
        prober, limit = Prober(record_name), sys.getrecursionlimit()
        sys.setrecursionlimit(limit + _MORE_RECURSION)
        try:
            tree = ast.parse(source, name)
            prober.visit(tree)
            code = compile(tree, name, "exec", dont_inherit=True)
        finally:
            sys.setrecursionlimit(limit)
        self._untold_lines[file] = sorted(prober.lines)
        return code


def _is_not_the_projects(name: str) -> bool:
    return name.startswith(".") or name in ("site-packages", "node_modules")
