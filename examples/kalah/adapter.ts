/** Serves the engine to misplay. `--fault NAME` switches a planted fault on. */
import { parseArgs } from "node:util";

import { Random, Refused, Unsupported, serve } from "misplay";

import { FAULTS, Kalah } from "./engine.js";

interface Setup {
  pits?: number[][];
  stores?: number[];
  turn?: number;
}

const { values } = parseArgs({ options: { fault: { type: "string" } } });
const fault = FAULTS.find((name) => name === values.fault);
if (fault !== values.fault) throw new Error(`the faults are: ${FAULTS.join(", ")}`);

const PITS = [0, 1, 2, 3, 4, 5];
const OPENING = [0, 1].map(() => PITS.map(() => 4));
/** The model sows one seed at a time, so it takes no more. */
const MOST_SEEDS = 1000;

const isList = (value: unknown, length: number): boolean => Array.isArray(value) && value.length === length;
const countSeeds = (game: Kalah): number => [...game.pits.flat(), ...game.stores].reduce((a, b) => a + b);
const position = ({ pits, stores, turn }: Kalah): Setup => ({ pits, stores, turn });

await serve({
  game: "kalah",
  name: "the Kalah engine",
  start({ pits = OPENING, stores = [0, 0], turn = 0 }: Setup) {
    if (!isList(pits, 2) || !pits.every((row) => isList(row, 6)) || !isList(stores, 2) || ![0, 1].includes(turn))
      throw new Unsupported("there are two seats, each with six pits and a store");
    const holes = [...pits.flat(), ...stores];
    if (!holes.every((seeds) => Number.isInteger(seeds) && seeds >= 0) || holes.reduce((a, b) => a + b) > MOST_SEEDS)
      throw new Unsupported(`each hole has a number of seeds, and there are at most ${MOST_SEEDS} in all`);
    const game = new Kalah(pits, stores, turn, fault);
    return { game, seeds: countSeeds(game) };
  },
  play({ game }, text) {
    const words = /^(\d) sow (\d)$/.exec(text);
    if (!words) throw new Refused("a play is `SEAT sow PIT`");
    const [seat, pit] = [Number(words[1]), Number(words[2]) - 1];
    // The engine's own validator decides, so that misplay tests it.
    if (!game.canSow(seat, pit)) throw new Refused("that pit cannot be sown now");
    game.sow(pit);
  },
  view: ({ game }) => position(game),

  // The rest lets the engine run with no model.
  plays: ({ game }) =>
    PITS.filter((pit) => game.canSow(game.turn, pit)).map((pit) => `${game.turn} sow ${pit + 1}`),
  allPlays: true,
  illegal: ({ game }) => PITS.map((pit) => `${1 - game.turn} sow ${pit + 1}`),
  over: ({ game }) => game.isOver,
  broken: ({ game, seeds }) =>
    countSeeds(game) === seeds
      ? []
      : [{ name: "no seed is made or lost", detail: `${seeds} seeds became ${countSeeds(game)}` }],
  position: ({ game }) => position(game),
  invent: true,
  generate(seed) {
    const random = new Random(seed);
    return { pits: OPENING.map((row) => row.map(() => random.below(16))), turn: random.below(2) };
  },
});
