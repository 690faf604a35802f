"""Puts probes into a module's syntax tree. Each notes, in a dict, that its line or branch ran.

`sys.settrace` would make an engine several times slower, and misses threads and branches within a line.
"""

import ast
from collections import Counter
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

_BLOCKS = ("body", "orelse", "finalbody")
# These may be kept as text, and evaluated elsewhere.
_TYPES = ("annotation", "returns", "type_params")


class Prober:
    """The first probe on a line stores the line's number, and each later one `(line, n)`."""

    def __init__(self, record: str) -> None:
        """`record` is the name of the dict."""
        self._record = record
        self.lines: Counter[int] = Counter()
        """How many probes each line has."""

    def visit(self, node: ast.AST) -> None:
        if isinstance(node, ast.If) and _is_for_type_checkers(node.test):
            node.orelse = self._probed_block(node.orelse)
            return
        for field, value in ast.iter_fields(node):
            if field in _BLOCKS and isinstance(value, list):
                setattr(node, field, self._probed_block(value))
            elif field not in _TYPES:
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        self.visit(child)
        self._probe_branches(node)

    def _probe_branches(self, node: ast.AST) -> None:
        match node:
            case ast.If(orelse=[]):
                node.orelse = [self._statement(node)]
            case ast.IfExp():
                node.body, node.orelse = self._probed(node.body), self._probed(node.orelse)
            case ast.BoolOp():
                node.values[1:] = map(self._probed, node.values[1:])
            case ast.Lambda():
                node.body = self._probed(node.body)
            case ast.ListComp() | ast.SetComp() | ast.GeneratorExp() if node.generators[-1].ifs:
                node.elt = self._probed(node.elt)

    def _probed_block(self, block: list[ast.stmt]) -> list[ast.stmt]:
        probed = []
        for statement in block:
            if _does_something(statement):
                probed.append(self._statement(statement))
            self.visit(statement)
            probed.append(statement)
        return probed

    def _statement(self, at: ast.stmt) -> ast.stmt:
        """`record[key] = None`"""
        entry = _placed(ast.Subscript(self._name(at), self._key(at), ast.Store()), at)
        return _placed(ast.Assign([entry], _placed(ast.Constant(None), at)), at)

    def _probed(self, value: ast.expr) -> ast.expr:
        """`record.setdefault(key) or value`"""
        method = _placed(ast.Attribute(self._name(value), "setdefault", ast.Load()), value)
        call = _placed(ast.Call(method, [self._key(value)], []), value)
        return _placed(ast.BoolOp(ast.Or(), [call, value]), value)

    def _name(self, at: ast.stmt | ast.expr) -> ast.expr:
        return _placed(ast.Name(self._record, ast.Load()), at)

    def _key(self, at: ast.stmt | ast.expr) -> ast.expr:
        earlier = self.lines[at.lineno]
        self.lines[at.lineno] += 1
        key = (at.lineno, earlier) if earlier else at.lineno
        return _placed(ast.Constant(key), at)  # type: ignore[arg-type]


def _placed(node: Node, at: ast.stmt | ast.expr) -> Node:
    vars(node).update(lineno=at.lineno, col_offset=at.col_offset)
    return node


def _does_something(statement: ast.stmt) -> bool:
    """Nothing may come before a docstring or a `__future__` import, either."""
    match statement:
        case ast.Expr(value=ast.Constant()) | ast.ImportFrom(module="__future__"):
            return False
    return not isinstance(statement, ast.Global | ast.Nonlocal)


def _is_for_type_checkers(test: ast.expr) -> bool:
    return getattr(test, "id", getattr(test, "attr", None)) == "TYPE_CHECKING"
