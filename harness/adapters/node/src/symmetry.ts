/** What a state of one game says of the same state under a symmetry. */
import { type Symmetry, Unmodelled, Unsupported, Unusable } from "./adapter.js";
import { detached } from "./copies.js";
import { formOf, withItsType } from "./own-plays.js";
import type { AnyAdapter } from "./session.js";
import { traceOf } from "./trace.js";
import { Walk, mended } from "./values.js";

export type AnySymmetry = Symmetry<unknown, unknown, unknown>;
/** What led to a state. Copy it beforehand, since the game may change it. */
export type Origin = { setup: unknown } | { play: unknown };

const PARTS = ["setup", "play", "view"] as const;

export function symmetryNames({ symmetries }: AnyAdapter): string[] {
  if (!Array.isArray(symmetries ?? [])) throw new Unusable("`symmetries` must be an array");
  return (symmetries ?? []).map((symmetry, index) => {
    const given = PARTS.map((part) => (Object(symmetry) as AnySymmetry)[part]).filter((it) => it !== undefined);
    if (given.length === 0 || given.some((it) => typeof it !== "function"))
      throw new Unusable("a symmetry must have some of the functions `setup`, `play` and `view`");
    // A misspelt function would count as the identity, and the game would be blamed.
    const unknown = Object.keys(symmetry).find((key) => !["name", ...PARTS].includes(key));
    if (unknown) throw new Unusable(`a symmetry has no \`${unknown}\`; it has: name, ${PARTS.join(", ")}`);
    return symmetry.name || String(index + 1);
  });
}

/** `undefined` where the symmetry does not apply. */
export async function image(
  symmetry: AnySymmetry,
  origin: Origin,
  view: unknown,
  plays: readonly unknown[] = [],
): Promise<object | undefined> {
  const map = async (part: (typeof PARTS)[number], value: unknown): Promise<unknown> => {
    const mapped = symmetry[part] ? await symmetry[part](detached(value)) : value;
    // Written here too, so that what JSON cannot hold is the symmetry's error.
    if (new Walk(part, "exact").write(mapped) === undefined) throw new TypeError(`\`${part}\` returned nothing`);
    return part === "play" ? formOf(withItsType(mapped)) : mapped;
  };
  try {
    const led = "setup" in origin ? { setup: await map("setup", origin.setup) } : { play: await map("play", origin.play) };
    return { ...led, view: await map("view", view), plays: await Promise.all(plays.map((play) => map("play", play))) };
  } catch (error) {
    return error instanceof Unmodelled || error instanceof Unsupported ? undefined : { error: mended(traceOf(error)) };
  }
}
