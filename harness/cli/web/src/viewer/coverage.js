// The lines that a run never reached.

import { counted, grouped, h, panel } from "#dom.js";

/** @type {(files: NonNullable<Summary["coverage"]>) => HTMLElement} */
export function drawCoverage(files) {
  const all = files.reduce((sum, { lines }) => sum + lines, 0);
  const missed = files.reduce((sum, { never_reached }) => sum + never_reached.length, 0);
  const wanting = files
    .filter(({ never_reached }) => never_reached.length > 0)
    .map(({ file, loaded, never_reached }) =>
      h("p", {}, h("code", {}, file), loaded ? `: never reached ${ranges(never_reached)}` : ": never loaded"),
    );
  return panel("Coverage", h("p", {}, `${grouped(all - missed)} of ${counted(all, "line")} reached.`), ...wanting);
}

/** @type {(lines: number[]) => string} `3, 7-9` */
function ranges(lines) {
  const firsts = lines.filter((line, at) => lines[at - 1] !== line - 1);
  const lasts = lines.filter((line, at) => lines[at + 1] !== line + 1);
  return firsts.map((first, at) => (first === lasts[at] ? first : `${first}-${lasts[at]}`)).join(", ");
}
