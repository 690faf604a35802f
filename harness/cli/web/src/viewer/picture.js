// Text of several lines, kept in its shape: a game's own `picture`, or a string in its view.

import { h } from "#dom.js";
import { prose } from "#viewer/prose.js";
import { lettersOf } from "#viewer/spelling.js";

/** Two sides may draw in two styles. Past this share of their letters, that is more likely than a fault. */
const MOST_THAT_DIFFERS = 0.3;

/** @type {(pictures: Two<Picture | null>, side: number, pair: Pair) => HTMLElement} Marked only if the views are. */
export function drawPicture(pictures, side, { marks, may_differ = false }) {
  const [own, other] = [pictures[side], pictures[1 - side]];
  if (!own) return h("span", { class: "faint" }, "none");
  if (own.picture === undefined) {
    const why = h("pre", {}, prose(own.error ?? ""));
    return h("details", {}, h("summary", { class: "faint" }, "The picture could not be drawn."), why);
  }
  const against = marks.flat().length > 0 ? other?.picture : undefined;
  const differing = runsOf(own.picture, against ?? own.picture).filter((run) => run.differs);
  const isAlike = differing.map((run) => run.text).join("").length <= MOST_THAT_DIFFERS * own.picture.length;
  return drawLines(own.picture, isAlike ? against : undefined, may_differ);
}

/** @type {(text: string, other: string | undefined, mayDiffer: boolean) => HTMLElement} */
export function drawLines(text, other, mayDiffer) {
  const runs = runsOf(text, other ?? text).map(({ text, differs }) =>
    differs ? h(mayDiffer ? "span" : "mark", { class: mayDiffer && "apart" }, text) : text,
  );
  return h("pre", { class: "picture", tabindex: 0 }, runs);
}

/** @type {(text: string, other: string) => { text: string, differs: boolean }[]} Compared line by line. */
function runsOf(text, other) {
  /** @type {ReturnType<typeof runsOf>} */
  const runs = [];
  /** @type {(text: string, differs: boolean) => void} */
  const add = (text, differs) => {
    const last = runs.at(-1);
    if (last?.differs === differs) last.text += text;
    else runs.push({ text, differs });
  };
  const others = other.split("\n");
  text.split("\n").forEach((line, number) => {
    const [own, its] = [lettersOf(line), lettersOf(others[number] ?? "")];
    // After a piece of another width, the rest of the line matches from its end.
    const shift = its.length - own.length;
    const end = own.findLastIndex((letter, index) => letter !== its[index + shift]);
    if (number > 0) add("\n", false);
    own.forEach((letter, index) => add(letter, index <= end && letter !== its[index]));
  });
  return runs;
}
