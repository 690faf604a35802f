// Two seats with a hidden card take turns to throw a die or to bet in secret. With no argument it is sound.
//
// peek     once a die is thrown, seat 0 is sent the other's card
// blurt    a refusal names the other seat's card
// tempt    a call is offered only while seat 1 has the King
// forget   an undo leaves the total
// decline  no undo is taken, which is no fault
// blank    the die shows 0
// loaded   the die shows 6 for 5
// lasting  a game starts with the total of the one before it in the process

import { createHash } from "node:crypto";
import { createInterface } from "node:readline";

const quirks = new Set(process.argv.slice(2));
const FACES = [1, 2, 3, 4, 5, 6];
const HELLO = { protocol: 1, game: "bluff", generate: true, all_plays: true, can: ["undo", "reload"] };
let [game, past] = [{ total: 0 }, []];

function plays() {
  const verbs = ["throw", "bet high", "bet low", ...(quirks.has("tempt") && game.cards[1] === "King" ? ["call"] : [])];
  return game.turn < 4 ? verbs.map((verb) => `${game.turn % 2} ${verb}`) : [];
}

function state(drew = []) {
  const { cards, turn, total } = game;
  const knows = cards.map((card) => ({ card, turn, total }));
  const shown = knows.map((known) => ({ ...known }));
  if (quirks.has("peek") && total > 0) shown[0].hint = cards[1];
  return { view: { cards, turn, total }, plays: plays(), over: turn === 4, knows, shown, drew };
}

function thrown() {
  const face = (createHash("md5").update(`${game.seed} ${game.turn}`).digest().readUInt32BE() % 6) + 1;
  return quirks.has("blank") ? 0 : quirks.has("loaded") && face === 5 ? 6 : face;
}

const ANSWERS = {
  hello: () => HELLO,
  generate: ({ seed }) => ({ setup: { seed, cards: ["Ace", "King"] } }),
  start({ setup: { seed = 0, cards = [] } }) {
    if (cards.length !== 2) return { unsupported: "each seat needs a card" };
    [game, past] = [{ seed, cards, turn: 0, total: quirks.has("lasting") ? game.total : 0 }, []];
    return state();
  },
  play({ play }) {
    const why = quirks.has("blurt") ? `not against ${game.cards[1]}` : "not now";
    if (!plays().includes(play)) return { ...state(), refused: why };
    const drew = play.endsWith("throw") ? [{ label: "die", among: FACES, outcome: thrown() }] : [];
    past.push(game);
    game = { ...game, turn: game.turn + 1, total: game.total + (drew[0]?.outcome ?? 0) };
    return state(drew);
  },
  undo() {
    if (quirks.has("decline") || past.length === 0) return { unsupported: "no undo" };
    game = { ...past.pop(), ...(quirks.has("forget") && { total: game.total }) };
    return state();
  },
  reload: () => state(),
};

for await (const line of createInterface(process.stdin)) {
  const request = JSON.parse(line);
  console.log(JSON.stringify(ANSWERS[request.op](request)));
}
