import { plainJson } from "./plain.js";
import { type Manner, Walk } from "./values.js";

const MANNERS: Partial<Record<string, Manner>> = {
  ...{ view: "exact", position: "exact", applied: "exact", image: "exact" },
  ...{ knows: "sorted", shown: "sorted", drew: "sorted" },
  ...{ refused: "prose", broken: "prose", inspect: "prose" },
};

/** Writes replies, and names each Set of a view once in a game. Both ways to write may throw `Unusable`. */
export class Writer {
  readonly #named = new Set<string>();

  newGame(): void {
    this.#named.clear();
  }

  /** Each key of a state is the name of the callback that it came from. */
  state(state: Record<string, unknown>): string {
    let json = "";
    for (const key in state) {
      if (state[key] === undefined) continue;
      const manner = MANNERS[key] ?? "protocol";
      const plain = manner === "sorted" ? undefined : plainJson(state[key]);
      json += `${json && ","}"${key}":${plain ?? this.#walk(key, manner, state[key])}`;
    }
    return `{${json}}`;
  }

  reply(callback: string, reply: unknown): string {
    const holdsSetups = callback === "generate" || callback === "simpler";
    return new Walk(callback, holdsSetups ? "exact" : "protocol").write(reply) ?? "null";
  }

  /** After a view come the Sets that are new in it. */
  #walk(key: string, manner: Manner, value: unknown): string {
    const walk = new Walk(key === "all_plays" ? "allPlays" : key, manner);
    const json = walk.write(value) ?? "null";
    return key === "view" && walk.sets.length > 0 ? json + this.#name(walk.sets) : json;
  }

  #name(sets: string[]): string {
    const fresh = [...new Set(sets)].filter((path) => !this.#named.has(path));
    for (const path of fresh) this.#named.add(path);
    return fresh.length > 0 ? `,"sets":[${fresh.join()}]` : "";
  }
}
