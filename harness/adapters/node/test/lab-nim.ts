// The same game, bots and counters as the Python library's `tests/lab_nim.py`.
import { type Adapter, randomBot, serve, withLab } from "../src/index.js";

interface Heap {
  sticks: number;
  turn: number;
}

const adapter: Adapter<Heap, { sticks: number }> = {
  game: "nim",
  start: ({ sticks }) => ({ sticks, turn: 0 }),
  play: ({ sticks, turn }, play) => ({ sticks: sticks - Number(play.at(-1)), turn: 1 - turn }),
  view: (heap) => heap,
  plays: ({ sticks }) => [1, 2].filter((count) => count <= sticks).map((count) => `take ${count}`),
  over: ({ sticks }) => sticks === 0,
  refusesIllegal: false,
};

await serve(
  withLab(adapter, {
    ruleSets: [
      { name: "ten", players: 2, setup: () => ({ sticks: 10 }) },
      { name: "in debt", players: 2, setup: () => ({ sticks: -1 }) },
    ],
    sight: ({ sticks }) => sticks,
    bots: [
      { name: "expert", choose: (sticks) => `take ${sticks % 3 || 1}` },
      { name: "timid", choose: () => "take 1" },
      { name: "greedy", choose: () => "take 3" },
      { name: "broken", choose: () => "take 1".repeat(-1) },
      randomBot,
    ],
    counters: [
      { key: "taken", add: (before, _play, after) => before.sticks - after.sticks },
      { key: "plays_seen", add: () => [1, 1] },
      { key: "won_from_seat", final: ({ turn }, seat) => (turn === seat ? undefined : seat) },
    ],
    toAct: ({ turn }) => turn,
    winners: ({ turn }) => [1 - turn],
  }),
);
