// Two mages duel, each with a deck of the same 22 kinds of card. Mana is kept from turn to turn, allies attack when
// their mage's turn ends, and a spell may be answered by reactions. A mage wins by killing the other, by carving three
// runes, or by having more life after the last round. Target 0 is the other mage, and 1 to 3 are that mage's allies.

/** @type {Record<string, number>} */
const COSTS = {
  ...{ spark: 1, cleanse: 1, frost: 2, venom: 2, mend: 2, ward: 2, study: 2, pilfer: 3, echo: 3, fireball: 4 },
  ...{ drain: 5, quake: 6, revive: 8, rune: 7, charm: 9, meteor: 10 },
  ...{ wolf: 3, golem: 6, phoenix: 8, siphon: 1, counter: 2, mirror: 5 },
};
/** @type {Record<string, { life: number, attack: number } | undefined>} */
const ALLIES = { wolf: { life: 2, attack: 1 }, golem: { life: 6, attack: 1 }, phoenix: { life: 3, attack: 3 } };
const DECK = [...Object.keys(COSTS), "spark", "wolf"];
const AIMED = ["spark", "frost", "fireball", "drain", "meteor", "charm"];
const HOSTILE = [...AIMED, "venom", "pilfer"];
const REACTIONS = ["siphon", "counter", "mirror"];
const [LIFE, MANA, INCOME, HAND, RANKS, RUNES, ROUNDS] = [27, 10, 2, 5, 3, 3, 40];

/**
 * @typedef {object} Ally
 * @property {string} card
 * @property {number} life
 * @property {number} frozen The attacks that it will miss.
 * @property {boolean} hasRisen A phoenix rises once.
 *
 * @typedef {object} Mage
 * @property {number} life
 * @property {number} mana
 * @property {number} shield
 * @property {number} runes
 * @property {number} poison It takes 1 life a turn, past the shield, for this many turns.
 * @property {number} burn It deals 2 damage a turn, for this many turns.
 * @property {number} frozen The turns that will bring no mana.
 * @property {boolean} hasEcho Its next spell that is not an ally works twice.
 * @property {string[]} hand
 * @property {string[]} discard
 * @property {Ally[]} allies
 *
 * @typedef {object} Saved
 * @property {Mage[]} mages
 * @property {string[][]} decks Cards are drawn from the end.
 * @property {string[]} stack A spell, and the reactions to it from each side in turn.
 * @property {number} target
 * @property {number} turn
 * @property {number} round
 * @property {number[]} winners
 * @property {number} chance The state of the shuffler.
 */

export class Duel {
  static faults = {
    "duel-1": "An ally that is charmed into full ranks goes to the charmer's discards, and not to its own mage's",
    "duel-2": "A charmed phoenix forgets that it has risen",
    "duel-3": "Runes do not break a tie for life after the last round",
    "duel-4": "Pilfering from an empty hand takes the top of the thief's own deck, and not of the victim's",
    "duel-5": "An echoed revive looks for room only once, and so can bring a fourth ally",
    "duel-6": "Only exactly three runes win, so an echo can carry a mage past the win",
    "duel-7": "Poison is capped at the limit for mana",
    "duel-8": "What a mirrored meteor has left after an ally still hits the mage who mirrored it",
    "duel-9": "Of two phoenixes on one side, only the first in the ranks can rise",
  };

  /** @param {Saved} saved */
  constructor({ mages, decks, stack, target, turn, round, winners, chance }, fault = "") {
    this.mages = mages;
    this.decks = decks;
    this.stack = stack;
    this.target = target;
    this.turn = turn;
    this.round = round;
    this.winners = winners;
    this.chance = chance;
    this.fault = fault;
  }

  /** @param {number} seed */
  static opening(seed, fault = "") {
    const mages = [2, 3].map((mana) => {
      const statuses = { poison: 0, burn: 0, frozen: 0, hasEcho: false };
      return { life: LIFE, mana, shield: 0, runes: 0, ...statuses, hand: [], discard: [], allies: [] };
    });
    const start = { mages, decks: [], stack: [], target: 0, turn: 0, round: 1, winners: [], chance: seed >>> 0 };
    const game = new Duel(start, fault);
    game.decks = mages.map(() => game.shuffle([...DECK]));
    for (const seat of [0, 1]) game.draw(seat, HAND - 1);
    return game;
  }

