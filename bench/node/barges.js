// Two to four traders work a river of six towns, with three actions a turn. They buy and sell, fill the towns' orders
// for fame, and build wharves that take tolls. Each round ends with an event, and each fourth with a reckoning.
// The game ends with the last round, with a famous trader, or when one is left. Fame wins, or else worth.

/** From the source down. A town makes the good at its place in `MAKES`. */
const TOWNS = ["spring", "weir", "abbey", "bridge", "marsh", "port"];
const SAILS = TOWNS.map((town) => `sail ${town}`);
const GOODS = ["grain", "timber", "wool", "spice"];
const MAKES = [1, 2, 0, 2, 0, 3];
const VALUES = [2, 3, 4, 8];
const EVENTS = ["calm", "calm", "flood", "drought", "fair", "rats", "raid", "harvest"];
/** What a wharf, a mill and a guildhall cost. Each is built on the one before. */
const BUILDINGS = [6, 14, 32];
const [HALL, HALL_FAME, FAIR] = [BUILDINGS.length, 2, 2];
const [CASH, STOCK, ACTIONS, LOAN, CREDIT, REFIT, HOLD, PREMIUM, FAME, ROUNDS] = [24, 4, 3, 6, 12, 7, 5, 2, 5, 24];

/**
 * @typedef {object} Trader
 * @property {number} at The town where its barge lies.
 * @property {number} cash
 * @property {number} debt
 * @property {number} fame
 * @property {number} room How many goods its barge holds.
 * @property {number[]} cargo A count for each good.
 * @property {boolean} isInsured Until the next loss or reckoning.
 * @property {boolean} isOut
 *
 * @typedef {object} Town
 * @property {number[]} stock A count for each good.
 * @property {number} owner It is -1 while nothing is built.
 * @property {number} level
 * @property {number} order The good that it wants two of, or -1.
 *
 * @typedef {object} Saved
 * @property {Trader[]} traders
 * @property {Town[]} towns
 * @property {string} event The last one. A drought or a fair lasts for the round.
 * @property {number} turn
 * @property {number} actions
 * @property {number} round
 * @property {number[]} winners
 * @property {number} chance The state of the die.
 */

/** @param {Trader} trader */
const loadOf = ({ cargo }) => cargo[0] + cargo[1] + cargo[2] + cargo[3];

export class Barges {
  static faults = {
    "barges-1": "In the last round, worth alone decides, though a trader is famous",
    "barges-2": "No new orders are posted when the last open one is filled",
    "barges-3": "A delivery to a town with a guildhall misses the fair's bonus",
    "barges-4": "Insurance pays for no more goods than a town can stock, though a barge can hold more",
    "barges-5": "Whoever is bought out of a guildhall keeps its fame",
    "barges-6": "Only two traders can share a win by a tie",
    "barges-7": "Traders who become famous in the same round share the win, whatever their worth",
    "barges-8": "A guildhall's owner gets a delivery's fame less 1, and not 1, which is too much for spice",
    "barges-9": "When all that are left go out at one reckoning, the last to move wins alone",
  };

  /** @param {Saved} saved */
  constructor({ traders, towns, event, turn, actions, round, winners, chance }, fault = "") {
    this.traders = traders;
    this.towns = towns;
    this.event = event;
    this.turn = turn;
    this.actions = actions;
    this.round = round;
    this.winners = winners;
    this.chance = chance;
    this.fault = fault;
  }

  /** @param {number} seed */
  static opening(seed, fault = "") {
    const traders = Array.from({ length: 2 + (seed % 3) }, (_, seat) => {
      const cargo = GOODS.map(() => 0);
      return { at: 1 + seat, cash: CASH, debt: 0, fame: 0, room: 3, cargo, isInsured: false, isOut: false };
    });
    const towns = MAKES.map((made) => {
      return { stock: GOODS.map((_, good) => (good === made ? 3 : 0)), owner: -1, level: 0, order: -1 };
    });
    const clock = { turn: 0, actions: ACTIONS, round: 1 };
    const game = new Barges({ traders, towns, event: "calm", ...clock, winners: [], chance: seed >>> 0 }, fault);
    game.postOrders();
    return game;
  }

