// The game of climb.py, with another generator. With no argument it is a sound engine.
//
// cliff  a fault: a climber can fall below the ground
// seven  a fault: the die has a seventh face
// model  a model that takes each outcome from what the engine drew

import { Dice, Refused, follow, serve } from "misplay";

const quirks = new Set(process.argv.slice(2));
const CARDS = [-2, 0, 3, 5];
const DIE = [1, 2, 3, 4, 5, 6, ...(quirks.has("seven") ? [7] : [])];

function start({ seed = 0 }) {
  const chance = quirks.has("model") ? follow : new Dice(seed);
  return { chance, turn: 0, heights: [0, 0], rolled: 0, deck: chance.shuffle("deck", CARDS) };
}

const plays = ({ turn, heights }) => (Math.max(...heights) >= 20 ? [] : [`${turn} roll`, `${turn} turn`]);

function play(game, text) {
  if (!plays(game).includes(text)) throw new Refused("not now");
  let height = game.heights[game.turn];
  if (text.endsWith("roll")) {
    game.rolled = game.chance.pick("die", DIE);
    height += game.rolled === 1 ? -1 : game.rolled;
  } else {
    height += game.deck[0];
    game.deck = game.deck.length > 1 ? game.deck.slice(1) : game.chance.shuffle("deck", CARDS);
  }
  game.heights[game.turn] = quirks.has("cliff") ? height : Math.max(0, height);
  game.turn = 1 - game.turn;
}

await serve({
  game: "climb",
  over: (game) => plays(game).length === 0,
  start,
  play,
  view: ({ turn, heights, rolled, deck }) => ({ turn, heights, rolled, deck }),
  plays,
  allPlays: true,
  generate: (seed) => ({ seed }),
  ...(quirks.has("model") ? { followsChance: true } : { drew: (game) => game.chance.take() }),
});
