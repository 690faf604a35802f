"""Two seats draw water from a well. Its words name a slip of the engine, and what is stated of it."""

import sys

from misplay import Adapter, AnyOf, Refused, Symmetry, Unmodelled, assume, serve

WORDS = sys.argv[1:]


def start(setup):
    pails = list(setup.get("pails", [0, 0]))
    return {
        "turn": setup.get("turn", 0),
        "pails": pails,
        "marks": [],
        "stains": {},
        "spills": 0,
        "clock": 12,
        "depth": 7,
    }


def plays(game):
    return [f"{game['turn']} {verb}" for verb in ("draw", "pour", "wait")] * (game["clock"] > 0)


def play(game, text):
    """In place, so that a view which is not copied would change with it."""
    if text not in plays(game) and not ("lenient" in WORDS and text == "0 spill"):
        raise Refused("not now")
    seat, pails = game["turn"], game["pails"]
    if text.endswith("draw"):
        pails[seat] = min(pails[seat] + 2, 6 if "overfills" in WORDS else 5)
        game["stains"]["floor"] = 1
        game["marks"] = sorted({*game["marks"], pails[seat]}, reverse=True)
    elif text.endswith("pour") and not ("lopsided" in WORDS and seat == 1 and pails[1] == 4):
        pails[seat] = 0
        game["stains"] = game["stains"] if "stains" in WORDS else {}
    game["turn"], game["clock"] = 1 - seat, game["clock"] - 1


def draw_adds_two(before, play, after):
    assume(play.endswith("draw"))
    before["pails"][before["turn"]] = min(5, before["pails"][before["turn"]] + 2)
    return {"pails": before["pails"]}


def pails_hold_five(before, play, after):
    assert max(after["pails"]) <= 5


def draw_is_marked(before, play, after):
    assume(play.endswith("draw"))
    return {"marks": sorted({*before["marks"], after["pails"][before["turn"]]})}


def vandal(before, play, after):
    before.clear()
    after["pails"].append(9)


def mistyped(before, play, after):
    return {"pails": before["pales"]}


def pour_leaves_no_stain(before, play, after):
    assume(play.endswith("pour"))
    return {"stains": {"floor": None}}


def pour_leaves_no_stains(before, play, after):
    assume(play.endswith("pour"))
    return {"stains": {}}


def lax(before, play, after):
    return {"spills": False}


def wordy(before, play, after):
    return "fine"


def never(before, play, after):
    assume(False)


def swap(view):
    return view | {"turn": 1 - view.get("turn", 0), "pails": view.get("pails", [0, 0])[::-1]}


def follow(state, text):
    assume(not text.endswith("wait") and "silent" not in WORDS)
    seat = int(text[0])
    if "forbids" in WORDS and text.endswith("pour") and state["pails"][seat] == 4:
        raise Refused("too heavy")
    levels = [0] if text.endswith("pour") else range(state["pails"][seat], 6)
    return AnyOf(
        *({"pails": [it if at == seat else old for at, old in enumerate(state["pails"])]} for it in levels)
    )


def hidden(state, text):
    """Its first outcome looks right, and is wrong at the next play."""
    if state["guess"] is None:
        return AnyOf(*({"clock": state["clock"] - 1, "guess": step} for step in (2, 1)))
    return {"clock": state["clock"] - state["guess"], "guess": None}


def adopt(view):
    if "late" in WORDS and view["clock"] > 8:
        raise Unmodelled
    return {"pails": view["pails"]} | ({"rope": 1} if "rope" in WORDS else {})


RULES = [vandal, draw_adds_two, pails_hold_five, draw_is_marked, mistyped, lax, wordy, never]
RULES += [pour_leaves_no_stain, pour_leaves_no_stains]
SYMMETRIES = {
    "seats": Symmetry(name="seats", setup=swap, play=lambda it: f"{1 - int(it[0])}{it[1:]}", view=swap),
    "crooked": Symmetry(view=lambda view: view["nothing"]),
    "still": Symmetry(name="still", view=dict),
    "idle": Symmetry(setup=lambda _: assume(False)),
}
MODELS = {
    "model": Adapter(game="pails", adopt=adopt, play=follow, view=dict),
    "wary": Adapter(game="pails", adopt=adopt, play=follow, view=dict, illegal=lambda _: ["0 spill"]),
    "hidden": Adapter(
        game="pails",
        adopt=lambda view: {"clock": view["clock"], "guess": None},
        play=hidden,
        view=lambda state: {"clock": state["clock"]},
    ),
}
engine = Adapter(
    game="pails",
    start=start,
    play=play,
    view=lambda game: game,
    plays=plays,
    all_plays="sample" not in WORDS,
    over=lambda game: game["clock"] == 0,
    any_order=["marks"] * ("any_order" in WORDS),
    rules=[rule for rule in RULES if rule.__name__ in WORDS],
    symmetries=[symmetry for name, symmetry in SYMMETRIES.items() if name in WORDS],
)
model = next((model for name, model in MODELS.items() if name in WORDS), None)
if "apart" in WORDS:
    serve(model)
else:
    serve(engine, model=model)
