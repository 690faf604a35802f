/** Serves a race with one kind of statement about it, sound or with a planted fault: `node stated-games.js KIND [FAULT]`. */
import assert from "node:assert/strict";

import { AnyOf, Dice, Symmetry, Unmodelled, assume, serve } from "misplay";

const [kind, fault] = process.argv.slice(2);
const over = ({ at }) => Math.max(...at) >= 20;

/** It changes its state in place, and its view is that state. */
const engine = {
  game: "race",
  generate: (seed) => ({ seed, turn: seed % 2 }),
  start: ({ seed = 0, turn = 0 }) => ({ at: [0, 0], turn, visited: new Set(), dice: new Dice(seed) }),
  plays(state) {
    const verbs = fault === "unlisted" && state.at[0] > 5 ? ["walk", "rest"] : ["walk", "roll", "rest"];
    return over(state) ? [] : verbs.map((verb) => `${state.turn} ${verb}`);
  },
  allPlays: true,
  refusesIllegal: false,
  play(state, play) {
    const { at, turn, visited, dice } = state;
    if (play.endsWith("walk")) at[turn] += fault === "stride" && turn === 1 && at[1] > 5 ? 2 : 1;
    if (play.endsWith("roll")) at[turn] += dice.pick("die", fault === "die" && at[turn] > 5 ? [2, 5] : [2, 3]);
    if (fault !== "forgets" || visited.size < 4) visited.add(at[turn]);
    state.turn = 1 - turn;
  },
  view: ({ at, turn, visited }) => ({ at, turn, visited }),
  over,
};

const rules = [
  function walksOne({ at, turn }, play) {
    assume(play.endsWith("walk"));
    at[turn] += 1;
    return { at };
  },
  async function remembers(before, _play, after) {
    assert.ok(after[fault === "typo" ? "visitde" : "visited"].has(after.at[before.turn]), "a place is missing");
  },
];

const seats = new Symmetry({
  name: "seats",
  setup: ({ seed, turn = 0 }) => ({ seed, turn: 1 - turn }),
  play: (play) => 1 - play[0] + play.slice(1),
  view: (view) => ({ ...view, at: (fault === "typo" ? view.ta : view.at).reverse(), turn: 1 - view.turn }),
});

const model = {
  game: "race",
  adopt: ({ at, turn }) => ({ at, turn }),
  play({ at, turn }, play) {
    if (play.endsWith("rest")) throw new Unmodelled();
    const steps = play.endsWith("walk") ? [1] : [2, 3];
    return new AnyOf(...steps.map((step) => ({ at: at.with(turn, at[turn] + step), turn: 1 - turn })));
  },
  view: ({ at }) => ({ at }),
  plays: (state) => (over(state) ? [] : [`${state.turn} roll`]),
};

if (kind === "model") await serve(engine, { model });
else if (kind === "pair") await serve({ ...engine, rules }, { model: engine });
else await serve({ ...engine, ...(kind === "rules" ? { rules } : { symmetries: [seats] }) });
