// Three to five players bid for 18 lots in six districts. Every sixth lot is followed by a payday, when each lot
// earns rent and each player pays a rising tax. Whoever cannot pay by mortgaging is out. The richest at the end wins.

const DISTRICTS = ["docks", "market", "mills", "park", "hill", "castle"];
const LOTS = DISTRICTS.flatMap((district) => [1, 2, 3].map((size) => `${district}-${size}`));
const LOTS_TO_A_PAYDAY = 6;
const CASH = 40;
const TAX = 4;

/** @param {string} lot */
const rentOf = (lot) => 2 + Number(lot.at(-1));
/** @param {string} lot */
const loanOn = (lot) => 2 * rentOf(lot);
/** @param {string} lot */
const districtOf = (lot) => lot.slice(0, -2);

/**
 * @typedef {object} Player
 * @property {number} cash
 * @property {string[]} lots
 * @property {string[]} mortgaged Those of its lots that earn nothing until they are redeemed.
 * @property {boolean} hasPassed
 * @property {boolean} isOut
 *
 * @typedef {object} Saved
 * @property {Player[]} players
 * @property {string[]} market The lots to come. The first is on offer.
 * @property {number} opener
 * @property {number} turn
 * @property {number} bid
 * @property {number} bidder It is -1 before the first bid.
 * @property {number[]} winners
 */

export class Estates {
  static faults = {
    "unsold-lot-skips-payday": "No payday follows a lot that nobody bid for",
    "mortgaged-district-doubles": "A whole district earns double rent though one of its lots is mortgaged",
    "exact-loan-is-ruin": "A player whose loans would just cover the debt is out",
    "opener-skips-one-seat": "After two neighbours are out, the second of them opens the bidding",
    "tie-ignores-lots": "A tie for wealth is shared, and not won by the most lots",
  };

  /** @param {Saved} saved */
  constructor({ players, market, opener, turn, bid, bidder, winners }, fault = "") {
    this.players = players;
    this.market = market;
    this.opener = opener;
    this.turn = turn;
    this.bid = bid;
    this.bidder = bidder;
    this.winners = winners;
    this.fault = fault;
  }

  /** @param {number} seed */
  static opening(seed, fault = "") {
    const players = Array.from({ length: 3 + (seed % 3) }, () => {
      return { cash: CASH, lots: [], mortgaged: [], hasPassed: false, isOut: false };
    });
    const market = [...LOTS];
    for (let last = market.length - 1, state = seed >>> 0; last > 0; last--) {
      state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
      const other = Math.floor((state / 2 ** 32) * (last + 1));
      [market[last], market[other]] = [market[other], market[last]];
    }
    return new Estates({ players, market, opener: 0, turn: 0, bid: 0, bidder: -1, winners: [] }, fault);
  }

  view() {
    const { players, market, opener, turn, bid, bidder, winners } = this;
    return { players, market, opener, turn, bid, bidder, winners };
  }

  save() {
    return this.view();
  }

  isOver() {
    return this.winners.length > 0;
  }

  isPossible() {
    const { players, market, turn, bid, bidder } = this;
    const lots = [...market, ...players.flatMap((player) => player.lots)];
    const isSound = (/** @type {Player} */ player, /** @type {number} */ seat) =>
      Object.keys(player).length === 5 &&
      new Set([...player.lots, ...player.mortgaged]).size === player.lots.length &&
      new Set(player.mortgaged).size === player.mortgaged.length &&
      (player.isOut ? player.lots.length === 0 && player.cash === 0 : player.cash + this.creditOf(player) >= 0) &&
      (player.cash >= 0 || (seat >= turn && bid === 0 && players[turn].cash < 0));
    const isBidding = (/** @type {number} */ seat) => !players[seat].isOut && !players[seat].hasPassed;
    return (
      players.length >= 3 &&
      players.length <= 5 &&
      new Set(lots).size === lots.length &&
      lots.every((lot) => LOTS.includes(lot)) &&
      players.every(isSound) &&
      this.opener in players &&
      isBidding(turn) &&
      (bidder === -1 ? bid === 0 : bidder !== turn && isBidding(bidder) && bid > 0 && bid <= players[bidder].cash) &&
      (market.length > 0 || players[turn].cash < 0) &&
      !this.isOver()
    );
  }