  view() {
    const { traders, towns, event, turn, actions, round, winners } = this;
    return { traders, towns, event, turn, actions, round, winners };
  }

  save() {
    return { ...this.view(), chance: this.chance };
  }

  isOver() {
    return this.winners.length > 0;
  }

  isPossible() {
    const { traders, towns, turn } = this;
    const isIn = (/** @type {number} */ n, low = 0, high = Infinity) => Number.isInteger(n) && n >= low && n <= high;
    const isStore = (/** @type {number[]} */ counts, /** @type {number} */ most) =>
      counts.length === GOODS.length && counts.every((count) => isIn(count, 0, most));
    const isSound = (/** @type {Trader} */ trader) =>
      Object.keys(trader).length === 8 &&
      isIn(trader.at, 0, TOWNS.length - 1) &&
      [trader.cash, trader.fame, trader.debt / LOAN].every((amount) => isIn(amount)) &&
      trader.debt <= CREDIT &&
      isStore(trader.cargo, HOLD) &&
      isIn(trader.room, Math.max(3, loadOf(trader)), HOLD);
    const isBuilt = (/** @type {Town} */ { stock, owner, level, order }) =>
      isStore(stock, STOCK) &&
      isIn(order, -1, GOODS.length - 1) &&
      (owner === -1 ? level === 0 : !traders[owner].isOut && isIn(level, 1, HALL));
    return (
      isIn(traders.length, 2, 4) &&
      traders.every(isSound) &&
      traders.filter(({ isOut }) => !isOut).length > 1 &&
      towns.length === TOWNS.length &&
      towns.every(isBuilt) &&
      EVENTS.includes(this.event) &&
      !traders[turn].isOut &&
      isIn(this.actions, 1, ACTIONS) &&
      isIn(this.round, 1, ROUNDS) &&
      isIn(this.chance, 0, 2 ** 32 - 1) &&
      !this.isOver()
    );
  }

  /** @returns {string[]} */
  moves() {
    if (this.isOver()) return [];
    const trader = this.traders[this.turn];
    const { at, cash, debt, room, cargo } = trader;
    const [town, load, moves] = [this.towns[at], loadOf(trader), ["rest"]];
    // In a drought, a barge with more than three goods is aground.
    if (this.event !== "drought" || load <= 3) {
      if (at > 0 && cash >= this.tollAt(at - 1)) moves.push(SAILS[at - 1]);
      if (at < TOWNS.length - 1 && cash >= this.tollAt(at + 1)) moves.push(SAILS[at + 1]);
    }
    for (let good = 0; good < GOODS.length; good++) {
      if (town.stock[good] > 0 && load < room && cash >= this.priceOf(good, town)) moves.push(`buy ${GOODS[good]}`);
      if (cargo[good] > 0 && town.stock[good] < STOCK) moves.push(`sell ${GOODS[good]}`);
    }
    if (town.order !== -1 && cargo[town.order] >= 2) moves.push("deliver");
    if ((town.owner === -1 || town.owner === this.turn) && cash >= BUILDINGS[town.level]) moves.push("build");
    if (town.owner !== -1 && town.owner !== this.turn && cash >= this.buyoutOf(town)) moves.push("buyout");
    if (TOWNS[at] === "weir" && room < HOLD && cash >= REFIT) moves.push("refit");
    if (TOWNS[at] === "abbey" && !trader.isInsured && cash >= PREMIUM) moves.push("insure");
    if (TOWNS[at] === "bridge" && debt < CREDIT) moves.push("borrow");
    if (debt > 0 && cash >= LOAN) moves.push("repay");
    return moves;
  }

