// A model and an engine in one process.
import { GAMES } from "./games.js";

export class Differs extends Error {}

/**
 * For JSON values, whose keys come in the same order. It is several times as fast as `isDeepStrictEqual`.
 * @param {any} a
 * @param {any} b
 * @returns {boolean}
 */
function isSame(a, b) {
  if (a === b) return true;
  if (typeof a !== "object" || typeof b !== "object" || a === null || b === null) return false;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, at) => isSame(item, b[at]));
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => isSame(a[key], b[key]));
}

/** Compares the views, the legal moves and the end of the game, at the opening and after every move. */
export class Pair {
  /**
   * @param {string} game
   * @param {string} fault
   * @param {number} seed
   */
  constructor(game, fault, seed) {
    this.model = GAMES[game].opening(seed);
    this.engine = GAMES[game].opening(seed, fault);
    this.moves = this.compare();
  }

  /** @param {string} move */
  make(move) {
    this.model.make(move);
    this.engine.make(move);
    this.moves = this.compare();
  }

  compare() {
    const { model, engine } = this;
    const moves = model.moves();
    if (isSame(model.view(), engine.view()) && isSame(moves, engine.moves()) && model.isOver() === engine.isOver()) {
      return moves;
    }
    throw new Differs();
  }
}
