// Says what came of a case.

import { counted, h } from "#dom.js";
import { differingSquares } from "#viewer/board/draw.js";
import { drawCounts } from "#viewer/counts.js";
import { drawSource } from "#viewer/coverage.js";
import { meaningOf } from "#viewer/meanings.js";
import { prose } from "#viewer/prose.js";
import { isSame } from "#viewer/spelling.js";
import { contextsOf, drawValue } from "#viewer/values.js";

/** @typedef {import("#viewer/board/guess.js").Boards} Boards */
/** @typedef {[Difference, Marks]} Row */

/** The board below has all of them marked. */
const MOST_SQUARES_NAMED = 8;

/** @type {(skin: Skin, viewed: Viewed, step: number, boards: Boards) => HTMLElement | false} It fails at `step`. */
export function drawOutcome(skin, viewed, step, boards) {
  const { status, reason, failure, marks, matters, met_in } = viewed;
  if (status === "unsupported") return h("p", { class: "callout" }, "The setup is unsupported: ", prose(reason ?? ""));
  if (status === "fixed") return h("p", { class: "callout" }, "This case is marked as known, but no longer fails.");
  if (!failure) return false;
  const hasCase = failure.kind !== "unfair";
  const where = hasCase && (step === 0 ? ", as the game starts" : `, at step ${step}`);
  const often = hasCase && met_in ? ` The search met it in ${counted(met_in, "case")}.` : "";
  return h(
    "section",
    { class: "callout bad failure", "aria-label": "Failure" },
    h("p", {}, h("code", { class: "badge bad" }, failure.kind), " ", h("strong", {}, prose(failure.summary)), where),
    h("p", {}, meaningOf(failure) + often),
    status === "known" && h("p", {}, reason ? prose(`Known to fail: ${reason}`) : "Known to fail."),
    hasCase && failure.differences.length > 0 && drawDifferences(skin, failure, marks, boards),
    // A trace quotes source, whose backticks are its own.
    failure.detail && h("pre", { tabindex: 0 }, failure.kind === "crash" ? failure.detail : prose(failure.detail)),
    !hasCase && drawCounts(failure),
    matters.length > 0 && h("p", { class: "matters" }, h("strong", {}, "What matters: "), prose(matters.join("; "))),
    drawSuspects(viewed),
  );
}

/** @type {(viewed: Viewed) => HTMLElement | false} The first as source, and the others by name. */
function drawSuspects({ suspects, source }) {
  const [first, ...others] = suspects.map(({ file, line }) => h("code", {}, `${file}:${line}`));
  if (!first) return false;
  return h(
    "div",
    { class: "suspects" },
    h("p", {}, h("strong", {}, "Suspect: "), first),
    source.length > 0 && drawSource(source, [suspects[0]?.line ?? 0]),
    others.length > 0 && h("p", {}, "Or:", ...others.flatMap((other) => [" ", other])),
  );
}

/** @type {(skin: Skin, failure: Failure, marks: Marks[], boards: Boards) => HTMLElement} */
function drawDifferences(skin, { columns, differences }, marks, boards) {
  /** @type {Row[]} */
  const named = [];
  let squares = 0;
  differences.forEach((difference, index) => {
    const own = bySquare(difference, boards);
    if (own.length === 0) named.push([difference, marks[index] ?? [[], []]]);
    for (const square of own) if (++squares <= MOST_SQUARES_NAMED) named.push([square, [[[]], [[]]]]);
  });
  const rows = named.map(([{ path, expected, actual, lacking }, marks]) => {
    const cells = contextsOf(skin, { views: [expected, actual], marks }).map((context, side) =>
      lacking === ["expected", "actual"][side]
        ? h("td", { class: "faint" }, "no such key")
        : h("td", {}, drawValue(lacking ? { ...context, other: context.view } : context, [])),
    );
    return h("tr", {}, h("th", { scope: "row" }, h("code", {}, path || "the view")), cells);
  });
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  const unnamed = squares - MOST_SQUARES_NAMED;
  const more = h("td", { colspan: 3, class: "faint" }, `and ${counted(unnamed, "more square")}`);
  const body = h("tbody", {}, rows, unnamed > 0 && h("tr", {}, more));
  return h("table", {}, h("thead", {}, h("tr", {}, h("td"), headings)), body);
}

/** @type {(difference: Difference, boards: Boards) => Difference[]} None unless it is a board, or a row of one. */
function bySquare({ path, expected, actual }, boards) {
  const keys = path ? path.split(".") : [];
  /** @type {(name: string, expected?: Json, actual?: Json) => Difference} */
  const square = (name, expected = null, actual = null) => ({ path: [...keys, name].join("."), expected, actual });
  const board = boards(keys);
  if (board) return differingSquares(board, expected, actual).map(([a, b]) => square(a.name, a.value, b.value));
  const isARow = /\d$/.test(path) && boards(keys.slice(0, -1)) && Array.isArray(expected) && Array.isArray(actual);
  if (!isARow || expected.length !== actual.length) return [];
  return expected.flatMap((value, at) => (isSame(value, actual[at]) ? [] : [square(String(at), value, actual[at])]));
}
