/** A play that is not text comes back as JSON. The engine gets the value that it listed. */
import { inspect, isDeepStrictEqual } from "node:util";

import { Refused, Unusable } from "./adapter.js";
import { plainJson } from "./plain.js";
import { parseExactly } from "./read.js";
import { Walk } from "./values.js";

/** For one game. */
export class OwnPlays {
  #listed: readonly unknown[] = [];
  #hasInstances = false;

  note(listed: readonly unknown[]): void {
    this.#listed = listed;
    this.#hasInstances ||= listed.some(isAnInstance);
  }

  /** Whether there are plays, and all are text. */
  static areText(plays: readonly unknown[] | undefined): boolean {
    return plays !== undefined && plays.length > 0 && plays.every((play) => typeof play === "string");
  }

  /** Call it after `note`. */
  written(plays: unknown[] | undefined): unknown[] | undefined {
    return this.#hasInstances ? plays?.map(withItsType) : plays;
  }

  /** Throws `Refused` for a play that is not listed, and that cannot be built from its JSON. */
  find(play: unknown): unknown {
    if (typeof play === "string") return play;
    const written = this.#listed.map(withItsType);
    const json = plainJson(written) ?? new Walk("plays", "protocol", false).write(written) ?? "[]";
    const forms = parseExactly(json) as unknown[];
    const [own, ...others] = this.#listed.filter((_, index) => isDeepStrictEqual(forms[index], play));
    const other = others.find((it) => !isDeepStrictEqual(it, own));
    if (other !== undefined) throw new Unusable(`the plays ${inspect(own)} and ${inspect(other)} are the same as JSON`);
    if (own === undefined && this.#hasInstances) throw new Refused("it is not among the listed plays");
    return own ?? play;
  }
}

/** Often each kind of move is a class, and only its name tells two apart. */
function withItsType(play: unknown): unknown {
  if (!isAnInstance(play) || "toJSON" in play || Symbol.iterator in play) return play;
  return { type: play.constructor.name, ...play };
}

function isAnInstance(play: unknown): play is object {
  if (typeof play !== "object" || play === null || Array.isArray(play)) return false;
  return ![Object.prototype, null].includes(Object.getPrototypeOf(play) as object | null);
}
