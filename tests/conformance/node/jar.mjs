// The game of the conformance suite, as ../README.md has it.
import { isDeepStrictEqual } from "node:util";

import { Refused, Unsupported, assume, serve } from "misplay";

const FAULT = process.argv[2] ?? "sound";
const PLAYS = ["take 1", "take 2", { count: 3, verb: "scoop" }];

function start({ left = 9, turn = 0, note = "" }) {
  console.log("a new jar");
  if (left < 0 || left > 30 || (turn !== 0 && turn !== 1)) throw new Unsupported("no such jar");
  return { left, turn, note };
}

function spill() {
  throw new Error("the jar broke");
}

function play(jar, play) {
  let count = 1 + PLAYS.findIndex((known) => isDeepStrictEqual(known, play));
  if (FAULT === "accepts" && count === 2 && jar.left === 1) count = 1;
  const fault = count === 2 && jar.left === 5 ? FAULT : "sound";
  if (count === 0 || count > jar.left || fault === "refuses") throw new Refused("not in the jar");
  if (fault === "crash") spill();
  if (fault === "exit") process.exit(3);
  jar.left = fault === "invariant" ? 31 : jar.left - count;
  if (fault !== "rule") jar.turn = 1 - jar.turn;
}

const view = ({ left, turn, note }) => ({
  left,
  turn,
  note,
  empty: left === 0,
  winner: left === 0 ? 1 - turn : null,
  weight: left + 0.1,
  serial: 9007199254740993n + BigInt(left) + BigInt(FAULT === "view" && left === 4),
  label: 'crème 糖 🍬 "q" \\ \n\t\u0001',
  shelf: { rows: [[left, -1], []], lid: {} },
});

function takePassesTheTurn(before, play) {
  assume(typeof play === "string");
  return { turn: 1 - before.turn };
}

await serve({
  game: "jar",
  start,
  play,
  view,
  picture: ({ left }) => `(${"o".repeat(left)})\n糖`,
  plays: ({ left }) => PLAYS.slice(0, FAULT === "plays" && left === 4 ? 2 : left),
  illegal: ({ left }) => PLAYS.slice(left),
  allPlays: true,
  over: ({ left }) => left === 0 && FAULT !== "over",
  broken: ({ left }) => (left > 30 ? ["the jar holds at most 30"] : []),
  position: (jar) => ({ ...jar }),
  rules: { "a take passes the turn": takePassesTheTurn },
  generate: (seed) => ({ left: 8 + (seed % 13), turn: seed % 2, note: "née" }),
});