  /** @param {string} move */
  make(move) {
    const [verb, word] = move.split(" ");
    const trader = this.traders[this.turn];
    const [town, good] = [this.towns[trader.at], GOODS.indexOf(word)];
    if (verb === "sail") {
      trader.at = TOWNS.indexOf(word);
      const toll = this.tollAt(trader.at);
      if (toll > 0) this.pay(trader, toll, this.towns[trader.at].owner);
    } else if (verb === "buy") {
      trader.cash -= this.priceOf(good, town);
      town.stock[good] -= 1;
      trader.cargo[good] += 1;
    } else if (verb === "sell") {
      trader.cargo[good] -= 1;
      town.stock[good] += 1;
      trader.cash += this.priceOf(good, town) + (this.event === "fair" ? FAIR : 0);
    } else if (verb === "deliver") {
      const [isHall, fame] = [town.level === HALL, GOODS[town.order] === "spice" ? 3 : 2];
      trader.cargo[town.order] -= 2;
      trader.cash += 4 * VALUES[town.order];
      trader.fame += fame;
      if (isHall) this.traders[town.owner].fame += fame > 2 && this.fault === "barges-8" ? fame - 1 : 1;
      if (this.event === "fair" && !(isHall && this.fault === "barges-3")) trader.cash += 2 * FAIR;
      town.order = -1;
      if (this.towns.every(({ order }) => order === -1) && this.fault !== "barges-2") this.postOrders();
    } else if (verb === "build") {
      trader.cash -= BUILDINGS[town.level];
      [town.owner, town.level] = [this.turn, town.level + 1];
      if (town.level === HALL) trader.fame += HALL_FAME;
    } else if (verb === "buyout") {
      if (town.level === HALL) {
        trader.fame += HALL_FAME;
        if (this.fault !== "barges-5") this.traders[town.owner].fame -= HALL_FAME;
      }
      this.pay(trader, this.buyoutOf(town), town.owner);
      town.owner = this.turn;
    } else if (verb === "refit") [trader.cash, trader.room] = [trader.cash - REFIT, trader.room + 1];
    else if (verb === "insure") [trader.cash, trader.isInsured] = [trader.cash - PREMIUM, true];
    else if (verb === "borrow") [trader.cash, trader.debt] = [trader.cash + LOAN, trader.debt + LOAN];
    else if (verb === "repay") [trader.cash, trader.debt] = [trader.cash - LOAN, trader.debt - LOAN];
    this.actions = verb === "rest" ? 0 : this.actions - 1;
    if (this.actions === 0) this.endTurn();
  }

  /**
   * @param {number} good
   * @param {Town} town
   */
  priceOf(good, town) {
    return VALUES[good] + 3 - town.stock[good];
  }

  /** @param {Town} town */
  buyoutOf({ level }) {
    return 1.5 * BUILDINGS[level - 1];
  }

  /**
   * The toll is the town's level, and 1 more if its owner also has the towns on both sides.
   * @param {number} at
   */
  tollAt(at) {
    const { owner, level } = this.towns[at];
    if (owner === -1 || owner === this.turn) return 0;
    return level + (this.towns[at - 1]?.owner === owner && this.towns[at + 1]?.owner === owner ? 1 : 0);
  }

  /**
   * @param {Trader} trader
   * @param {number} amount
   * @param {number} seat
   */
  pay(trader, amount, seat) {
    trader.cash -= amount;
    this.traders[seat].cash += amount;
  }

  endTurn() {
    this.actions = ACTIONS;
    const next = this.traders.findIndex(({ isOut }, seat) => seat > this.turn && !isOut);
    if (next !== -1) {
      this.turn = next;
      return;
    }
    this.event = EVENTS[this.roll(EVENTS.length)];
    this.produce();
    for (const [seat, trader] of this.traders.entries()) if (!trader.isOut) this.suffer(trader, seat);
    if (this.round % 4 === 0) {
      for (const [seat, trader] of this.traders.entries()) if (!trader.isOut) this.reckon(trader, seat);
      this.postOrders();
    }
    const left = this.traders.filter(({ isOut }) => !isOut);
    if (left.length < 2 || this.round === ROUNDS || left.some(({ fame }) => fame >= FAME)) this.finish();
    else [this.round, this.turn] = [this.round + 1, this.traders.indexOf(left[0])];
  }

