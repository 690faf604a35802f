// What the engine shows of its inner state: each seat's choice queue and reaction window, or any other JSON.

import { h } from "#dom.js";
import { drawAlone } from "#viewer/values.js";

/** @type {(skin: Skin, inside: Json) => HTMLElement[]} */
export function drawInside(skin, inside) {
  const seats = skin.queues?.(inside);
  if (!seats) return [drawAlone(skin, inside)];
  return seats.map(({ queue, window }, seat) => {
    const choices = queue.map((choice) => drawChoice(skin, choice));
    const parts = [
      h("dt", {}, "Choice queue"),
      h("dd", {}, queue.length > 0 ? h("ol", { class: "queue" }, choices) : drawAlone(skin, [])),
      h("dt", {}, "Reaction window"),
      h("dd", {}, drawAlone(skin, window)),
    ];
    const isIdle = queue.length + window.length === 0;
    const title = h("h3", {}, `Seat ${seat}`, isIdle && h("span", { class: "faint" }, " no choice, no window"));
    return h("div", { class: "seat" }, title, !isIdle && h("dl", {}, parts));
  });
}

/** @type {(skin: Skin, choice: Choice) => HTMLElement} */
function drawChoice(skin, { card, kind, attack, text }) {
  const flag = attack && h("span", { class: "badge warn" }, "attack");
  return h("li", {}, h("div", { class: "flow" }, drawAlone(skin, [card]), h("code", {}, kind), flag), h("p", {}, text));
}
