/** The reply to `sources`, by which `misplay diff` makes sure that each side runs its own revision's code. */
import { createRequire } from "node:module";

import { fileOf } from "./cover/origins.js";

export async function loadedFiles(): Promise<string[]> {
  // The cache has the JSON files too.
  const names = Object.keys(createRequire(process.execPath).cache);
  const session = new (await import("node:inspector")).Session();
  session.connect();
  // A debugger that is switched on is told of every script so far, at once.
  session.on("Debugger.scriptParsed", ({ params }) => names.push(params.url));
  session.post("Debugger.enable");
  session.disconnect();
  return [...new Set(names.flatMap((name) => fileOf(name) ?? []))].sort();
}
