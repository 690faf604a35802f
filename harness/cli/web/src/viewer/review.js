// The first page of a report of `misplay diff`.

import { h, panel } from "#dom.js";
import { addressOf } from "#viewer/address.js";

/** @type {(review: Review) => HTMLElement[]} */
export function drawReview({ title, sections, notices }) {
  const drawn = sections.map(({ heading, lines }, index) =>
    panel(
      heading,
      h("pre", { tabindex: 0 }, lines.join("\n")),
      h("p", {}, h("a", { href: addressOf(`failure-${index + 1}`) }, "Step through it")),
    ),
  );
  return [
    h("header", { class: "heading" }, h("h1", {}, title)),
    ...drawn,
    ...notices.map(([label, text]) => h("p", { class: "callout" }, h("strong", {}, `${label}: `), text)),
  ];
}
