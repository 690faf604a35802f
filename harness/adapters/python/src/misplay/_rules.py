"""Applies an adapter's rules to each accepted play. misplay judges what is not plainly as a rule expects."""

import ast
import contextlib
import linecache
import reprlib
from collections.abc import Callable, Mapping
from types import FrameType
from typing import Any

from ._adapter import Adapter, Unmodelled
from ._copies import are_equal, detached
from ._trace import trace_of
from ._values import mended
from ._waiting import wait
from ._wire import as_read

Ruling = dict[str, object]


def assume(condition: object) -> None:
    """Ends a rule, a symmetry or a simplified model's callback where it does not apply."""
    if not condition:
        raise Unmodelled


def named_rules(adapter: Adapter[Any]) -> dict[str, Callable[..., object]]:
    if isinstance(adapter.rules, Mapping):
        return dict(adapter.rules)
    named: dict[str, Callable[..., object]] = {}
    for rule in adapter.rules:
        own = name = getattr(getattr(rule, "func", rule), "__name__", type(rule).__name__)
        number = 1
        while name in named:
            number += 1
            name = f"{own} {number}"
        named[name] = rule
    return named


class Referee:
    """For one game. If it `shares`, all rules of a play get the same views, until a rule changes one."""

    def __init__(self, adapter: Adapter[Any], shares: bool = False) -> None:
        self._rules, self._shares = named_rules(adapter), shares
        self._now = _Lent(None)

    def see(self, view: object) -> None:
        """Call it for a state that no accepted play led to."""
        self._now = _Lent(view)

    def judge(self, play: object, view: object) -> list[Ruling]:
        """One for each rule that applied. It has only a name if the rule plainly holds."""
        before, after = self._now, _Lent(view)
        self._now = after
        if self._shares:
            rulings = self._apply(before, detached(play), after)
            if before.is_intact() and after.is_intact():
                return rulings
            # The rule that changed a view may have misled the later ones.
            self._shares = False
        return self._apply(before, play, after)

    def _apply(self, before: "_Lent", play: object, after: "_Lent") -> list[Ruling]:
        rulings = []
        for name, rule in self._rules.items():
            ruling: Ruling = {"name": name}
            try:
                if not self._shares:
                    before.restore()
                    after.restore()
                if (expects := rule(before.lent, play, after.lent)) is not None:
                    expects = wait(expects)
                if expects is False:
                    ruling["failed"] = "it returned False"
                elif not (expects is None or expects is True or _has_fields(after.kept, expects)):
                    # What JSON cannot hold is this rule's error, and comes with a case.
                    ruling["expects"] = as_read(name, expects)
            except Unmodelled:
                continue
            except AssertionError as error:
                ruling["failed"] = mended(_explained(error))
            except Exception as error:
                ruling["error"] = mended(trace_of(error))
            rulings.append(ruling)
        return rulings


class _Lent:
    """A view that each rule may change. To compare it is much quicker than to copy it for each."""

    def __init__(self, view: object) -> None:
        self.kept, self.lent = detached(view), detached(view)

    def is_intact(self) -> bool:
        return are_equal(self.lent, self.kept)

    def restore(self) -> None:
        if not are_equal(self.lent, self.kept):
            self.lent = detached(self.kept)


def _has_fields(view: Any, fields: object) -> bool:
    if type(fields) is not dict or not fields:
        return _is_the_same(view, fields)
    parts = dict(enumerate(view)) if type(view) is list else view
    if type(parts) is not dict:
        return False
    # `all` would take longer than most rules do.
    for key, it in fields.items():  # noqa: SIM110
        if key not in parts or not _has_fields(parts[key], it):
            return False
    return True


def _is_the_same(one: Any, other: Any) -> bool:
    """`==` alone takes True for 1."""
    kind = type(one)
    if kind is not type(other) or not are_equal(one, other):
        return False
    if kind is dict:
        return all(_is_the_same(it, other[key]) for key, it in one.items())
    return kind not in (list, tuple) or all(map(_is_the_same, one, other))


def _explained(error: AssertionError) -> str:
    """Its message and its statement, with the values that a comparison in it had."""
    trace = error.__traceback__
    while trace and trace.tb_next:
        trace = trace.tb_next
    lines = [str(error)] if str(error) else []
    if trace:
        frame, line = trace.tb_frame, trace.tb_lineno
        lines += [f"at {frame.f_code.co_filename}:{line}"]
        # The source may be gone, and an operand may not bear a second evaluation.
        with contextlib.suppress(Exception):
            tree = ast.parse("".join(linecache.getlines(frame.f_code.co_filename)))
            for node in ast.walk(tree):
                if isinstance(node, ast.Assert) and node.lineno <= line <= (node.end_lineno or 0):
                    lines += [f"assert {ast.unparse(node.test)}"]
                    lines += _operands(node.test, frame)
    return "\n".join(lines)


def _operands(test: ast.expr, frame: FrameType) -> list[str]:
    operands = [test.left, *test.comparators] if isinstance(test, ast.Compare) else []
    brief, names = reprlib.Repr(), frame.f_globals | dict(frame.f_locals)
    brief.maxlist = brief.maxtuple = brief.maxdict = brief.maxset = 20
    brief.maxstring = brief.maxother = 200
    sources = [ast.unparse(it) for it in operands if not isinstance(it, ast.Constant)]
    return [f"  {source} is {brief.repr(eval(source, names))}" for source in sources]
