// The games that the testers race on. As a program, it prints each game's faults as JSON.
import { fileURLToPath } from "node:url";

import { Barges } from "./barges.js";
import { Duel } from "./duel.js";
import { Estates } from "./estates.js";
import { Morris } from "./morris.js";

/** @typedef {Estates | Morris | Duel | Barges} Game */

/** @type {Record<string, typeof Estates | typeof Morris | typeof Duel | typeof Barges>} */
export const GAMES = { estates: Estates, morris: Morris, duel: Duel, barges: Barges };

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const faults = Object.entries(GAMES).map(([name, rules]) => [name, Object.keys(rules.faults)]);
  console.log(JSON.stringify(Object.fromEntries(faults)));
}
