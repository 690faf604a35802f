// A game that the viewer knows nothing about, with markup in every name. With `--faulty` it goes wrong at height 2.

import { createInterface } from "node:readline";

const [markup, faulty] = process.argv.slice(2);
let height = 0;

function position() {
  const isWrong = faulty !== undefined && height === 2;
  const floors = [{ rooms: isWrong ? ["b", "a", markup] : ["a", "b", markup], lit: true }];
  const lifts = isWrong ? [{ at: 0 }, { at: 7 }] : [{ at: 0 }];
  return {
    view: { height, [markup]: markup, bag: isWrong ? [3, 1] : [1, 2], floors, lifts },
    plays: height < 2 ? [`build ${markup}`] : [],
    over: height === 2,
    reached: height > 0 ? [markup] : [],
    inspect: { crane: `at ${height}` },
  };
}

for await (const line of createInterface(process.stdin)) {
  const { op } = JSON.parse(line);
  height = op === "play" ? height + 1 : 0;
  const hello = { protocol: 1, game: markup, goals: [markup, "roof"], any_order: ["bag"], refuses_illegal: false };
  console.log(JSON.stringify(op === "hello" ? hello : position()));
}
