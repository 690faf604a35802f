import { Random } from "misplay";

/** Invented companies, by industry. */
export const INDUSTRIES: Readonly<Record<string, readonly string[]>> = {
  airships: ["AERIQ", "BLIMZ", "CIRRQ", "DRIFZ"],
  clockwork: ["ESCAQ", "FUSEZ", "GEARQ", "HOROZ"],
  kelp: ["INLEQ", "JETTZ", "KELPQ", "LAGOZ"],
  lanterns: ["MOTHQ", "NEONZ", "OILYQ", "PRISZ"],
  quarries: ["QUARQ", "RUBBZ", "SLATQ", "TUFFZ"],
  teahouses: ["URNSQ", "VERBZ", "WHISQ", "YERBZ"],
};

export interface Stock {
  ticker: string;
  industry: string;
}

/** One round's market. It depends on the seed and the round, and on no play. */
export interface Market {
  /** In cents, by ticker. */
  prices: Readonly<Record<string, number>>;
  /** What is on offer: one stock of each industry. */
  board: readonly Stock[];
}

/** A price starts from $20 to $200, and then moves by −9% to +10% a round. */
export function market(seed: number, round: number, last?: Market): Market {
  const random = new Random((BigInt(seed) << 16n) + BigInt(round));
  const prices: Record<string, number> = {};
  const board: Stock[] = [];
  for (const [industry, tickers] of Object.entries(INDUSTRIES)) {
    const offered = random.below(tickers.length);
    for (const [index, ticker] of tickers.entries()) {
      const price = last?.prices[ticker];
      prices[ticker] =
        price === undefined
          ? 2_000 + random.below(18_001)
          : Math.round((price * (91 + random.below(20))) / 100);
      if (index === offered) board.push({ ticker, industry });
    }
  }
  return { prices, board };
}
