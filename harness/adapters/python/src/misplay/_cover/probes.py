"""Puts probes into a module's syntax tree. Each notes, in a dict, that its line or branch ran.

`sys.settrace` would make an engine several times slower, and misses threads and branches within a line.
"""

import ast
from collections import Counter
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)

_BLOCKS = ("body", "orelse", "finalbody")
# Probes go only where they are known to change nothing, so that the syntax of a later Python runs as it is.
# Annotations and type aliases are left out, since they may be read as text.
_KNOWN_FIELDS = {
    kind: fields.split()
    for fields, kinds in {
        "body": "Module",
        "args body decorator_list": "FunctionDef AsyncFunctionDef",
        "bases keywords body decorator_list": "ClassDef",
        "targets value": "Assign",
        "targets": "Delete",
        "target value": "AugAssign AnnAssign NamedExpr",
        "target iter body orelse": "For AsyncFor",
        "test body orelse": "While If IfExp",
        "items body": "With AsyncWith",
        "context_expr": "withitem",
        "subject cases": "Match",
        "guard body": "match_case",
        "exc cause": "Raise",
        "body handlers orelse finalbody": "Try TryStar",
        "type body": "ExceptHandler",
        "test msg": "Assert",
        "value": "Return Expr Await Yield YieldFrom Attribute Starred keyword",
        "values": "BoolOp JoinedStr TemplateStr",
        "left right": "BinOp",
        "operand": "UnaryOp",
        "args body": "Lambda",
        "kw_defaults defaults": "arguments",
        "keys values": "Dict",
        "elts": "Set List Tuple",
        "elt generators": "ListComp SetComp GeneratorExp",
        "key value generators": "DictComp",
        "iter ifs": "comprehension",
        "left comparators": "Compare",
        "func args keywords": "Call",
        "value format_spec": "FormattedValue Interpolation",
        "value slice": "Subscript",
        "lower upper step": "Slice",
        "": "Import ImportFrom TypeAlias Pass Break Continue Constant Name",
    }.items()
    for kind in kinds.split()
}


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
        for field in _KNOWN_FIELDS.get(type(node).__name__, ()):
            value = getattr(node, field, None)
            if field in _BLOCKS and isinstance(value, list):
                setattr(node, field, self._probed_block(value))
            else:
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
            case ast.ListComp(elt=item) | ast.SetComp(elt=item) | ast.GeneratorExp(elt=item):
                self._probe_filter(node.generators[-1], item)
            case ast.DictComp():
                self._probe_filter(node.generators[-1], node.key)
            case ast.ClassDef():
                # A metaclass may answer for any name that the class's body looks up.
                first = int(ast.get_docstring(node) is not None)
                node.body.insert(first, _placed(ast.Global([self._record]), node))

    def _probe_filter(self, loop: ast.comprehension, item: ast.expr) -> None:
        """One more `if`, since the item need not be a value: it may be `*pile`."""
        if loop.ifs:
            loop.ifs.append(_placed(ast.UnaryOp(ast.Not(), self._call(item)), item))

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
        if not _is_known(value) or isinstance(value, ast.Starred):
            return value
        return _placed(ast.BoolOp(ast.Or(), [self._call(value), value]), value)

    def _call(self, at: ast.expr) -> ast.expr:
        """`record.setdefault(key)`, which is None."""
        method = _placed(ast.Attribute(self._name(at), "setdefault", ast.Load()), at)
        return _placed(ast.Call(method, [self._key(at)], []), at)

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
    return _is_known(statement)


def _is_known(node: ast.AST) -> bool:
    return type(node).__name__ in _KNOWN_FIELDS


def _is_for_type_checkers(test: ast.expr) -> bool:
    return getattr(test, "id", getattr(test, "attr", None)) == "TYPE_CHECKING"
