/** Lets a model take each outcome of chance from the engine. */
import { Impossible, Unusable } from "./adapter.js";
import type { Draw } from "./draws.js";
import { parseExactly } from "./read.js";
import { Walk } from "./values.js";

export interface Follow {
  /** The item that the engine picked next under this label. Throws `Impossible`. */
  pick: <Item>(label: string, among: Iterable<Item>) => Item;
  /** The items in the order of the engine's next shuffle under this label. Throws `Impossible`. */
  shuffle: <Item>(label: string, items: Iterable<Item>) => Item[];
  /** The engine's view after this request. */
  view: () => unknown;
}

/** For a model with `followsChance`, anywhere inside its `start` and `play`. */
export const follow: Follow = {
  pick<Item>(label: string, among: Iterable<Item>): Item {
    const outcome = useDraw(label, [...among], false);
    if (outcome.length === 0) throw new RangeError(`there is nothing to pick \`${label}\` from`);
    return outcome[0] as Item;
  },
  shuffle: (label, items) => useDraw(label, [...items], true),
  view: () => engine("view").view,
};

/** What the engine did in one request. */
export interface Told {
  view?: unknown;
  drew?: Draw[] | null;
}

let current: { view: unknown; unused: Draw[] } | undefined;

export async function following<Result>(told: Told, run: () => Promise<Result>): Promise<Result> {
  current = { view: told.view, unused: [...(told.drew ?? [])] };
  try {
    return await run();
  } finally {
    current = undefined;
  }
}

function engine(method: string): NonNullable<typeof current> {
  if (current) return current;
  throw new Unusable(
    `\`follow.${method}\` has no engine to follow: it works only during \`start\` and \`play\`, ` +
      "in an adapter that sets `followsChance` and runs as the model",
  );
}

/** Uses up a draw, and returns those of `items` that its outcome names. */
function useDraw<Item>(label: string, items: Item[], shuffle: boolean): Item[] {
  const method = shuffle ? "shuffle" : "pick";
  const { unused } = engine(method);
  const walk = new Walk(`follow.${method}`, "drawn", "was given");
  const ours = items.map((item) => form(parseExactly(walk.write(item) ?? "null")));
  const at = unused.findIndex((draw) => draw.label === label);
  const draw = unused[at];
  const theirs = draw?.among.map(form) ?? [];
  if (new Set(ours).size <= 1) {
    // With no choice the engine may have recorded nothing, so its next draw may be a later one.
    if (draw && theirs[0] === ours[0] && new Set(theirs).size <= 1) {
      unused.splice(at, 1);
      outcomeOf(draw, theirs);
    }
    return items;
  }
  if (!draw) {
    const others = [...new Set(unused.map((other) => `\`${other.label}\``))].join(", ");
    throw new Impossible(
      `the model draws \`${label}\`, and the engine did not${others && ` (its unused draws: ${others})`}`,
    );
  }
  unused.splice(at, 1);
  const kind = draw.shuffle ? "shuffle" : "pick";
  if (kind !== method) throw new Impossible(`\`${label}\` is a ${kind} in the engine, and a ${method} in the model`);
  compare(label, theirs, ours, shuffle);
  const places = placesOf(ours);
  return outcomeOf(draw, theirs).map((it) => items[places.get(it)?.shift() ?? 0] as Item);
}

function compare(label: string, theirs: string[], ours: string[], shuffle: boolean): void {
  const [inEngine, inModel] = [placesOf(theirs), placesOf(ours)];
  const counts = [...new Set([...theirs, ...ours])].map(
    (item) => [item, inEngine.get(item)?.length ?? 0, inModel.get(item)?.length ?? 0] as const,
  );
  for (const [item, engine, model] of counts) {
    if (engine !== model && (shuffle || engine === 0 || model === 0))
      throw new Impossible(
        `the engine drew \`${label}\` among other items than the model: ` +
          `it has ${engine} of ${item}, and the model ${model}`,
      );
  }
  for (const [item, engine, model] of counts) {
    if (engine * ours.length !== model * theirs.length)
      throw new Impossible(
        `the engine drew \`${label}\` at other odds than the model: ` +
          `${item} is ${engine} in ${theirs.length}, and not ${model} in ${ours.length}`,
      );
  }
}

function outcomeOf({ label, outcome, shuffle }: Draw, among: string[]): string[] {
  if (!shuffle) {
    const item = form(outcome);
    if (among.includes(item)) return [item];
    throw new Impossible(`the engine drew ${item} for \`${label}\`, which is not among its items`);
  }
  const order = Array.isArray(outcome) ? outcome.map(form) : undefined;
  if (order?.toSorted().join() === among.toSorted().join()) return order;
  throw new Impossible(`the engine's shuffle of \`${label}\` is not an order of its items`);
}

function placesOf(forms: string[]): Map<string, number[]> {
  const places = new Map<string, number[]>();
  for (const [place, item] of forms.entries()) if (!places.get(item)?.push(place)) places.set(item, [place]);
  return places;
}

/** Text that is the same for equal JSON values, whatever the order of their keys or the type of their numbers. */
function form(plain: unknown): string {
  if (Array.isArray(plain)) return `[${plain.map(form).join(", ")}]`;
  if (typeof plain === "object" && plain !== null) {
    const entries = Object.entries(plain).map(([key, part]) => `${form(key)}: ${form(part)}`);
    return `{${entries.sort().join(", ")}}`;
  }
  if (typeof plain === "bigint" || Number.isInteger(plain)) return String(BigInt(plain as bigint | number));
  return JSON.stringify(plain ?? null);
}
