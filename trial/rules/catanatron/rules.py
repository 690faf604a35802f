from typing import Any

from misplay import assume

COST = {"road": "lb", "settlement": "lbwg", "city": "ggooo", "buy": "wgo"}  # The resources' initials.


def towns(*players: Any) -> list[int]:
    return [at for p in players for at in p["settlements"] + 2 * p["cities"]]  # A city counts twice.


def trail(roads: list[list[int]], at: int, stops: list[int]) -> int:
    steps = [(sum(road) - at, [r for r in roads if r != road]) for road in roads if at in road]
    return max((1 if to in stops else 1 + trail(rest, to, stops) for to, rest in steps), default=0)


def a_roll_pays_while_the_bank_can(before: Any, play: str, after: Any) -> None:
    assume("roll" in play)
    free = [h for i, h in enumerate(before["hexes"]) if i != before["robber"]]
    for r, left in before["bank"].items():
        spots = [h["corners"] for h in free if (h["resource"], h["number"]) == (r, sum(after["dice"]))]
        due = [sum(at in corners for corners in spots for at in towns(p)) for p in before["players"]]
        for n, old, new in zip(due, before["players"], after["players"], strict=True):
            assert new["resources"][r] - old["resources"][r] == min(n, left) * (sum(due) <= max(n, left))


def a_seven_halves_hands_over_seven(before: Any, play: str, after: Any) -> None:
    assume("discard" in play or ("roll" in play and sum(after["dice"]) == 7))
    old, new = ([sum(p["resources"].values()) for p in view["players"]] for view in (before, after))
    assert "roll" in play or (old[int(play[0])] > 7 and new[int(play[0])] == (old[int(play[0])] + 1) // 2)
    assert "discard" in play or after["phase"] == ("discard" if max(old) > 7 else "robber")


def the_robber_steals_one_card_from_a_neighbor(before: Any, play: str, after: Any) -> None:
    assume("robber" in play and play[-1].isdigit())
    assert set(towns(after["players"][int(play[-1])])) & set(after["hexes"][after["robber"]]["corners"])
    old, new = ([sum(p["resources"].values()) for p in view["players"]] for view in (before, after))
    assert new == [n + (s == after["turn"]) - (s == int(play[-1])) for s, n in enumerate(old)]


def building_costs_its_price(before: Any, play: str, after: Any) -> Any:
    assume((verb := play.split()[1]) in COST and before["phase"] == "turn" and not before["free_roads"])
    hand = before["players"][seat := before["turn"]]["resources"]
    return {"players": {seat: {"resources": {r: n - COST[verb].count(r[0]) for r, n in hand.items()}}}}


def settlements_keep_their_distance(before: Any, play: str, after: Any) -> None:
    assume(new := [at for at in towns(*after["players"]) if play.endswith(f"settlement {at}")])
    near = {c[c.index(*new) - i] for h in after["hexes"] if new[0] in (c := h["corners"]) for i in (0, 1, 5)}
    assert near.isdisjoint(towns(*before["players"]))


def bank_trades_use_the_best_harbor(before: Any, play: str, after: Any) -> None:
    assume("trade" in play)
    me, (_, _, n, give, take) = before["players"][before["turn"]], play.split()
    mine = [kind for kind, corners in before["harbors"].items() if set(corners) & set(towns(me))]
    assert int(n) == (2 if give in mine else 3 if "generic" in mine else 4)
    assert after["bank"] == {r: k + int(n) * (r == give) - (r == take) for r, k in before["bank"].items()}


def one_card_a_turn_and_not_a_new_one(before: Any, play: str, after: Any) -> None:
    assume((card := play.split()[1]) in before["deck"])
    old, new = (view["players"][before["turn"]] for view in (before, after))
    assert (old["has_played_card"], new["has_played_card"]) == (False, True)
    assert new["cards"][card] == old["cards"][card] - 1 >= before["bought"].count(card)


def the_longest_road_of_five_holds_the_card(before: Any, play: str, after: Any) -> None:
    assume(play.split()[1] in ("road", "settlement"))
    sides = [(p["roads"], towns(*(q for q in after["players"] if q is not p))) for p in after["players"]]
    runs = [max(trail(roads, at, stops) for at in range(54)) for roads, stops in sides]
    old, new = ({s for s, p in enumerate(v["players"]) if p["has_longest_road"]} for v in (before, after))
    assert new == (t & old if len(t := {s for s, n in enumerate(runs) if n == max(5, *runs)}) > 1 else t)


def the_first_to_most_knights_has_the_army(before: Any, play: str, after: Any) -> Any:
    assume("knight" in play)
    knights, seat = [p["played"]["knight"] for p in before["players"]], before["turn"]
    holds = before["players"][seat]["has_largest_army"] or knights[seat] >= max(2, *knights)
    return {"phase": "robber", "players": {seat: {"has_largest_army": holds}}}


def ten_points_win_on_ones_own_turn(before: Any, play: str, after: Any) -> None:
    for s, p in enumerate(after["players"]):
        n = len(towns(p)) + 2 * (p["has_longest_road"] + p["has_largest_army"]) + p["cards"]["victory_point"]
        assert (p["victory_points"], after["winner"] == s) == (n, n >= 10 and s == after["turn"])


RULES = [
    a_roll_pays_while_the_bank_can,
    a_seven_halves_hands_over_seven,
    the_robber_steals_one_card_from_a_neighbor,
    building_costs_its_price,
    settlements_keep_their_distance,
    bank_trades_use_the_best_harbor,
    one_card_a_turn_and_not_a_new_one,
    the_longest_road_of_five_holds_the_card,
    the_first_to_most_knights_has_the_army,
    ten_points_win_on_ones_own_turn,
]
