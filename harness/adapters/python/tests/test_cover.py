"""What the library says that it ran."""

import ast
import json
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from misplay import check
from misplay._cover.probes import Prober
from misplay._cover.relaunch import split_command

HERE = Path(__file__).parent
TALKING = """\
import asyncio
from misplay import Adapter, Dialogue, one_of, serve
async def engine(dialogue):
    while True:
        if dialogue.ask(one_of(0, "way", {"left": 0, "right": 1})):
            await asyncio.sleep(0)
            continue
        await asyncio.sleep(0)
def start(setup):
    dialogue = Dialogue()
    dialogue.start(lambda: engine(dialogue))
    return dialogue
serve(Adapter(game="ways", start=start, play=Dialogue.play, view=repr))
"""


def probed(source):
    """The module's names, what it notes in, and its lines."""
    tree, prober, names = ast.parse(textwrap.dedent(source)), Prober("record"), {"record": {}}
    prober.visit(tree)
    exec(compile(tree, "rules.py", "exec", dont_inherit=True), names)
    return names, names["record"], sorted(prober.lines)


def test_each_way_through_one_line_is_a_branch():
    names, record, _ = probed("def f(a, b):\n    return (a and b) if a != 2 else [x for x in [b] if x]")
    ways = set()
    for arguments, result in [((0, 5), 0), ((1, 5), 5), ((2, 0), []), ((2, 5), [5])]:
        record.clear()
        assert names["f"](*arguments) == result
        ways.add(frozenset(record))
    assert len(ways) == 4


def test_probes_leave_docstrings_annotations_and_enums_alone():
    names, _, lines = probed('''\
        """Rules."""
        from __future__ import annotations
        import enum, typing
        if typing.TYPE_CHECKING:
            import nothing
        class Suit(enum.Enum):
            """Two."""
            RED = 1
            BLACK = 2
        def f(a: A or B): ...
    ''')
    assert (names["__doc__"], names["Suit"].__doc__, len(names["Suit"])) == ("Rules.", "Two.", 2)
    assert names["f"].__annotations__ == {"a": "A or B"}
    assert lines == [3, 4, 6, 8, 9, 10]


@pytest.mark.skipif(sys.version_info < (3, 15), reason="the syntax is new in Python 3.15")
def test_a_comprehension_may_unpack():
    names, _, _ = probed("""\
        cards = [*pile for pile in [[1, 2], [], [3]] if pile]
        table = {**part for part in [{1: 2}, {}] if part}
    """)
    assert (names["cards"], names["table"]) == ([1, 2, 3], {1: 2})


def test_syntax_that_is_not_known_is_left_as_it_is():
    later = type("Later", (ast.expr,), {"_fields": ("body",)})(ast.parse("x = a or b").body)
    block = type("Block", (ast.stmt,), {"_fields": ("body",)})(ast.parse("x = a or b").body)
    tree = ast.parse("f = lambda: 0\ncards = [0 for pile in piles if pile]")
    function, cards = (statement.value for statement in tree.body)
    function.body, cards.elt = later, ast.Starred(later)
    for node in (later, block, cards.elt):
        node.lineno, node.col_offset = 3, 0
    tree.body.append(block)
    before = ast.dump(later), ast.dump(cards.elt), ast.dump(block)
    Prober("record").visit(tree)
    assert (ast.dump(function.body), ast.dump(cards.elt), ast.dump(tree.body[-1])) == before


def test_a_metaclass_is_not_asked_for_the_record():
    names, _, _ = probed("""\
        import collections
        class Counting(type):
            def __prepare__(*_): return collections.defaultdict(str)
        class Suit(metaclass=Counting):
            HEARTS
    """)
    assert (names["Suit"].HEARTS, hasattr(names["Suit"], "record")) == ("", False)


@pytest.mark.parametrize(
    ("words", "options", "program"),
    [
        ("-u -X dev a.py -m x", "-u -X dev", "a.py -m x"),
        ("-Werror -Im a.b -c", "-Werror -I", "-m a.b -c"),
        ("-uW once -cpass x", "-uW once", "-c pass x"),
        ("-B -- a.py", "-B", "a.py"),
    ],
)
def test_the_interpreters_options_are_told_from_the_programs(words, options, program):
    assert split_command(words.split()) == (options.split(), program.split())


def test_an_async_engine_in_a_dialogue_reports_the_lines_of_each_play(tmp_path):
    (file := tmp_path.resolve() / "ways.py").write_text(TALKING)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, file], text=True, bufsize=1, **pipes) as program:

        def ran_after(**request):
            for line in (request, {"op": "cover"}):
                print(json.dumps(line), file=program.stdin)
                reply = json.loads(program.stdout.readline())
            return {it for it in reply["ran"][str(file)] if isinstance(it, int)}

        assert ran_after(op="hello", cover=[str(file)]) == {1, 2, 3, 9, 13}
        assert ran_after(op="start", setup={}) == {4, 5, 10, 11, 12}
        assert ran_after(op="play", play="0 right") == {5, 6, 7}
        assert ran_after(op="play", play="0 left") == {5, 8}


@pytest.mark.parametrize(
    ("framework", "words", "file"),
    [
        ("pyspiel", "misplay.openspiel --import openspiel_bluff bluff", "openspiel_bluff.py"),
        ("pettingzoo", "misplay.pettingzoo pettingzoo_games:env", "pettingzoo_games.py"),
        ("rlcard", "misplay.rlcard rlcard_games:SwapEnv", "rlcard_games.py"),
    ],
)
def test_a_game_on_a_framework_is_covered(tmp_path, framework, words, file):
    pytest.importorskip(framework)
    args = ["--jobs=1", "--timeout=60", f"--cover={file}"]
    report = check(
        engine=[sys.executable, "-m", *words.split()], seed=1, cases=4, save=tmp_path, cwd=HERE, args=args
    )
    assert f"never reached: {file}: " in report