  view() {
    const { mages, decks, stack, target, turn, round, winners } = this;
    return { mages, decks: [decks[0].length, decks[1].length], stack, target, turn, round, winners };
  }

  save() {
    return { ...this.view(), decks: this.decks, chance: this.chance };
  }

  isOver() {
    return this.winners.length > 0;
  }

  isPossible() {
    const { mages, decks, stack, target, turn, round, chance } = this;
    const held = mages.flatMap(({ hand, discard, allies }) => [...hand, ...discard, ...allies.map(({ card }) => card)]);
    const isIn = (/** @type {number} */ n, low = 0, high = Infinity) => Number.isInteger(n) && n >= low && n <= high;
    const isSound = (/** @type {Mage} */ mage) =>
      Object.keys(mage).length === 11 &&
      isIn(mage.life, 1, LIFE) &&
      isIn(mage.mana, 0, MANA) &&
      isIn(mage.runes, 0, RUNES - 1) &&
      [mage.shield, mage.poison, mage.burn, mage.frozen].every((amount) => isIn(amount)) &&
      mage.allies.length <= RANKS &&
      mage.allies.every(({ card, life, frozen }) => isIn(life, 1, ALLIES[card]?.life ?? 0) && isIn(frozen, 0, 2));
    return (
      [mages, decks].every((both) => both.length === 2) &&
      mages.every(isSound) &&
      [...held, ...decks.flat(), ...stack].sort().join() === [...DECK, ...DECK].sort().join() &&
      stack.every((card, at) => REACTIONS.includes(card) === at > 0) &&
      isIn(turn, 0, 1) &&
      isIn(target, 0, AIMED.includes(stack[0]) ? mages[1 - turn].allies.length : 0) &&
      isIn(round, 1, ROUNDS) &&
      isIn(chance, 0, 2 ** 32 - 1) &&
      !this.isOver()
    );
  }

  /** @returns {string[]} */
  moves() {
    if (this.isOver()) return [];
    if (this.stack.length > 0) return [...this.reactions().map((card) => `react ${card}`), "allow"];
    const { hand, mana, allies } = this.mages[this.turn];
    const targets = this.mages[1 - this.turn].allies.length;
    const moves = hand.length > HAND ? [] : ["end"];
    for (let at = 0; at < hand.length; at++) {
      const card = hand[at];
      if (hand.indexOf(card) < at) continue;
      if (hand.length > HAND) moves.push(`discard ${card}`);
      if (COSTS[card] > mana || REACTIONS.includes(card) || (ALLIES[card] && allies.length === RANKS)) continue;
      if (!AIMED.includes(card)) moves.push(`cast ${card}`);
      else for (let aim = card === "charm" ? 1 : 0; aim <= targets; aim++) moves.push(`cast ${card} ${aim}`);
    }
    return moves;
  }

  /** A counter answers any card, a siphon any spell, and a mirror a hostile spell or another mirror. */
  reactions() {
    const { hand, mana } = this.mages[(this.turn + this.stack.length) % 2];
    const top = this.stack[this.stack.length - 1];
    const fits = (/** @type {string} */ card) =>
      card === "counter" || (card === "siphon" ? this.stack.length === 1 : top === "mirror" || HOSTILE.includes(top));
    return REACTIONS.filter((card) => COSTS[card] <= mana && hand.includes(card) && fits(card));
  }

  /** @param {string} move */
  make(move) {
    if (move === "end") return this.endTurn();
    if (move === "allow") return this.resolve();
    const [verb, card, target] = move.split(" ");
    const mage = this.mages[(this.turn + this.stack.length) % 2];
    mage.hand.splice(mage.hand.indexOf(card), 1);
    if (verb === "discard") mage.discard.push(card);
    else {
      mage.mana -= COSTS[card];
      this.stack.push(card);
      if (target) this.target = Number(target);
      if (this.reactions().length === 0) this.resolve();
    }
  }

