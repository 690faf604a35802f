// The layout of a Domination view: the turn, each seat, then the piles.

import { allAt, at, keysOf } from "#viewer/skin.js";

const TURN = { now: ["turn", "phase"], next: ["to_act", "asking"], "to spend": ["actions", "buys", "coins"] };
const STYLES = ["curse", "reaction", "attack", "treasure", "victory", "action"];

/** @type {(game: Game) => Skin} */
export function skin({ cards }) {
  const byName = new Map(Object.entries(cards));
  return {
    piece(name) {
      const card = byName.get(name);
      const style = STYLES.find((type) => card?.types.includes(type));
      return card && { style: `card ${style ?? ""}`, hint: `${card.types.join(", ")}; costs ${card.cost}` };
    },
    queues(inside) {
      // An outside engine may show anything here.
      const seats = at(inside, ["players"]);
      if (!Array.isArray(seats) || !seats.every(hasQueue)) return undefined;
      return /** @type {{ queue: Choice[], window: string[] }[]} */ (/** @type {unknown} */ (seats));
    },
    sections(frame, frames) {
      /** @type {(parent: Path, keys: string[]) => Section["rows"]} A pile that is always empty has no row. */
      const rows = (parent, keys) =>
        keys
          .map((key) => ({ label: key.replace("_", " "), paths: [[...parent, key]] }))
          .filter((row) => row.paths.some((path) => allAt(frames, path).some(isSomething)));
      const leader = frame.views[0] ?? frame.views[1];
      const seats = keysOf(allAt([frame], ["players"])).map((seat) => ({
        title: `Seat ${seat}`,
        badges: Object.entries({ turn: "their turn", to_act: "to act", winners: "wins" })
          .filter(([key]) => [at(leader, [key])].flat().includes(Number(seat)))
          .map(([, badge]) => badge),
        rows: rows(["players", seat], ["hand", "in_play", "deck", "discard", "aside", "reactions", "score"]),
      }));
      const turn = Object.entries(TURN).map(([label, keys]) => ({ label, paths: keys.map((key) => [key]) }));
      return [
        { title: "Game", badges: [], rows: [...turn, ...rows([], ["winners"])] },
        ...seats,
        { title: "Piles", badges: [], rows: rows([], ["supply", "trash"]) },
      ];
    },
  };
}

/** @type {(value: Json | undefined) => boolean} */
const isSomething = (value) => (Array.isArray(value) ? value.length > 0 : value !== undefined);

/** @type {(seat: Json) => boolean} */
function hasQueue(seat) {
  const [queue, window] = [at(seat, ["queue"]), at(seat, ["window"])];
  /** @type {(choice: Json) => boolean} */
  const isChoice = (choice) => ["card", "kind", "text"].every((key) => typeof at(choice, [key]) === "string");
  return Array.isArray(window) && Array.isArray(queue) && queue.every(isChoice);
}
