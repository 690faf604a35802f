// Nine men's morris, with flying. A third repetition draws, and so do 100 moves without a mill.

const POINTS = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1".split(" ");
const ROWS = Array.from({ length: 8 }, (_, row) => [3 * row, 3 * row + 1, 3 * row + 2]);
const COLUMNS = ["a1 a4 a7", "b2 b4 b6", "c3 c4 c5", "d1 d2 d3", "d5 d6 d7", "e3 e4 e5", "f2 f4 f6", "g1 g4 g7"].map(
  (column) => column.split(" ").map((name) => POINTS.indexOf(name)),
);
const ALL = [...POINTS.keys()];
const LINES = ALL.map((point) => [...ROWS, ...COLUMNS].filter((line) => line.includes(point)));
const NEIGHBOURS = ALL.map((point) => LINES[point].flatMap(([a, b, c]) => (point === b ? [a, c] : [b])));
const SIDES = ["white", "black"];
const EMPTY = "empty";
const MEN = 9;
const QUIET_LIMIT = 100;

/**
 * @typedef {object} Saved
 * @property {string[]} board
 * @property {number[]} hands The men not yet placed.
 * @property {number} turn
 * @property {boolean} mustTake
 * @property {number} quiet Moves since the last mill.
 * @property {string} result
 * @property {string[]} history The positions since then.
 */

export class Morris {
  static faults = {
    "mills-protect-all": "Where all of a side's men are in mills, none can be taken",
    "flyer-counts-as-blocked": "Three men with no free neighbour lose, though they may fly",
    "no-block-after-taking": "A side that is blocked just after losing a man is not seen to have lost",
    "draw-beats-mill": "A mill on the hundredth quiet move is a draw",
    "repetition-ignores-turn": "Positions count as repeated with the other side to move",
  };

  /** @param {Saved} saved */
  constructor({ board, hands, turn, mustTake, quiet, result, history }, fault = "") {
    this.board = board;
    this.hands = hands;
    this.turn = turn;
    this.mustTake = mustTake;
    this.quiet = quiet;
    this.result = result;
    this.history = history;
    this.fault = fault;
  }

  /** @param {number} _seed The game has no chance. */
  static opening(_seed, fault = "") {
    const board = ALL.map(() => EMPTY);
    return new Morris({ board, hands: [MEN, MEN], turn: 0, mustTake: false, quiet: 0, result: "", history: [] }, fault);
  }

  view() {
    const { board, hands, turn, mustTake, quiet, result } = this;
    return { board, hands, turn, mustTake, quiet, result };
  }

  save() {
    return { ...this.view(), history: this.history };
  }

  isOver() {
    return this.result !== "";
  }

  isPossible() {
    const men = SIDES.map((_, side) => this.hands[side] + this.menOf(side).length);
    return (
      this.board.length === POINTS.length &&
      this.board.every((man) => man === EMPTY || SIDES.includes(man)) &&
      this.hands.length === 2 &&
      this.hands.every((hand, side) => hand >= 0 && men[side] >= 3 && men[side] <= MEN) &&
      [0, 1].includes(this.turn) &&
      this.quiet >= 0 &&
      this.quiet < QUIET_LIMIT &&
      !this.isOver() &&
      this.moves().length > 0
    );
  }

  /** @returns {string[]} */
  moves() {
    if (this.isOver()) return [];
    if (this.mustTake) {
      const men = this.menOf(1 - this.turn);
      const loose = men.filter((point) => !this.isInMill(point));
      return (loose.length > 0 || this.fault === "mills-protect-all" ? loose : men).map((at) => `take ${POINTS[at]}`);
    }
    if (this.hands[this.turn] > 0) return this.free(ALL).map((point) => `place ${POINTS[point]}`);
    const men = this.menOf(this.turn);
    const moves = [];
    for (const from of men) {
      for (const to of this.free(men.length === 3 ? ALL : NEIGHBOURS[from])) {
        moves.push(`move ${POINTS[from]} ${POINTS[to]}`);
      }
    }
    return moves;
  }

  /** @param {string} move */
  make(move) {
    const [verb, ...names] = move.split(" ");
    const [first, last = first] = names.map((name) => POINTS.indexOf(name));
    if (verb === "place") this.hands[this.turn] -= 1;
    else this.board[first] = EMPTY;
    if (verb === "take") return this.endTurn();

    this.board[last] = SIDES[this.turn];
    if (verb === "move") this.quiet += 1;
    if (!this.isInMill(last)) return this.endTurn();
    if (this.fault === "draw-beats-mill" && this.quiet === QUIET_LIMIT) return this.endTurn();
    this.mustTake = true;
    this.quiet = 0;
    this.history = [];
  }

  endTurn() {
    const mayBeBlocked = !(this.mustTake && this.fault === "no-block-after-taking");
    this.mustTake = false;
    this.turn = 1 - this.turn;
    const [men, hand] = [this.menOf(this.turn), this.hands[this.turn]];
    const mayFly = men.length === 3 && this.fault !== "flyer-counts-as-blocked";
    const isBlocked = hand === 0 && !mayFly && men.every((point) => this.free(NEIGHBOURS[point]).length === 0);
    if (men.length + hand < 3 || (mayBeBlocked && isBlocked)) this.result = `${SIDES[1 - this.turn]} wins`;
    else if (this.quiet === QUIET_LIMIT || (hand === 0 && this.record() === 3)) this.result = "draw";
  }

  /** Notes the position, and says how often it has stood. */
  record() {
    let key = this.fault === "repetition-ignores-turn" ? "" : String(this.turn);
    for (const man of this.board) key += man[0];
    this.history.push(key);
    return this.history.filter((earlier) => earlier === key).length;
  }

  /** @param {number} side */
  menOf(side) {
    return ALL.filter((point) => this.board[point] === SIDES[side]);
  }

  /** @param {number[]} points */
  free(points) {
    return points.filter((point) => this.board[point] === EMPTY);
  }

  /** @param {number} point */
  isInMill(point) {
    return LINES[point].some((line) => line.every((other) => this.board[other] === this.board[point]));
  }
}