  resolve() {
    const [stack, caster] = [this.stack, this.mages[this.turn]];
    const [spell] = stack;
    let [seat, isCountered] = [this.turn, false];
    for (let at = stack.length - 1; at > 0; at--) {
      const reactor = this.mages[(this.turn + at) % 2];
      reactor.discard.push(stack[at]);
      if (isCountered) isCountered = false;
      else if (stack[at] === "counter") isCountered = true;
      else if (stack[at] === "mirror") seat = 1 - seat;
      else reactor.mana = Math.min(MANA, reactor.mana + (COSTS[spell] >> 1));
    }
    const times = caster.hasEcho && !ALLIES[spell] ? 2 : 1;
    if (times === 2) caster.hasEcho = false;
    // A mirrored spell is aimed at the same place on the other side, or else at the mage there.
    const aim = this.mages[1 - seat].allies.at(this.target - 1);
    const hadRoom = caster.allies.length < RANKS;
    for (let time = 0; time < times && !isCountered; time++) {
      if (this.target === 0 || !aim) this.work(spell, seat, undefined, hadRoom);
      else if (this.mages[1 - seat].allies.includes(aim)) this.work(spell, seat, aim);
    }
    if (isCountered || !ALLIES[spell]) caster.discard.push(spell);
    [this.stack, this.target] = [[], 0];
    this.judge();
  }

  /**
   * @param {string} spell
   * @param {number} seat The side that it works for.
   * @param {Ally} [ally] Its target, if that is not the other mage.
   * @param {boolean} [hadRoom] Whether there was room for an ally when it was cast.
   */
  work(spell, seat, ally, hadRoom) {
    const [mage, foe] = [this.mages[seat], this.mages[1 - seat]];
    if (ALLIES[spell]) this.summon(mage, spell);
    else if (spell === "spark") this.hurt(foe, 2, ally);
    else if (spell === "cleanse") mage.poison = mage.burn = mage.frozen = 0;
    else if (spell === "venom") foe.poison = foe.poison + 3 > MANA && this.fault === "duel-7" ? MANA : foe.poison + 3;
    else if (spell === "mend") mage.life = Math.min(LIFE, mage.life + 4);
    else if (spell === "ward") mage.shield += 4;
    else if (spell === "study") this.draw(seat, 2);
    else if (spell === "echo") mage.hasEcho = true;
    else if (spell === "rune") mage.runes += 1;
    else if (spell === "frost") {
      (ally ?? foe).frozen = 2;
      if (!ally) foe.burn = 0;
      this.hurt(foe, 1, ally);
    } else if (spell === "fireball") {
      (ally ?? foe).frozen = 0;
      if (this.hurt(foe, 4, ally) > 0 && !ally) foe.burn += 2;
    } else if (spell === "drain") {
      const taken = this.hurt(foe, 3, ally);
      mage.life = Math.min(LIFE, mage.life + taken);
    } else if (spell === "meteor") {
      const excess = 9 - this.hurt(foe, 9, ally);
      if (ally) this.hurt(seat !== this.turn && this.fault === "duel-8" ? mage : foe, excess);
    } else if (spell === "quake") {
      for (const side of this.mages) {
        for (const each of [...side.allies]) this.hurt(side, 3, each);
        this.hurt(side, 3);
      }
    } else if (spell === "pilfer") {
      const dearest = Math.max(...foe.hand.map((card) => COSTS[card]));
      const at = foe.hand.findIndex((card) => COSTS[card] === dearest);
      if (at !== -1) mage.hand.push(...foe.hand.splice(at, 1));
      else mage.hand.push(...this.decks[this.fault === "duel-4" ? seat : 1 - seat].splice(-1));
    } else if (spell === "revive") {
      const at = mage.discard.findLastIndex((card) => ALLIES[card]);
      const hasRoom = mage.allies.length < RANKS || (hadRoom && this.fault === "duel-5");
      if (at !== -1 && hasRoom) this.summon(mage, mage.discard.splice(at, 1)[0]);
    } else if (spell === "charm" && ally) {
      foe.allies.splice(foe.allies.indexOf(ally), 1);
      if (ally.hasRisen && this.fault === "duel-2") ally.hasRisen = false;
      if (mage.allies.length < RANKS) mage.allies.push(ally);
      else (this.fault === "duel-1" ? mage : foe).discard.push(ally.card);
    }
  }

