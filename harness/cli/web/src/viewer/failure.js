// Says what came of a case.

import { counted, h } from "#dom.js";
import { drawCounts } from "#viewer/counts.js";
import { meaningOf } from "#viewer/meanings.js";
import { contextsOf, drawValue } from "#viewer/values.js";

/** @type {(skin: Skin, viewed: Viewed, step: number) => HTMLElement | false} `step` is where it fails, if it does. */
export function drawOutcome(skin, viewed, step) {
  const { status, reason, failure, marks, matters, met_in } = viewed;
  if (status === "unsupported") return h("p", { class: "callout" }, `The setup is unsupported: ${reason ?? ""}`);
  if (status === "fixed") return h("p", { class: "callout" }, "This case is marked as known, but no longer fails.");
  if (!failure) return false;
  const hasCase = failure.kind !== "unfair";
  const where = hasCase && (step === 0 ? ", as the game starts" : `, at step ${step}`);
  const often = hasCase && met_in ? ` The search met it in ${counted(met_in, "case")}.` : "";
  return h(
    "section",
    { class: "callout bad failure", "aria-label": "Failure" },
    h("p", {}, h("code", { class: "badge bad" }, failure.kind), " ", h("strong", {}, failure.summary), where),
    h("p", {}, meaningOf(failure) + often),
    status === "known" && h("p", {}, reason ? `Known to fail: ${reason}` : "Known to fail."),
    hasCase && failure.differences.length > 0 && drawDifferences(skin, failure, marks),
    failure.detail && h("pre", { tabindex: 0 }, failure.detail),
    !hasCase && drawCounts(failure),
    matters.length > 0 && h("p", { class: "matters" }, h("strong", {}, "What matters: "), matters.join("; ")),
    drawSuspects(viewed),
  );
}

/** @type {(viewed: Viewed) => HTMLElement | false} The first as source, and the others by name. */
function drawSuspects({ suspects, source }) {
  const [first, ...others] = suspects.map(({ file, line }) => h("code", {}, `${file}:${line}`));
  if (!first) return false;
  const width = String(source.at(-1)?.[0]).length;
  const lines = source.map(([number, text]) =>
    h(number === suspects[0]?.line ? "mark" : "span", {}, `${String(number).padStart(width)}  ${text}\n`),
  );
  return h(
    "div",
    { class: "suspects" },
    h("p", {}, h("strong", {}, "Suspect: "), first),
    lines.length > 0 && h("pre", { tabindex: 0 }, lines),
    others.length > 0 && h("p", {}, "Or:", ...others.flatMap((other) => [" ", other])),
  );
}

/** @type {(skin: Skin, failure: Failure, marks: Marks[]) => HTMLElement} */
function drawDifferences(skin, { columns, differences }, marks) {
  const rows = differences.map(({ path, expected, actual, lacking }, index) => {
    const cells = contextsOf(skin, { views: [expected, actual], marks: marks[index] ?? [[], []] }).map(
      (context, side) =>
        lacking === ["expected", "actual"][side]
          ? h("td", { class: "faint" }, "no such key")
          : h("td", {}, drawValue(lacking ? { ...context, other: context.view } : context, [])),
    );
    return h("tr", {}, h("th", { scope: "row" }, h("code", {}, path || "the view")), cells);
  });
  const headings = columns.map((column) => h("th", { scope: "col" }, column));
  return h("table", {}, h("thead", {}, h("tr", {}, h("td"), headings)), h("tbody", {}, rows));
}
