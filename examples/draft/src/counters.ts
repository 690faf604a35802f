import type { Counter } from "misplay";

import { type State, isBlocked, isOver, legalBuys, value } from "./game.js";

type Add = (before: State, play: string, after: State) => number;

function plays(verb: string): Add {
  return (_before, play) => Number(play.startsWith(verb));
}

/** Counts once a round, on the state in which the player bought or skipped. */
function eachRound(count: (state: State) => number): Add {
  return (before, _play, after) => (after.round > before.round ? count(before) : 0);
}

/** The mean over the rounds that were finished. */
function perRound(state: State, _seat: number, sum: number): number | undefined {
  return state.round > 1 ? sum / (state.round - 1) : undefined;
}

export const COUNTERS: readonly Counter<State>[] = [
  { key: "buys", summary: "Stocks bought", add: plays("buy") },
  { key: "skips", summary: "Rounds skipped, by choice or not", add: plays("skip") },
  {
    key: "nothing_to_buy",
    summary: "Rounds in which no buy was legal, the one in which a game stuck included",
    add: eachRound((state) => Number(legalBuys(state).length === 0)),
    final: (state, _seat, sum) => sum + Number(!isOver(state) && legalBuys(state).length === 0),
  },
  {
    key: "board_blocked",
    summary: "The share of the board that the rules blocked, over all rounds",
    share: true,
    add: eachRound(
      (state) => state.board.filter((stock) => isBlocked(state, stock)).length / state.board.length,
    ),
    final: perRound,
  },
  { key: "sales", summary: "Stocks sold by choice", add: plays("sell") },
  {
    key: "auto_sales",
    summary: "Stocks sold automatically",
    // From the states, and not from the rules: what left the holdings without a `sell`.
    add: (before, play, after) =>
      play.startsWith("sell") ? 0 : before.holdings.filter((held) => !after.holdings.includes(held)).length,
  },
  { key: "idle_cash", summary: "Dollars not invested at the end", final: (state) => state.cash },
  { key: "final_value", summary: "Cash and stocks at the end, in dollars", final: value },
];
