import { type Market, type Stock, market } from "./market.js";
import { type Rules, STARTING_CASH } from "./rules.js";

export interface Holding extends Stock {
  /** The dollars that were paid for it. */
  amount: number;
  /** Its price then, in cents. */
  price: number;
  round: number;
}

export interface State extends Market {
  rules: Rules;
  seed: number;
  /** From 1, and one past the last round once the game is over. */
  round: number;
  /** In whole dollars. */
  cash: number;
  /** Oldest first. */
  holdings: readonly Holding[];
  /** The industry of a sale that has yet to be replaced. */
  replacing?: string;
}

export type Action =
  { type: "buy"; ticker: string; amount: number } | { type: "sell"; ticker: string } | { type: "skip" };

export function start(rules: Rules, seed: number): State {
  return { rules, seed, round: 1, cash: STARTING_CASH, holdings: [], ...market(seed, 1) };
}

/** The whole game. A buy or a skip ends the round. An illegal action returns `state` itself. */
export function reduce(state: State, action: Action): State {
  if (isOver(state)) return state;
  switch (action.type) {
    case "buy": {
      const { ticker, amount } = action;
      const stock = state.board.find((offered) => offered.ticker === ticker);
      if (!stock || isBlocked(state, stock) || !affordable(state).includes(amount)) return state;
      const holding = { ...stock, amount, price: priceOf(state, ticker), round: state.round };
      return nextRound({ ...state, cash: state.cash - amount, holdings: [...state.holdings, holding] });
    }
    case "sell": {
      const holding = state.holdings.find(({ ticker }) => ticker === action.ticker);
      return holding && maySell(state, holding) ? sellByChoice(state, holding) : state;
    }
    case "skip":
      return maySkip(state) ? nextRound(state) : state;
  }
}

export function legalActions(state: State): Action[] {
  if (isOver(state)) return [];
  const sales = state.holdings.filter((holding) => maySell(state, holding));
  return [
    ...legalBuys(state),
    ...sales.map(({ ticker }) => ({ type: "sell", ticker }) as const),
    ...(maySkip(state) ? [{ type: "skip" } as const] : []),
  ];
}

export function legalBuys(state: State): Action[] {
  const [open, amounts] = [state.board.filter((stock) => !isBlocked(state, stock)), affordable(state)];
  return open.flatMap(({ ticker }) => amounts.map((amount) => ({ type: "buy", ticker, amount }) as const));
}

export function isOver(state: State): boolean {
  return state.round > state.rules.rounds;
}

/** Whether a rule, as opposed to a lack of cash, forbids buying it. */
export function isBlocked({ rules, holdings, replacing }: State, stock: Stock): boolean {
  return (
    holdings.some(({ ticker }) => ticker === stock.ticker) ||
    (rules.onePerIndustry === true && holdings.some(({ industry }) => industry === stock.industry)) ||
    holdings.length >= (rules.mostHoldings ?? Infinity) ||
    (replacing !== undefined && replacing !== stock.industry)
  );
}

/** Cash and stocks together, in dollars. */
export function value(state: State): number {
  return state.holdings.reduce((sum, holding) => sum + worth(state, holding), state.cash);
}

function worth(state: State, holding: Holding): number {
  return Math.round((holding.amount * priceOf(state, holding.ticker)) / holding.price);
}

function priceOf(state: State, ticker: string): number {
  const price = state.prices[ticker];
  if (price === undefined) throw new RangeError(`${ticker} has no price`);
  return price;
}

function affordable(state: State): number[] {
  return state.rules.amounts.filter((amount) => amount <= state.cash);
}

function maySkip(state: State): boolean {
  return state.rules.maySkip && state.replacing === undefined;
}

function maySell(state: State, holding: Holding): boolean {
  if (state.rules.selling !== "swap") return state.rules.selling === "free";
  return state.replacing === undefined && legalBuys(sellByChoice(state, holding)).length > 0;
}

function sellByChoice(state: State, holding: Holding): State {
  const sold = sell(state, holding);
  return state.rules.selling === "swap" ? { ...sold, replacing: holding.industry } : sold;
}

function sell(state: State, holding: Holding): State {
  const holdings = state.holdings.filter((held) => held !== holding);
  return { ...state, cash: state.cash + worth(state, holding), holdings };
}

function nextRound(state: State): State {
  const round = state.round + 1;
  const next = { ...state, round, replacing: undefined, ...market(state.seed, round, state) };
  // No round begins after the last one, so what is held then is valued and not sold.
  if (isOver(next)) return next;
  const due = next.holdings.filter(
    (holding) => round - holding.round >= (next.rules.autoSellAfter ?? Infinity),
  );
  return due.reduce(sell, next);
}
