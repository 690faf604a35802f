// The first page of a report of `misplay diff`.

import { h } from "#dom.js";
import { addressOf } from "#viewer/address.js";
import { drawCoverage } from "#viewer/coverage.js";
import { drawCommand, drawNotices } from "#viewer/notices.js";
import { prose } from "#viewer/prose.js";

const SCOPE = "Old and new were compared with each other. Whether either follows the rules was not checked.";
const STOPPED = "The run was stopped before its end, so it is not a pass. This is the review so far.";

/** @type {(review: Review, report: RunReport) => import("#dom.js").Child[]} */
export function drawReview({ title, sections }, { told, interrupted }) {
  const drawn = sections.map(({ heading, lines }, index) =>
    h(
      "section",
      { class: "panel", "aria-label": heading },
      h("h2", {}, prose(heading)),
      h("pre", { tabindex: 0 }, lines.join("\n")),
      h("p", {}, h("a", { class: "link", href: addressOf(`failure-${index + 1}`) }, "Step through it")),
    ),
  );
  return [
    h("header", { class: "heading" }, h("h1", {}, title)),
    h("p", { class: "faint" }, SCOPE),
    interrupted && h("p", { class: "callout bad" }, STOPPED),
    ...drawn,
    ...(told ? [...drawNotices(told.notices), drawCoverage(told.listings), drawCommand(told)] : []),
  ];
}
