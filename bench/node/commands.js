// Hunts a fault with fast-check's commands. It takes GAME, FAULT, SEED and SECONDS.
import fc from "fast-check";

import { Differs, Pair } from "./pair.js";

const [game, fault, ...numbers] = process.argv.slice(2);
const [seed, budget] = numbers.map(Number);
const maxCommands = 1000;

/** @typedef {{ pair: Pair, opening: number }} Table */

/** Makes a legal move, so no command is wasted on a failed `check`. When a game ends, the next one starts. */
class Move {
  /** @param {number} choice */
  constructor(choice) {
    this.choice = choice;
  }

  check() {
    return true;
  }

  /** @param {Table} table */
  run(table) {
    if (table.pair.moves.length === 0) table.pair = new Pair(game, fault, ++table.opening);
    table.pair.make(table.pair.moves[this.choice % table.pair.moves.length]);
  }
}

const commands = fc.commands([fc.nat().map((choice) => new Move(choice))], { maxCommands, size: "max" });
const property = fc.property(fc.nat(), commands, (opening, moves) => {
  fc.modelRun(() => ({ model: { pair: new Pair(game, fault, opening), opening }, real: null }), moves);
  if (performance.now() > 1000 * budget) throw new fc.PreconditionFailure(true);
});
const { errorInstance } = fc.check(property, { seed, numRuns: Infinity, unbiased: true, endOnFailure: true });
// No fault of these games is a crash, so that would be a mistake of the benchmark.
if (errorInstance && !(errorInstance instanceof Differs)) throw errorInstance;
if (errorInstance) console.error("found");
