// Hunts a fault with a plain random loop. It takes GAME, FAULT, SEED and SECONDS, and prints JSON.
import { Differs, Pair } from "./pair.js";

const [game, fault, seed, budget] = process.argv.slice(2);
let [plays, opening, state] = [0, Number(seed) * 1e7, Number(seed)];

/** xorshift32, since `Math.random` takes no seed. */
function roll() {
  state ^= state << 13;
  state ^= state >>> 17;
  state ^= state << 5;
  return (state >>> 0) / 2 ** 32;
}

const started = performance.now();
try {
  while (performance.now() - started < 1000 * Number(budget)) {
    const pair = new Pair(game, fault, ++opening);
    for (; pair.moves.length > 0; plays++) pair.make(pair.moves[Math.floor(roll() * pair.moves.length)]);
  }
} catch (error) {
  if (!(error instanceof Differs)) throw error;
  console.error("found");
}
console.log(JSON.stringify({ plays }));
