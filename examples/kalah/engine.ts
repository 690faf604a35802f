/** A Kalah engine that knows nothing of misplay: one ring of holes, changed in place, with laps sown at once. */

export const FAULTS = ["lap", "capture"] as const;
export type Fault = (typeof FAULTS)[number];

/** Each seat has six pits and then its store. */
const SIDE = 7;
const STORE = 6;
/** A sowing passes over the other player's store. */
const LAP = 2 * SIDE - 1;

export class Kalah {
  readonly #holes: number[];
  readonly #fault: Fault | undefined;
  turn: number;

  constructor(pits: number[][], stores: number[], turn: number, fault?: Fault) {
    this.#holes = pits.flatMap((row, seat) => [...row, stores[seat] ?? 0]);
    this.#fault = fault;
    this.turn = turn;
    this.#sweepIfOver();
  }

  get pits(): number[][] {
    return [0, SIDE].map((first) => this.#holes.slice(first, first + STORE));
  }

  get stores(): number[] {
    return [0, SIDE].map((first) => this.#holes[first + STORE] ?? 0);
  }

  get isOver(): boolean {
    return this.pits.some((row) => row.every((seeds) => seeds === 0));
  }

  /** Pits count from 0. */
  canSow(seat: number, pit: number): boolean {
    return seat === this.turn && pit >= 0 && pit < STORE && this.#seeds(pit) > 0;
  }

  sow(pit: number): void {
    const seeds = this.#take(pit);
    const laps = Math.floor(seeds / LAP);
    // The planted fault `lap`: whole laps go round the whole ring, the other store included, and miss the origin.
    const ring =
      this.#fault === "lap" ? [...Array(2 * SIDE).keys()].filter((hole) => hole !== pit) : undefined;
    for (const hole of ring ?? Array(LAP).keys()) this.#add(hole, laps);
    for (let step = 1; step <= seeds % LAP; step++) this.#add((pit + step) % LAP, 1);

    const last = (pit + seeds) % LAP;
    const opposite = 2 * STORE - last;
    if (last < STORE && this.#seeds(last) === 1 && this.#seeds(opposite) > 0) {
      const [own, theirs] = [this.#take(last), this.#take(opposite)];
      // The planted fault `capture`: the capturing seed is lost.
      this.#add(STORE, this.#fault === "capture" ? theirs : own + theirs);
    }
    this.#sweepIfOver();
    if (last !== STORE) this.turn = 1 - this.turn;
  }

  #sweepIfOver(): void {
    if (!this.isOver) return;
    for (const first of [0, SIDE]) {
      for (let pit = 0; pit < STORE; pit++) this.#add(first + STORE, this.#take(first + pit));
    }
  }

  /** Holes count from the first pit of the player whose turn it is. */
  #index(hole: number): number {
    return (this.turn * SIDE + hole) % (2 * SIDE);
  }

  #seeds(hole: number): number {
    return this.#holes[this.#index(hole)] ?? 0;
  }

  #add(hole: number, seeds: number): void {
    this.#holes[this.#index(hole)] = this.#seeds(hole) + seeds;
  }

  #take(hole: number): number {
    const seeds = this.#seeds(hole);
    this.#add(hole, -seeds);
    return seeds;
  }
}
