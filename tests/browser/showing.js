// An endless game whose view is the first argument, letter for letter.
// A second argument names a file to make once the search is well under way. $CAN lists the requests that it claims.

import { writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const [view, signal] = process.argv.slice(2);
const can = process.env.CAN?.split(",") ?? [];
let starts = 0;

for await (const line of createInterface(process.stdin)) {
  const { op } = JSON.parse(line);
  if (op === "start" && ++starts === 5 && signal) writeFileSync(signal, "");
  const hello = { protocol: 1, game: "showing", refuses_illegal: false, any_order: ["bag", "hands.*"], can };
  console.log(op === "hello" ? JSON.stringify(hello) : `{"view":${view},"plays":["wait"]}`);
}