  /** Each town makes its good and may use up another. A mill makes one more, and its owner sells what does not fit. */
  produce() {
    for (const [at, { stock, owner, level }] of this.towns.entries()) {
      const [made, used] = [MAKES[at], this.roll(GOODS.length)];
      if (used !== made && stock[used] > 0) stock[used] -= 1;
      const total = stock[made] + (level > 1 ? 2 : 1) * (this.event === "harvest" ? 2 : 1);
      stock[made] = Math.min(STOCK, total);
      if (level > 1 && total > STOCK) this.traders[owner].cash += 1;
    }
  }

  /**
   * A flood takes a barge down a town, unless it is at its own. Rats eat its grain, and a raid takes its dearest good.
   * @param {Trader} trader
   * @param {number} seat
   */
  suffer(trader, seat) {
    const { at, cargo } = trader;
    if (this.event === "flood" && this.towns[at].owner !== seat && at + 1 in TOWNS) {
      trader.at += 1;
    }
    const good = this.event === "rats" ? 0 : this.event === "raid" ? cargo.findLastIndex((count) => count > 0) : -1;
    if (good === -1 || cargo[good] === 0) return;
    const lost = this.event === "rats" ? cargo[good] : 1;
    cargo[good] -= lost;
    if (!trader.isInsured) return;
    trader.cash += (lost > STOCK && this.fault === "barges-4" ? STOCK : lost) * VALUES[good];
    trader.isInsured = false;
  }

  /**
   * Interest and upkeep are due. Who is short sells cargo at half its value, then buildings, and at last is out.
   * @param {Trader} trader
   * @param {number} seat
   */
  reckon(trader, seat) {
    const owned = this.towns.filter(({ owner }) => owner === seat);
    trader.cash += 2 * owned.length - trader.debt / 3 - (trader.room - 2);
    trader.isInsured = false;
    for (let good = 0; good < GOODS.length; good++) {
      for (; trader.cash < 0 && trader.cargo[good] > 0; trader.cargo[good]--) trader.cash += VALUES[good] >> 1;
    }
    for (const town of owned) {
      if (trader.cash >= 0) break;
      trader.cash += BUILDINGS[town.level - 1] / 2;
      if (town.level === HALL) trader.fame -= HALL_FAME;
      town.level -= 1;
      if (town.level === 0) town.owner = -1;
    }
    if (trader.cash < 0) {
      for (const town of owned) [town.owner, town.level] = [-1, 0];
      Object.assign(trader, { cash: 0, debt: 0, isOut: true });
    }
  }

  /** Three towns are drawn, and each that has no order posts one for a good that it does not make. */
  postOrders() {
    for (let draws = 0; draws < 3; draws++) {
      const at = this.roll(TOWNS.length);
      if (this.towns[at].order === -1) this.towns[at].order = (MAKES[at] + 1 + this.roll(3)) % GOODS.length;
    }
  }

  /** If any trader is famous, only the famous can win. Fame breaks a tie for worth. If all are out, all share it. */
  finish() {
    const famous = this.traders.flatMap(({ fame, isOut }, seat) => (!isOut && fame >= FAME ? [seat] : []));
    const isByFame = famous.length > 0 && !(this.round === ROUNDS && this.fault === "barges-1");
    const ranks = this.traders.map(({ cash, debt, fame, isOut }, seat) => {
      const levels = this.towns.reduce((sum, { owner, level }) => sum + (owner === seat ? level : 0), 0);
      if (isOut || (isByFame && fame < FAME)) return -Infinity;
      return (cash - debt + 5 * levels + 4 * fame) * 100 + fame;
    });
    const best = Math.max(...ranks);
    this.winners = [...ranks.keys()].filter((seat) => ranks[seat] === best);
    if (famous.length > 1 && this.fault === "barges-7") this.winners = famous;
    if (best > -Infinity && this.winners.length > 2 && this.fault === "barges-6") this.winners.length = 2;
    if (best === -Infinity && this.fault === "barges-9") this.winners = [this.turn];
  }

  /** @param {number} sides */
  roll(sides) {
    this.chance = (Math.imul(this.chance, 1664525) + 1013904223) >>> 0;
    return Math.floor((this.chance / 2 ** 32) * sides);
  }
}
