/** A play that is not text comes back as JSON. The engine gets the value that it listed, or one made like it. */
import { inspect, isDeepStrictEqual } from "node:util";

import { Refused, Unusable } from "./adapter.js";
import { plainJson } from "./plain.js";
import { parseExactly } from "./read.js";
import { Walk } from "./values.js";

type Table = Record<string, unknown>;
type Class = new (...args: unknown[]) => object;

/** For one game. */
export class OwnPlays {
  #listed: readonly unknown[] = [];
  /** The first play of each class. Those of earlier games would make a case depend on its process. */
  readonly #samples = new Map<unknown, object>();

  note(listed: readonly unknown[]): void {
    this.#listed = listed;
    for (const play of listed)
      if (isAnInstance(play) && !this.#samples.has(play.constructor)) this.#samples.set(play.constructor, play);
  }

  /** Whether there are plays, and all are text. */
  static areText(plays: readonly unknown[] | undefined): boolean {
    return plays !== undefined && plays.length > 0 && plays.every((play) => typeof play === "string");
  }

  /** Call it after `note`. */
  written(plays: unknown[] | undefined): unknown[] | undefined {
    return this.#samples.size > 0 ? plays?.map(withItsType) : plays;
  }

  /** Throws `Refused` for a play that is not listed, and that needs an instance which cannot be built. */
  find(play: unknown): unknown {
    if (typeof play === "string") return play;
    const forms = formOf(this.#listed.map(withItsType)) as unknown[];
    const [own, ...others] = this.#listed.filter((_, index) => isDeepStrictEqual(forms[index], play));
    const other = others.find((it) => !isDeepStrictEqual(it, own));
    if (other !== undefined)
      throw new Unusable(`the plays ${inspect(own)} and ${inspect(other)} are the same as JSON; make them differ`);
    return own === undefined ? this.#build(play) : own;
  }

  #build(play: unknown): unknown {
    const instances = [...this.#listed, ...this.#samples.values()].filter(isAnInstance);
    let needsAClass = instances.length > 0;
    for (const sample of [...instances, ...this.#listed.filter((it) => !isAnInstance(it))]) {
      try {
        const built = like(sample, play);
        if (isDeepStrictEqual(formOf(withItsType(built)), play)) return built;
      } catch (error) {
        // Any other error says only that it has another shape than this sample.
        needsAClass ||= error instanceof Refused;
      }
    }
    if (needsAClass) throw new Refused("it is not listed, and no listed class can be built from it");
    return play;
  }
}

/** A value with the sample's classes and the JSON's data. It may throw, or miss, so check what it returns. */
function like(sample: unknown, json: unknown): unknown {
  if (isDeepStrictEqual(formOf(sample), json)) return sample;
  if (typeof sample === "bigint") return BigInt(json as number);
  if (typeof sample !== "object" || sample === null) return json;
  if (Array.isArray(sample) || sample instanceof Set) {
    const items: unknown[] = [...(sample as Iterable<unknown>)];
    const list = (json as unknown[]).map((item, index) => like(items[index] ?? items[0], item));
    return sample instanceof Set ? new Set(list) : list;
  }
  const fields = Object.entries(sample).map(([key, part]) => [key, like(part, (json as Table)[key])] as const);
  return isAnInstance(sample) ? construct(sample, Object.fromEntries(fields)) : Object.fromEntries(fields);
}

const WAYS_TO_CALL: ((fields: Table) => unknown[])[] = [
  (fields) => Object.entries(fields).flatMap(([key, part]) => (key === "type" ? [] : [part])),
  (fields) => Object.values(fields),
  (fields) => [fields],
];

/** Only its constructor makes an instance that the engine could meet. The sample shows how that is called. */
function construct(sample: object, fields: Table): object {
  const Its = sample.constructor as Class;
  const attempt = (args: unknown[]): object | undefined => {
    try {
      return new Its(...args);
    } catch {
      return undefined;
    }
  };
  const args = WAYS_TO_CALL.find((way) => isDeepStrictEqual(attempt(way({ ...sample })), sample))?.(fields);
  // A further argument would go to a private field, which no JSON can fill.
  const built = args && args.length >= Its.length ? attempt(args) : undefined;
  if (!built) throw new Refused(`no ${Its.name} can be built from it`);
  return built;
}

export function formOf(value: unknown): unknown {
  return parseExactly(plainJson(value) ?? new Walk("plays", "protocol").write(value) ?? "null");
}

/** Often each kind of move is a class, and only its name tells two apart. */
export function withItsType(play: unknown): unknown {
  if (!isAnInstance(play) || "toJSON" in play || Symbol.iterator in play) return play;
  return { type: play.constructor.name, ...play };
}

function isAnInstance(play: unknown): play is object {
  if (typeof play !== "object" || play === null || Array.isArray(play)) return false;
  return ![Object.prototype, null].includes(Object.getPrototypeOf(play) as object | null);
}
