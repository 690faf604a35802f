// Lines of the game's source: those that a run never reached, and a suspect.

import { counted, h, panel } from "#dom.js";

/** The files after so many start folded. */
const MOST_OPEN = 5;

/** @type {(listings: Listing[]) => HTMLElement | false} */
export const drawCoverage = (listings) => listings.length > 0 && panel("Never reached", listings.map(drawListing));

/** @type {(listing: Listing, index: number) => HTMLElement} */
function drawListing({ file, loaded, never_reached, source }, index) {
  if (!loaded) return h("p", {}, h("code", {}, file), ": never loaded");
  const unshown = never_reached.filter((line) => line > (source.at(-1)?.[0] ?? 0));
  return h(
    "details",
    { open: index < MOST_OPEN },
    h("summary", {}, h("code", {}, file), `: ${counted(never_reached.length, "line")}`),
    source.length > 0 && drawSource(source, never_reached),
    unshown.length > 0 && h("p", {}, `There is no source here for ${ranges(unshown)}.`),
  );
}

/** @type {(source: Source, marked: number[]) => HTMLElement} */
export function drawSource(source, marked) {
  const [width, isMarked] = [String(source.at(-1)?.[0]).length, new Set(marked)];
  const lines = source.map(([number, text], index) => {
    const followsAGap = index > 0 && source[index - 1]?.[0] !== number - 1;
    const line = `${String(number).padStart(width)}  ${text}\n`;
    return h(isMarked.has(number) ? "mark" : "span", { class: followsAGap && "after-a-gap" }, line);
  });
  return h("pre", { class: "source", tabindex: 0 }, lines);
}

/** @type {(lines: number[]) => string} `3, 7-9` */
function ranges(lines) {
  const firsts = lines.filter((line, at) => lines[at - 1] !== line - 1);
  const lasts = lines.filter((line, at) => lines[at + 1] !== line + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join(", ");
}