  /** @returns {string[]} */
  moves() {
    if (this.isOver()) return [];
    const { cash, lots, mortgaged } = this.players[this.turn];
    const moves = lots.filter((lot) => !mortgaged.includes(lot)).map((lot) => `mortgage ${lot}`);
    if (cash < 0) return moves;
    for (const lot of mortgaged) if (cash > loanOn(lot)) moves.push(`redeem ${lot}`);
    for (let amount = this.bid + 1; amount <= cash; amount++) moves.push(`bid ${amount}`);
    moves.push("pass");
    return moves;
  }

  /** @param {string} move */
  make(move) {
    const [verb, word] = move.split(" ");
    const player = this.players[this.turn];
    if (verb === "mortgage") {
      const wasInDebt = player.cash < 0;
      player.mortgaged.push(word);
      player.cash += loanOn(word);
      if (wasInDebt) this.goOn();
    } else if (verb === "redeem") {
      player.mortgaged.splice(player.mortgaged.indexOf(word), 1);
      player.cash -= loanOn(word) + 1;
    } else {
      if (verb === "bid") [this.bid, this.bidder] = [Number(word), this.turn];
      else player.hasPassed = true;
      const rival = this.seatAfter(this.turn, (it, seat) => !it.isOut && !it.hasPassed && seat !== this.bidder);
      if (rival === -1) this.sell();
      else this.turn = rival;
    }
  }

  sell() {
    const [lot] = this.market.splice(0, 1);
    const isSold = this.bidder !== -1;
    if (isSold) {
      this.players[this.bidder].cash -= this.bid;
      this.players[this.bidder].lots.push(lot);
    }
    [this.bid, this.bidder] = [0, -1];
    for (const player of this.players) player.hasPassed = false;
    const isPayday = this.market.length % LOTS_TO_A_PAYDAY === 0;
    if (isPayday && (isSold || this.fault !== "unsold-lot-skips-payday")) this.payday();
    this.goOn();
  }

  payday() {
    const tax = (TAX * (LOTS.length - this.market.length)) / LOTS_TO_A_PAYDAY;
    for (const player of this.players.filter(({ isOut }) => !isOut)) {
      const earning = player.lots.filter((lot) => !player.mortgaged.includes(lot));
      const counted = this.fault === "mortgaged-district-doubles" ? player.lots : earning;
      for (const lot of earning) {
        const isWhole = counted.filter((other) => districtOf(other) === districtOf(lot)).length === 3;
        player.cash += rentOf(lot) * (isWhole ? 2 : 1);
      }
      player.cash -= tax;
      const means = player.cash + this.creditOf(player);
      if (player.cash < 0 && (this.fault === "exact-loan-is-ruin" ? means <= 0 : means < 0)) {
        Object.assign(player, { cash: 0, lots: [], mortgaged: [], isOut: true });
      }
    }
  }

  /** Debts come first, then the end of the game or the next auction. */
  goOn() {
    const debtor = this.players.findIndex(({ cash }) => cash < 0);
    if (debtor !== -1) this.turn = debtor;
    else if (this.market.length === 0 || this.players.filter(({ isOut }) => !isOut).length < 2) this.finish();
    else {
      const last = (this.opener + 2) % this.players.length;
      const givesUp = this.fault === "opener-skips-one-seat";
      this.opener = this.seatAfter(this.opener, ({ isOut }, seat) => !isOut || (givesUp && seat === last));
      this.turn = this.opener;
    }
  }

  finish() {
    const ranks = this.players.map((player) => {
      const wealth = player.cash + this.creditOf(player);
      return player.isOut ? -1 : wealth * 100 + (this.fault === "tie-ignores-lots" ? 0 : player.lots.length);
    });
    this.winners = [...ranks.keys()].filter((seat) => ranks[seat] === Math.max(...ranks));
  }

  /** @param {Player} player */
  creditOf({ lots, mortgaged }) {
    return lots.reduce((sum, lot) => sum + (mortgaged.includes(lot) ? 0 : loanOn(lot)), 0);
  }

  /**
   * The next seat that fits, or -1.
   * @param {number} from
   * @param {(player: Player, seat: number) => boolean} fits
   */
  seatAfter(from, fits) {
    for (let step = 1; step <= this.players.length; step++) {
      const seat = (from + step) % this.players.length;
      if (fits(this.players[seat], seat)) return seat;
    }
    return -1;
  }
}