  /**
   * @param {Mage} mage
   * @param {string} card
   */
  summon(mage, card) {
    mage.allies.push({ card, life: ALLIES[card]?.life ?? 0, frozen: 0, hasRisen: false });
  }

  /**
   * Deals damage to a mage or to one of its allies, and returns the life that this took.
   * @param {Mage} mage
   * @param {number} damage
   * @param {Ally} [ally]
   */
  hurt(mage, damage, ally) {
    const blocked = ally ? 0 : Math.min(mage.shield, damage);
    const taken = Math.min((ally ?? mage).life, damage - blocked);
    mage.shield -= blocked;
    (ally ?? mage).life -= taken;
    if (!ally || ally.life > 0) return taken;
    const first = mage.allies.find(({ card }) => card === "phoenix");
    if (ally.card === "phoenix" && !ally.hasRisen && !(ally !== first && this.fault === "duel-9")) {
      Object.assign(ally, { life: 2, frozen: 0, hasRisen: true });
    } else {
      mage.allies.splice(mage.allies.indexOf(ally), 1);
      mage.discard.push(ally.card);
    }
    return taken;
  }

  endTurn() {
    const [mage, next] = [this.mages[this.turn], this.mages[1 - this.turn]];
    for (const ally of mage.allies) {
      const isInPack = ally.card === "wolf" && mage.allies.some((other) => other !== ally && other.card === "wolf");
      if (ally.frozen > 0) ally.frozen -= 1;
      else this.hurt(next, (ALLIES[ally.card]?.attack ?? 0) + (isInPack ? 1 : 0));
    }
    if (this.turn === 1 && this.round === ROUNDS) return this.judge(true);
    [this.round, this.turn] = [this.round + this.turn, 1 - this.turn];
    if (next.burn > 0) this.hurt(next, 2);
    if (next.poison > 0) next.life = Math.max(0, next.life - 1);
    if (next.frozen === 0) next.mana = Math.min(MANA, next.mana + INCOME + next.runes);
    next.burn = Math.max(0, next.burn - 1);
    next.poison = Math.max(0, next.poison - 1);
    next.frozen = Math.max(0, next.frozen - 1);
    this.draw(this.turn, 1);
    this.judge();
  }

  /** After the last round, runes break a tie for life. If both mages die at once, they share the win. */
  judge(isLastRound = false) {
    const [a, b] = this.mages;
    const carver = this.mages.findIndex(({ runes }) => runes >= RUNES && !(runes > RUNES && this.fault === "duel-6"));
    if (carver !== -1) this.winners = [carver];
    else if (a.life === 0 || b.life === 0 || isLastRound) {
      const lead = a.life - b.life || (a.life === 0 || this.fault === "duel-3" ? 0 : a.runes - b.runes);
      this.winners = lead === 0 ? [0, 1] : [lead > 0 ? 0 : 1];
    }
  }

  /**
   * An empty deck is made anew from the discards, which costs 2 life.
   * @param {number} seat
   * @param {number} count
   */
  draw(seat, count) {
    const mage = this.mages[seat];
    for (let drawn = 0; drawn < count; drawn++) {
      if (this.decks[seat].length === 0) {
        this.decks[seat] = this.shuffle(mage.discard.splice(0));
        mage.life = Math.max(0, mage.life - 2);
      }
      const card = this.decks[seat].pop();
      if (card) mage.hand.push(card);
    }
  }

  /** @param {string[]} cards */
  shuffle(cards) {
    for (let last = cards.length - 1; last > 0; last--) {
      this.chance = (Math.imul(this.chance, 1664525) + 1013904223) >>> 0;
      const other = Math.floor((this.chance / 2 ** 32) * (last + 1));
      [cards[last], cards[other]] = [cards[other], cards[last]];
    }
    return cards;
  }
}
