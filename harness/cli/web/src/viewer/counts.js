// The counts of unfair chance: how often each outcome was seen, against how often it was expected.

/* global Chart */
import { grouped, h } from "#dom.js";

/** @typedef {{ outcome: string, expected: number, seen: number }} Count */

/** Past this ratio of the commonest outcome to the rarest, the rare one's bars would not show on a plain scale. */
const WIDEST_PLAIN_RANGE = 200;
const LONGEST_LABEL = 16;
const DARK = matchMedia("(prefers-color-scheme: dark)");

/** @type {(failure: Failure) => HTMLElement} */
export function drawCounts({ differences }) {
  const counts = differences.map((it) => ({
    outcome: it.path,
    expected: Number(it.expected),
    seen: Number(it.actual),
  }));
  if (counts.every(({ outcome }) => !Number.isNaN(Number(outcome)))) {
    counts.sort((a, b) => Number(a.outcome) - Number(b.outcome));
  }
  const furthest = counts.reduce((worst, count) => (surprise(count) > surprise(worst) ? count : worst));
  const [seen, expected] = [grouped(furthest.seen), grouped(furthest.expected)];
  const gist = `Furthest off is ${furthest.outcome}: seen ${seen} times, and expected ${expected} times.`;
  const canvas = h("canvas", { role: "img", "aria-label": `Seen and expected counts of each outcome. ${gist}` });
  // Only a report with such a failure has the library.
  void import("chart.js").then(() => plot(canvas, counts));
  return h(
    "div",
    { class: "counts panel" },
    h("figure", {}, h("div", {}, canvas), h("figcaption", { class: "faint" }, gist)),
    h("div", { class: "rows", role: "group", "aria-label": "Counts", tabindex: 0 }, drawTable(counts, furthest)),
  );
}

/** @type {(count: Count) => number} In standard deviations, roughly, as the terminal ranks them. */
const surprise = ({ expected, seen }) => Math.abs(seen - expected) / Math.sqrt(Math.max(expected, 0.1));

/** @type {(counts: Count[], furthest: Count) => HTMLElement} */
function drawTable(counts, furthest) {
  const share = new Intl.NumberFormat("en-US", { style: "percent", signDisplay: "exceptZero" });
  const rows = counts.map((count) => {
    const { outcome, expected, seen } = count;
    const cells = [
      h(count === furthest ? "mark" : "span", {}, grouped(seen)),
      expected.toLocaleString("en-US", { minimumFractionDigits: 1 }),
      expected > 0 && share.format(seen / expected - 1),
    ];
    return h("tr", {}, h("th", { scope: "row" }, outcome), ...cells.map((cell) => h("td", {}, cell)));
  });
  const headings = ["outcome", "seen", "expected", "off by"].map((name) => h("th", { scope: "col" }, name));
  return h("table", {}, h("thead", {}, h("tr", {}, headings)), h("tbody", {}, rows));
}

/** @type {(canvas: HTMLCanvasElement, counts: Count[]) => void} */
function plot(canvas, counts) {
  if (!canvas.isConnected) return;
  // A canvas cannot read the style sheet, which has the colours for light and dark.
  const { color, accentColor, borderTopColor: line, fontFamily } = getComputedStyle(canvas);
  Object.assign(Chart.defaults, { color, borderColor: line }).font.family = fontFamily;
  const expected = counts.map((count) => count.expected);
  const rising = counts.map((count) => Math.max(count.seen, count.expected, 1)).sort((a, b) => a - b);
  const isWide = (rising.at(-1) ?? 0) > WIDEST_PLAIN_RANGE * (rising[0] ?? 0);
  const chart = new Chart(canvas, {
    type: "bar",
    data: {
      labels: counts.map(({ outcome }) => shortened(outcome)),
      datasets: [
        { label: "seen", data: counts.map((count) => count.seen), backgroundColor: accentColor },
        { label: "expected", data: expected, backgroundColor: line, borderColor: color, borderWidth: 1 },
      ],
    },
    options: {
      locale: "en-US",
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { title: { display: true, text: "outcome" }, grid: { display: false } },
        y: {
          type: isWide ? "logarithmic" : "linear",
          title: { display: true, text: isWide ? "draws, logarithmic" : "draws" },
          ticks: { maxTicksLimit: 7 },
        },
      },
    },
  });
  const redraw = () => {
    chart.destroy();
    plot(canvas, counts);
  };
  DARK.addEventListener("change", redraw, { once: true });
}

/** @type {(label: string) => string} */
const shortened = (label) => (label.length > LONGEST_LABEL ? `${label.slice(0, LONGEST_LABEL - 1)}…` : label);
