/**
 * A copy of the view without these paths, for what is in flux in the middle of a choice.
 * A path has dots between keys and indices, and `*` stands for all: `players.*.hand`. It must end at a key.
 */
export function without(view: object, ...paths: string[]): object {
  return paths.reduce((rest, path) => drop(rest, path.split("."), path) as object, view);
}

function drop(value: unknown, [key, ...deeper]: string[], path: string): unknown {
  const isTable = typeof value === "object" && value !== null;
  if (
    !isTable ||
    (key !== "*" && !Object.hasOwn(value, key ?? "")) ||
    (Array.isArray(value) && !deeper.length)
  ) {
    throw new RangeError(`the view has no key at \`${path}\``);
  }
  const entries = Object.entries(value).flatMap(([name, part]): [string, unknown][] => {
    if (key !== "*" && key !== name) return [[name, part]];
    return deeper.length ? [[name, drop(part, deeper, path)]] : [];
  });
  return Array.isArray(value) ? entries.map(([, part]) => part) : Object.fromEntries(entries);
}
