/** Serves a small boardgame.io game, sound or with one planted fault: `node boardgame-games.js GAME [FAULT]`. */
import { INVALID_MOVE, PlayerView } from "boardgame.io/dist/cjs/core.js";
import { assume, serve } from "misplay";
import { adapter } from "misplay/boardgame-io";

const [name, fault] = process.argv.slice(2);
const upTo = (length) => Array.from({ length }, (_, index) => index);
let marksOutsideG = 0;

/** Players mark two cells a turn, until the row is full. */
const row = {
  name: "row",
  minPlayers: 2,
  maxPlayers: 3,
  setup: (_, { cells } = { cells: 6 }) => ({ cells: Array(cells).fill(null), marks: (marksOutsideG = 0) }),
  moves: {
    mark({ G, ctx, playerID, events }, cell) {
      if (fault === "overwrites" ? G.cells[cell] === undefined : G.cells[cell] !== null) return INVALID_MOVE;
      G.cells[cell] = playerID;
      G.marks = fault === "outside" ? ++marksOutsideG : G.marks + 1;
      if (fault === "nan" && G.marks === 3) G.bonus += 1;
      if (fault === "set" && G.marks === 3) G.seen = new Set([cell]);
      if (fault === "ctx" && G.marks === 3) ctx.playOrder.reverse();
      if (fault === "players" && playerID === "2") throw new Error("no colour for a third player");
      if (fault === "stranger" && G.marks === 1) events.endTurn({ next: "7" });
      if (fault === "phase" && G.marks === 2) events.setPhase("misspelt");
      if (fault === "variant" && G.cells.length === 4) throw new Error("the short row is not ready");
    },
  },
  turn: { maxMoves: 2, onEnd: ({ events }) => void (fault === "hook" && events.endTurn()) },
  endIf: ({ G }) => fault !== "stuck" && !G.cells.includes(null) && { draw: true },
  ai: {
    enumerate: (G) => [
      ...G.cells.flatMap((mark, cell) => (mark === null ? [{ move: "mark", args: [cell] }] : [])),
      ...(fault === "listed" ? [{ move: "mark", args: [0] }] : []),
    ],
  },
};

/** Players roll until they stop, which is an event, or throw a 1. */
const dice = {
  name: "dice",
  setup: ({ random }) => ({ scores: [0, 0], targets: random.Shuffle([12, 15, 18]), luck: random.Number() }),
  moves: {
    roll({ G, playerID, random, events }) {
      const face = fault === "impure" ? Math.ceil(Math.random() * 6) : random.D6();
      G.scores[playerID] += face + random.Die(3, 2)[0];
      if (face === 1) events.endTurn();
    },
  },
  turn: { minMoves: 1 },
  endIf: ({ G }) => Math.max(...G.scores) >= G.targets[0],
};

/** Each round, all seal a card at once. Then the current player opens the bids. */
const bids = {
  name: "bids",
  setup({ ctx, random }) {
    const deck = random.Shuffle(upTo(40));
    const hand = () => ({ hand: deck.splice(0, 3), bid: null });
    const players = Object.fromEntries(ctx.playOrder.map((player) => [player, hand()]));
    return { players, secret: { deck }, opened: [] };
  },
  playerView(context) {
    const view = PlayerView.STRIP_SECRETS(context);
    return fault === "view" ? { ...view, next: context.G.secret.deck[0] } : view;
  },
  phases: {
    sealing: {
      start: true,
      next: "opening",
      turn: {
        activePlayers: { all: "seal", maxMoves: 1 },
        stages: {
          seal: {
            moves: {
              bid: {
                redact: fault !== "log",
                move({ G, playerID, log }, card) {
                  const player = G.players[playerID];
                  if (!player.hand.includes(card)) return INVALID_MOVE;
                  player.hand = player.hand.filter((other) => other !== card);
                  player.bid = card;
                  if (fault === "metadata") log.setMetadata(card);
                },
              },
            },
          },
        },
      },
      endIf: ({ G }) => Object.values(G.players).every(({ bid }) => bid !== null),
    },
    opening: {
      next: "sealing",
      moves: {
        open: {
          client: fault === "client",
          move({ G, ctx, events }) {
            G.opened = ctx.playOrder.map((player) => G.players[player].bid);
            for (const player of ctx.playOrder) G.players[player].bid = null;
            events.endPhase();
          },
        },
      },
    },
  },
  endIf: ({ G }) => Object.values(G.players).every(({ hand, bid }) => hand.length === 0 && bid === null),
  ai: {
    enumerate: (G, ctx, playerID) =>
      ctx.phase === "opening"
        ? [{ move: "open" }]
        : G.players[playerID].hand.map((card) => ({ move: "bid", args: [card] })),
  },
};

/** A card is played face up by its place in a hidden hand, so the log tells more than the view, and no secret. */
const places = {
  name: "places",
  setup: () => ({ players: { 0: [1, 1, 0, 2], 1: [0, 1, 1, 2] }, pile: [] }),
  playerView: PlayerView.STRIP_SECRETS,
  moves: { play: ({ G, playerID }, place) => void G.pile.push(...G.players[playerID].splice(place, 1)) },
  turn: { maxMoves: 1 },
  endIf: ({ G }) => G.pile.length === 8,
  ai: { enumerate: (G, _, playerID) => G.players[playerID].map((_, place) => ({ move: "play", args: [place] })) },
};

/** A plugin that counts moves. Its fault is to change its data in place, which an undo cannot take back. */
const counter = {
  name: "counter",
  setup: () => ({ moves: 0 }),
  api: ({ data }) => ({ data: fault === "undo" ? data : { ...data } }),
  flush: ({ api }) => ({ moves: ++api.data.moves }),
};

const adapters = {
  row: () =>
    adapter(row, {
      allPlays: true,
      setupData: [{ cells: 6 }, { cells: 4 }],
      broken: ({ G }) => (fault === "invariant" && G.marks > 3 ? ["few marks"] : []),
      rules: {
        "a mark counts"({ G }, play) {
          assume(play.includes("mark"));
          return { G: { marks: G.marks + (fault === "rule" ? 2 : 1) } };
        },
      },
      symmetries: fault === "symmetry" ? [{ view: (view) => ({ ...view, G: { ...view.G, cells: view.G.cells.reverse() } }) }] : [],
    }),
  counted: () => adapter({ ...row, plugins: [counter] }),
  // An `undefined` in a list comes back as null.
  saved: () => adapter({ ...row, setup: () => ({ cells: [null, null, undefined], marks: 0 }) }),
  dice: () => adapter(dice, { candidates: () => [{ move: "roll" }, { event: "endTurn" }, { move: "absent" }] }),
  bids: () =>
    adapter(bids, {
      allPlays: true,
      initialState: fault === "initial",
      knows:
        fault === "view" || fault === "knows" ? ({ G, playerID }) => [G.players[playerID], G.opened] : undefined,
    }),
  places: () => adapter(places),
};

await serve(adapters[name]());
