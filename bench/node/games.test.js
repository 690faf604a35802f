import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { Random } from "misplay";

import { GAMES } from "./games.js";
import { Differs, Pair } from "./pair.js";

/**
 * The first seed whose random game meets the fault.
 * @type {Record<string, number>}
 */
const WITNESSES = {
  "unsold-lot-skips-payday": 18,
  "mortgaged-district-doubles": 0,
  "exact-loan-is-ruin": 1,
  "opener-skips-one-seat": 5,
  "tie-ignores-lots": 7,
  "mills-protect-all": 72,
  "flyer-counts-as-blocked": 165,
  "no-block-after-taking": 7010,
  "draw-beats-mill": 149,
  "repetition-ignores-turn": 8373,
  "duel-1": 4645,
  "duel-2": 17621,
  "duel-3": 20707,
  "duel-4": 13982,
  "duel-5": 2340,
  "duel-6": 8317,
  "duel-7": 81291,
  "duel-8": 8381,
  "duel-9": 124221,
  "barges-1": 1014,
  "barges-2": 2717,
  "barges-3": 5042,
  "barges-4": 7934,
  "barges-5": 128,
  "barges-6": 12785,
  "barges-7": 13448,
  "barges-8": 2114,
  "barges-9": 1146,
};

/**
 * Plays one whole game, and yields the model before each move.
 * @param {string} game
 * @param {string} fault
 * @param {number} seed
 */
function* playAtRandom(game, fault, seed) {
  const [pair, chance] = [new Pair(game, fault, seed), new Random(seed)];
  while (pair.moves.length > 0) {
    yield pair.model;
    pair.make(pair.moves[chance.below(pair.moves.length)]);
  }
}

for (const [game, rules] of Object.entries(GAMES)) {
  for (const fault of Object.keys(rules.faults)) {
    test(`a game from the opening meets ${fault}`, () => {
      assert.ok([...playAtRandom(game, "", WITNESSES[fault])].length > 0);
      assert.throws(() => [...playAtRandom(game, fault, WITNESSES[fault])], Differs);
    });
  }

  test(`every position of ${game} can be started from`, () => {
    for (let seed = 0; seed < 10; seed++) {
      for (const model of playAtRandom(game, "", seed)) {
        const loaded = new rules(JSON.parse(JSON.stringify(model.save())));
        assert.deepEqual(loaded, model);
        assert.ok(loaded.isPossible(), JSON.stringify(model));
      }
    }
  });
}

for (const peer of ["commands.js", "loop.js"]) {
  test(`${peer} reports a find and nothing else`, () => {
    const script = fileURLToPath(new URL(peer, import.meta.url));
    const said = (/** @type {string[]} */ ...words) => spawnSync(process.execPath, [script, "estates", ...words]).stderr;
    assert.equal(said("exact-loan-is-ruin", "1", "60").toString(), "found\n");
    assert.equal(said("", "1", "0.2").toString(), "");
  });
}
