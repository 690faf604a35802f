import { type Adapter, Refused } from "./adapter.js";
import { Random } from "./chance.js";
import { firstState, isOver, stateAfter } from "./steps.js";
import { mended } from "./values.js";

/** One variant of the game. */
export interface RuleSet<Setup> {
  name: string;
  summary?: string;
  /** 1 by default. */
  players?: number;
  /** What `start` is given for the game with this seed. */
  setup: (seed: number) => Setup;
}

/** A function from what a player sees and the legal plays to a play. */
export interface Bot<Sight> {
  name: string;
  summary?: string;
  /** `plays` is never empty. Take all randomness from `dice`, which is this bot's own. */
  choose: (sight: Sight, plays: readonly string[], dice: Random) => string;
}

/** A number that each player has at the end of each game. */
export interface Counter<State> {
  /** Its name in JSON and CSV, such as `idle_cash`. */
  key: string;
  summary?: string;
  /** Whether it runs from 0 to 1, and is shown as a percentage. */
  share?: boolean;
  /** What a play adds: a number for the player who made it, or a list with one for each seat. */
  add?: (before: State, play: string, after: State) => number | readonly number[];
  /** The value at the end, given the sum of `add`. With `undefined`, this game is left out of its statistics. */
  final?: (state: State, seat: number, sum: number) => number | undefined;
}

/** What `misplay lab` needs beyond an adapter. */
export interface Lab<State, Setup, Sight> {
  ruleSets: readonly RuleSet<Setup>[];
  bots: readonly Bot<Sight>[];
  counters?: readonly Counter<State>[];
  /** What a player may know. It is all that a bot is shown of the state, `search` included. */
  sight: (state: State, seat: number) => Sight;
  /** Who must play next. Required once a rule set has more than one player. */
  toAct?: (state: State) => number;
  /**
   * The seats that won a game that is over. Where there are several, each has a tie.
   * By default they are the view's `winners`. With neither, wins are unknown.
   */
  winners?: (state: State) => Iterable<number>;
}

/** The bot to which every legal play is as good as any other. */
export const randomBot: Bot<unknown> = {
  name: "random",
  summary: "Makes any legal play",
  choose: (_sight, plays, dice) => plays[dice.below(plays.length)] as string,
};

/** The adapter, with the handshake and the request that `misplay lab --engine` uses. */
export function withLab<State, Setup, Sight>(
  adapter: Adapter<State, Setup>,
  lab: Lab<NoInfer<State>, NoInfer<Setup>, Sight>,
): Adapter<State, Setup> {
  if (!adapter.plays) throw new TypeError("the lab needs an adapter with `plays`");
  if (!lab.toAct && lab.ruleSets.some(({ players = 1 }) => players > 1))
    throw new TypeError("a lab with several players needs `toAct`");
  const offer = {
    rule_sets: lab.ruleSets.map(({ name, summary, players = 1 }) => ({ name, summary, players })),
    bots: lab.bots.map(({ name, summary }) => ({ name, summary })),
    counters: lab.counters?.map(({ key, summary, share }) => ({ key, summary, share, optional: true })),
    open_seats: true,
  };
  return {
    ...adapter,
    handshake: { ...adapter.handshake, lab: offer },
    ops: { ...adapter.ops, simulate: (request) => simulate(adapter, lab, request as unknown as Deal) },
  };
}

interface Deal {
  rule_set: string;
  seed: number;
  seats: { bot: string | null; seed: number }[];
  max_plays: number;
  record?: boolean;
  offers?: boolean;
  setup?: unknown;
  given?: string[];
  onward?: number;
  watcher?: number;
}

async function simulate<State, Setup, Sight>(
  adapter: Adapter<State, Setup>,
  lab: Lab<State, Setup, Sight>,
  deal: Deal,
): Promise<object> {
  // A game that comes with its setup is one that `search` imagines, and nothing of it is counted.
  const counters = "setup" in deal ? [] : (lab.counters ?? []);
  const seats = deal.seats.map(({ bot, seed }) => ({
    bot: bot === null ? undefined : named(lab.bots, bot),
    dice: new Random(seed),
    sums: new Map<string, number>(),
  }));
  const seated = (seat: number): (typeof seats)[number] => seats[seat] ?? fail(`there is no seat ${seat}`);
  const ruleSet = named(lab.ruleSets, deal.rule_set);
  const setup = () => ("setup" in deal ? (structuredClone(deal.setup) as Setup) : ruleSet.setup(deal.seed));
  const given = (deal.given ?? []).values();
  const onward = deal.onward === undefined ? undefined : new Random(deal.onward);
  const made: string[] = [];
  const offers: { seat: number; plays: string[] }[] = [];
  const record = {
    // A setup of its own, since the game may change the one that it starts from.
    ...(deal.record && { setup: structuredClone(setup()), plays: made }),
    ...(deal.offers && { plays: made, offers }),
  };
  let state: State = await firstState(adapter, setup());
  let over: boolean;
  for (;;) {
    const plays = [...(adapter.plays?.(state) ?? [])];
    over = isOver(adapter, state, plays) ?? false;
    if (over || plays.length === 0 || made.length >= deal.max_plays) break;

    const seat = lab.toAct?.(state) ?? 0;
    const { bot, dice } = seated(seat);
    if (deal.offers) offers.push({ seat, plays: [...plays] });
    const play: unknown = bot
      ? bot.choose(lab.sight(state, seat), plays, dice)
      : (given.next().value ?? (onward && plays[onward.below(plays.length)]));
    if (!bot && play === undefined) {
      const stopped = { waiting: { seat, plays }, ...record };
      if (deal.watcher === undefined) return stopped;
      return { ...stopped, sight: lab.sight(state, deal.watcher), position: adapter.position?.(state) };
    }
    const before = state;
    try {
      if (typeof play !== "string") throw new Refused("a play is a string");
      state = await advance(adapter, before, play, plays);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      const illegal = { seat, play: mended(String(play)), why: mended(error.message) };
      return { counters: [], illegal, ...record };
    }
    made.push(play);
    for (const { key, add } of counters) {
      const added = add?.(before, play, state) ?? [];
      for (const [to, amount] of typeof added === "number" ? [[seat, added] as const] : added.entries()) {
        const { sums } = seated(to);
        sums.set(key, (sums.get(key) ?? 0) + amount);
      }
    }
  }
  const totals = seats.map(({ sums }, seat) =>
    counters.map(({ key, final }) => {
      const sum = sums.get(key) ?? 0;
      return [key, final ? final(state, seat, sum) : sum] as const;
    }),
  );
  const inView = () => (adapter.view(state) as { winners?: unknown } | null)?.winners;
  const winners = lab.winners ? [...(over ? lab.winners(state) : [])] : inView();
  return { counters: totals.map((entries) => Object.fromEntries(entries)), winners, stuck: !over, ...record };
}

async function advance<State, Setup>(
  adapter: Adapter<State, Setup>,
  state: State,
  play: string,
  plays: readonly string[],
): Promise<State> {
  if (adapter.refusesIllegal === false && !plays.includes(play)) throw new Refused("it is not a listed play");
  return stateAfter(state, await adapter.play(state, play), adapter.pure);
}

function named<Entry extends { name: string }>(entries: readonly Entry[], name: string): Entry {
  return entries.find((entry) => entry.name === name) ?? fail(`the lab has nothing called \`${name}\``);
}

function fail(message: string): never {
  throw new RangeError(message);
}
