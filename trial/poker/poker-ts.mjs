// poker-ts, with the setups, plays, views and symmetry of holdem.py.
import crypto from "node:crypto";

import { Dice, serve, Unsupported } from "misplay";
import Poker from "poker-ts";

const CHIP = 12;
const spell = ({ rank, suit }) => rank + suit[0];
const biggestBet = (table) => Math.max(...table.seats().map((seat) => seat.betSize));

const canBeRaised = ({ table, folded }) =>
  table.seats().some((seat, at) => at !== table.playerToAct() && !folded.has(at) && seat.totalChips > biggestBet(table));

function moveOn(hand) {
  const { table } = hand;
  while (table.isHandInProgress()) {
    hand.board = table.communityCards().map(spell);
    if (table.isBettingRoundInProgress()) {
      const { stack, betSize } = table.seats()[table.playerToAct()];
      if (stack && (betSize < biggestBet(table) || canBeRaised(hand))) return;
      table.actionTaken(table.legalActions().actions.includes("check") ? "check" : "call");
    } else if (table.areBettingRoundsCompleted()) table.showdown();
    else table.endBettingRound();
  }
}

const rename = (cards) => cards.replace(/[cdhs]/g, (suit) => "dhsc"["cdhs".indexOf(suit)]);
const suits = {
  name: "suits",
  setup: (setup) => ({ ...setup, renamings: (setup.renamings ?? 0) + 1 }),
  view: (view) => ({ ...view, holes: view.holes.map(rename), board: view.board.map(rename) }),
};

await serve({
  game: "holdem",
  name: "poker-ts",
  refusesIllegal: false,
  symmetries: [suits],
  start({ seed = 0, stacks = [], renamings = 0 }) {
    if (stacks.length < 2 || stacks.length > 4 || Math.min(...stacks) < 1) {
      throw new Unsupported("a hand needs two to four seats with chips");
    }
    // The engine takes no seed.
    const dice = new Dice(seed);
    crypto.randomInt = (bound) => dice.pick("card", [...Array(bound).keys()]);
    const table = new Poker.Table({ smallBlind: 2 * CHIP, bigBlind: 4 * CHIP }, stacks.length);
    stacks.forEach((stack, seat) => table.sitDown(seat, stack * CHIP));
    for (const card of table._table._deck) card.suit = (card.suit + renamings) % 4;
    table.startHand(stacks.length - 1);
    const holes = stacks.map((_, seat) => table.holeCards()[seat].map(spell).join(""));
    const hand = { table, folded: new Set(), holes };
    moveOn(hand);
    return hand;
  },
  play(hand, play) {
    const { table, folded } = hand;
    const [verb, total] = play.split(" ");
    const other = { call: "check", raise: "bet" }[verb];
    if (verb === "fold") folded.add(table.playerToAct());
    table.actionTaken(table.legalActions().actions.includes(other) ? other : verb, total && Number(total));
    moveOn(hand);
  },
  view(hand) {
    const { table, holes, board } = hand;
    const stacks = table.seats().map((seat) => seat?.stack ?? 0);
    if (!table.isHandInProgress()) return { turn: "nobody", paid: stacks, holes, board };
    const { actions, chipRange } = table.legalActions();
    const mayRaise = canBeRaised(hand) && (actions.includes("bet") || actions.includes("raise"));
    const options = { "can raise": mayRaise, "least raise": mayRaise ? chipRange.min : 0 };
    return { turn: table.playerToAct(), stacks, ...options, holes, board };
  },
});
