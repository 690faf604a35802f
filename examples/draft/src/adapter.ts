import { type Adapter, Unsupported } from "misplay";

import { type Action, type State, isOver, legalActions, reduce, start, value } from "./game.js";
import { RULE_SETS } from "./rules.js";

export interface Setup {
  /** The name of a rule set. */
  rules?: string;
  seed?: number;
}

/** `buy KELPQ 2000`, `sell KELPQ` or `skip`. */
export function spell(action: Action): string {
  if (action.type === "buy") return `buy ${action.ticker} ${action.amount}`;
  return action.type === "sell" ? `sell ${action.ticker}` : "skip";
}

export function parse(play: string): Action | undefined {
  const [verb = "", name = "", amount, ...rest] = play.trim().split(/\s+/);
  const [type, ticker] = [verb.toLowerCase(), name.toUpperCase()];
  if (type === "buy" && rest.length === 0) return { type, ticker, amount: Number(amount) };
  if (type === "sell" && amount === undefined) return { type, ticker };
  return type === "skip" && ticker === "" ? { type } : undefined;
}

export const adapter: Adapter<State, Setup> = {
  game: "draft",
  name: "the stock draft",
  generate: (seed) => ({ rules: RULE_SETS[seed % RULE_SETS.length]?.name, seed }),
  start({ rules: name, seed = 0 }) {
    const rules = RULE_SETS.find((known) => known.name === name);
    if (!rules)
      throw new Unsupported(`\`rules\` must be one of ${RULE_SETS.map((it) => it.name).join(", ")}`);
    return start(rules, seed);
  },
  play(state, play) {
    const action = parse(play);
    // `parse` forgives case and spacing, but only the listed spelling is a play.
    return action && spell(action) === play ? reduce(state, action) : state;
  },
  view: (state) => ({
    round: state.round,
    cash: state.cash,
    value: value(state),
    board: state.board.map((stock) => ({ ...stock, price: state.prices[stock.ticker] })),
    holdings: state.holdings,
    replacing: state.replacing,
  }),
  plays: (state) => legalActions(state).map(spell),
  allPlays: true,
  over: isOver,
  illegal(state) {
    const legal = new Set(legalActions(state).map(spell));
    const amounts = [...state.rules.amounts, 1];
    const about = (ticker: string): string[] => [
      `sell ${ticker}`,
      ...amounts.map((it) => `buy ${ticker} ${it}`),
    ];
    const near = [...state.board, ...state.holdings].flatMap(({ ticker }) => about(ticker));
    return [...near, "skip"].filter((play) => !legal.has(play));
  },
  broken: (state) => (state.cash < 0 ? ["cash is never negative"] : []),
};
