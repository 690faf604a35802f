import { type Bot, type Random, randomBot } from "misplay";

import { parse } from "./adapter.js";
import type { State } from "./game.js";

/** Everything but the seed, which would tell the prices to come. */
export type Sight = Omit<State, "seed">;

export function sight({ rules, round, cash, holdings, replacing, prices, board }: State): Sight {
  return { rules, round, cash, holdings, replacing, prices, board };
}

/** Buys any of the wanted stocks for the amount that `extreme` picks, or skips. */
function buy(
  plays: readonly string[],
  dice: Random,
  extreme: (...amounts: number[]) => number,
  isWanted: (ticker: string) => boolean = () => true,
): string {
  const buys = plays.flatMap((play) => {
    const action = parse(play);
    return action?.type === "buy" && isWanted(action.ticker) ? [{ play, amount: action.amount }] : [];
  });
  // Where the rules forbid a skip, a bot must go against its habit.
  if (buys.length === 0) return plays.includes("skip") ? "skip" : randomBot.choose(undefined, plays, dice);
  const amount = extreme(...buys.map((it) => it.amount));
  const best = buys.filter((it) => it.amount === amount).map((it) => it.play);
  return randomBot.choose(undefined, best, dice);
}

export const BOTS: readonly Bot<Sight>[] = [
  { ...randomBot, name: "Random" },
  {
    name: "Big spender",
    summary: "Buys for the largest allowed amount, and never sells",
    choose: (_sight, plays, dice) => buy(plays, dice, Math.max),
  },
  {
    name: "Penny pincher",
    summary: "Buys for the smallest allowed amount, and never sells",
    choose: (_sight, plays, dice) => buy(plays, dice, Math.min),
  },
  {
    name: "Loyalist",
    summary: "Buys only in the industry of its oldest stock, for the largest amount",
    choose({ holdings: [oldest], board }, plays, dice) {
      const loyal = board.filter(({ industry }) => !oldest || industry === oldest.industry);
      return buy(plays, dice, Math.max, (ticker) => loyal.some((stock) => stock.ticker === ticker));
    },
  },
  {
    name: "Churner",
    summary: "Sells all that it may, and then buys for the largest amount",
    choose: (_sight, plays, dice) =>
      plays.find((play) => play.startsWith("sell ")) ?? buy(plays, dice, Math.max),
  },
];
