import { type Adapter, Unusable, checkSpelling } from "./adapter.js";
import { namedRules } from "./rules.js";
import { NO_START, detours } from "./steps.js";
import { symmetryNames } from "./symmetry.js";

const PROTOCOL = 1;
/** V8 reports on Node's own code too, which takes as long as this many plays of a small game. */
const COVER_COST = 16;
const OPTIONAL_REQUESTS = ["describe", "simpler", "classify", "picture"] as const;
const OF_WHOLE_SIDES = ["rules", "symmetries", "knows", "odds", "weights", "position", "mustEnd"] as const;

/** The reply to `hello`. */
export function handshake(adapter: Adapter<unknown, unknown, unknown>, canCover: boolean): object {
  checkSpelling(adapter);
  if (adapter.invent && !adapter.position)
    throw new Unusable("`invent` needs `position`, which gives the positions to edit");
  if (adapter.wholePosition && !adapter.position)
    throw new Unusable("`wholePosition` needs `position`, which gives the positions to start from");
  if (adapter.weights && !adapter.plays)
    throw new Unusable("`weights` needs `plays`, which lists the plays to weigh");
  if (adapter.odds && !adapter.plays) throw new Unusable("`odds` needs `plays`, which lists the outcomes");
  if (!adapter.adopt && !adapter.start) throw new Unusable(NO_START);
  const [rules, symmetries] = [filled([...namedRules(adapter).keys()]), filled(symmetryNames(adapter))];
  const stated: Partial<Record<string, unknown>> = { rules, symmetries };
  const unread = adapter.adopt && OF_WHOLE_SIDES.find((key) => (key in stated ? stated[key] : adapter[key]));
  if (unread) throw new Unusable(`a model with \`adopt\` takes no \`${unread}\`; give that to the engine's adapter`);
  const can: string[] = [...OPTIONAL_REQUESTS.filter((op) => adapter[op]), ...detours(adapter)];
  if (canCover) can.push("cover");
  return {
    protocol: PROTOCOL,
    game: adapter.game,
    name: adapter.name,
    refuses_illegal: adapter.refusesIllegal,
    supports: adapter.supports,
    generate: adapter.generate !== undefined,
    all_plays: adapter.allPlays === true,
    cases: true,
    summaries: true,
    sources: true,
    partial: adapter.partial,
    strict: adapter.strict,
    guesses_over: adapter.plays && !adapter.over ? true : undefined,
    tolerance: adapter.tolerance,
    any_order: adapter.anyOrder,
    goals: adapter.goals,
    invent: adapter.invent,
    can: filled(can),
    cover_cost: canCover ? COVER_COST : undefined,
    undo_rewinds_chance: adapter.undoRewindsChance === false ? false : undefined,
    follows_chance: adapter.followsChance ? true : undefined,
    must_end: adapter.mustEnd ? true : undefined,
    whole_position: adapter.wholePosition ? true : undefined,
    rules,
    symmetries,
    adopts: adapter.adopt ? true : undefined,
    ...adapter.handshake,
  };
}

const filled = (names: string[]): string[] | undefined => (names.length > 0 ? names : undefined);
