from itertools import combinations, pairwise
from typing import Any

from misplay import assume


def table(view: Any, play: str) -> tuple[list[int], list[int]]:  # After it: chips put in, and live seats.
    seat, put = view["to_act"], [-n for n in view["payoffs"]]
    put[seat] += int(play[8:]) - view["bets"][seat] if "raise" in play else view["to_call"] * ("call" in play)
    return put, [s for s, held in enumerate(view["in_hand"]) if held and play != f"{s} fold"]


def strength(five: tuple[str, ...]) -> Any:
    ranks = ["23456789TJQKA".index(card[0]) for card in five]
    shape, top = zip(*sorted({(ranks.count(r), r) for r in ranks}, reverse=True), strict=True)
    top = (3, 2, 1, 0, -1) if top == (12, 3, 2, 1, 0) else top
    run, flush = len(top) == 5 and top[0] - top[4] == 4, len({card[1] for card in five}) == 1
    return (5,) if run and flush else (3, 1, 3) if flush else (3, 1, 2) if run else shape, top


def betting(view: Any) -> tuple[int, int, int]:  # The bet to match, a full raise, and the actor's all-in.
    least, s = view["big_blind"], view["to_act"]
    tos = [0 if view["board"] else least, *(a["amount"] for a in view["rounds"][-1] if a["verb"] == "raise")]
    return tos[-1], max([least, *(b - a for a, b in pairwise(tos))]), view["stacks"][s] + view["bets"][s]


def a_call_matches_the_bet(before: Any, play: str, after: Any) -> Any:
    assume(after["least_raise"] or max(after["bets"]) >= after["big_blind"])  # Else no full blind is owed.
    return {"to_call": min(betting(after)[::2]) - after["bets"][after["to_act"]]}


def a_raise_is_from_a_full_raise_to_all_in(before: Any, play: str, after: Any) -> Any:
    assume(after["least_raise"] is not None)
    return {"least_raise": min(sum(betting(after)[:2]), most := betting(after)[2]), "most_raise": most}


def only_a_full_raise_reopens_the_betting(before: Any, play: str, after: Any) -> None:
    assume(any(a["seat"] == after["to_act"] and a["verb"] != "blind" for a in after["rounds"][-1]))
    assert after["least_raise"] is None or after["to_call"] >= betting(after)[1]


def action_goes_clockwise_until_all_have_matched(before: Any, play: str, after: Any) -> Any:
    (put, live), seat = table(before, play), before["to_act"]
    able = [s for s in live if put[s] < before["starting_stacks"][s]]  # A lone one may be asked to check.
    acted = [seat, *(a["seat"] for a in before["rounds"][-1] if a["verb"] != "blind")]
    due = [s for s in able if put[s] < max(put) or (s not in acted and (able[1:] or s == after["to_act"]))]
    fresh = able[0] if len(able) > 1 and before["street"] != "river" else None
    return {"to_act": min(due, key=lambda s: (s - seat) % len(put), default=fresh)}


def each_street_burns_one_and_deals_new_cards(before: Any, play: str, after: Any) -> None:
    cards, n = [c for hand in after["hole_cards"] for c in hand] + after["board"], len(after["rounds"]) - 1
    assert (len(after["board"]), len(after["burned"])) == ((0, 3, 4, 5)[n], n)
    assert len({*cards, *after["burned"]}) == len(cards) + n == 52 - after["deck"]


def no_chip_is_made_or_lost(before: Any, play: str, after: Any) -> None:
    assert sum(after["payoffs"] + after["bets"] + [pot["chips"] for pot in after["pots"]]) == 0


def the_best_hand_wins_each_pot_it_paid_into(before: Any, play: str, after: Any) -> None:
    assume(after["over"])
    (put, live), owed, slack = table(before, play), after["starting_stacks"], 0
    best = [max(map(strength, combinations(h + after["board"], 5)), default=0) for h in after["hole_cards"]]
    for low, high in pairwise(sorted({0, *put})):
        payers = [s for s, n in enumerate(put) if n >= high]
        tops = [s for s in payers if s in live and all(best[s] >= best[t] for t in payers if t in live)]
        owed = [n + (s in tops) * (high - low) * len(payers) / len(tops) for s, n in enumerate(owed)]
        slack += len(tops) - 1  # For odd chips, which have their own rule.
    assert all(abs(n - put[s] - after["stacks"][s]) <= slack for s, n in enumerate(owed)), owed


def odd_chips_go_one_each_from_the_buttons_left(before: Any, play: str, after: Any) -> None:
    assume(splits := [won for pot in after["awards"] if len(won := [n for n in pot if n]) > 1])
    assert all(won == sorted(won, reverse=True) and won[0] - won[-1] <= 1 for won in splits)


def the_last_river_raiser_shows_first(before: Any, play: str, after: Any) -> Any:
    assume(after["showdown"] and all(before["stacks"][s] > before["to_call"] for s in table(before, play)[1]))
    raisers = [a["seat"] for a in after["rounds"][-1] if a["verb"] == "raise"]
    return {"showdown": {0: {"seat": [table(before, play)[1][0], *raisers][-1], "shows": True}}}


def the_seat_after_the_big_blind_opens(before: Any, play: str, after: Any) -> None:
    assume(all(a["verb"] == "blind" for a in before["rounds"][0]) and all(before["stacks"]))
    assert before["bets"][before["to_act"] - 1] == before["big_blind"]


RULES = [
    a_call_matches_the_bet,
    a_raise_is_from_a_full_raise_to_all_in,
    only_a_full_raise_reopens_the_betting,
    action_goes_clockwise_until_all_have_matched,
    each_street_burns_one_and_deals_new_cards,
    no_chip_is_made_or_lost,
    the_best_hand_wins_each_pot_it_paid_into,
    odd_chips_go_one_each_from_the_buttons_left,
    the_last_river_raiser_shows_first,
    the_seat_after_the_big_blind_opens,
]
