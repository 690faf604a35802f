/** A rule set. The reducer reads these keys, and never the name. */
export interface Rules {
  name: string;
  summary: string;
  rounds: number;
  /** The dollars that one buy may spend, ascending. */
  amounts: readonly number[];
  /** With `swap`, a sale must be replaced from the same industry, and that uses the round's buy. */
  selling: "never" | "swap" | "free";
  maySkip: boolean;
  onePerIndustry?: boolean;
  mostHoldings?: number;
  /** A stock is sold when a round begins this many rounds after the one in which it was bought. */
  autoSellAfter?: number;
}

export const STARTING_CASH = 10_000;

const usual = { rounds: 8, amounts: [500, 1_000, 2_000], selling: "never", maySkip: true } as const;

export const RULE_SETS: readonly Rules[] = [
  {
    ...usual,
    name: "Classic Draft",
    summary: "8 rounds, one stock an industry, no selling",
    onePerIndustry: true,
  },
  {
    ...usual,
    name: "Sector Swap",
    summary: "8 rounds, one stock an industry; a sale is replaced from its industry, as the round's buy",
    onePerIndustry: true,
    selling: "swap",
  },
  {
    ...usual,
    name: "Active Trader",
    summary: "10 rounds; a stock is sold automatically after 3, and in no other way",
    rounds: 10,
    autoSellAfter: 3,
  },
  { ...usual, name: "Free Market", summary: "8 rounds; sell at will", selling: "free" },
  {
    ...usual,
    name: "Short List",
    summary: "8 rounds; sell at will, and hold three stocks at most",
    selling: "free",
    mostHoldings: 3,
  },
  { ...usual, name: "No Passing", summary: "8 rounds, no selling, and a buy in every round", maySkip: false },
];
