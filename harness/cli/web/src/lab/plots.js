// A histogram of each counter, with a line for each chosen row.

/* global Chart */
import "chart.js";
import { fill, h, panel } from "#dom.js";
import { binned } from "#lab/bins.js";

/** @typedef {{ name: string, slot: number, row: Row }} Series `slot` decides how its line looks. */

/** Colours alone would not do for everyone. */
const DASHES = [[], [6, 3], [2, 2]];
const COLOURS = 7;
/** @type {Bins} */
const NO_BINS = { width: 1, isOneNumber: true, edges: [], shares: [] };

export class Plots {
  #legend = h("ul", { class: "key" });
  #flat = h("p", { class: "hint" });
  #plots;
  element;

  /** @param {Catalogue["counters"]} counters */
  constructor(counters) {
    this.#plots = counters.map((counter) => {
      const canvas = h("canvas", { role: "img", "aria-label": `The distribution of ${counter.label}` });
      const caption = h("figcaption", {}, h("h3", {}, counter.label), h("p", { class: "hint" }, counter.summary));
      return { counter, figure: h("figure", { hidden: true }, caption, h("div", {}, canvas)), chart: newChart(canvas) };
    });
    const figures = this.#plots.map(({ figure }) => figure);
    this.element = panel("Distributions", this.#legend, h("div", { class: "plots" }, figures), this.#flat);
  }

  /** Chart.js keeps every chart until it is told otherwise. */
  destroy() {
    for (const { chart } of this.#plots.splice(0)) chart.destroy();
  }

  /**
   * Draws one plot at each step, so that the caller can let the browser breathe between them.
   * @param {Series[]} series
   */
  *draw(series) {
    const swatches = series.map(({ slot }) =>
      h("span", { class: `swatch colour-${slot % COLOURS} dash-${slot % DASHES.length}` }),
    );
    const entries = series.map(({ name }, index) => h("li", {}, swatches[index], name));
    fill(this.#legend, series.length > 0 ? entries : h("li", { class: "hint" }, "No row is ticked."));
    // A canvas cannot read the style sheet, which has the colours for light and dark.
    const colours = swatches.map((swatch) => getComputedStyle(swatch).color);
    Chart.defaults.color = getComputedStyle(this.#legend).color;
    Chart.defaults.font.family = getComputedStyle(this.#legend).fontFamily;
    Chart.defaults.borderColor = getComputedStyle(this.element).borderTopColor;
    for (const [at, { counter, figure, chart }] of this.#plots.entries()) {
      const bins = binned(series.map(({ row }) => row.values[at] ?? []));
      figure.hidden = !bins;
      if (!bins) continue;
      // A bin of one whole number stands over that number.
      chart.data.labels = bins.edges.map((edge) => (bins.isOneNumber ? edge : edge + bins.width / 2));
      chart.data.datasets = series.map(({ name, slot }, index) => ({
        label: name,
        data: bins.shares[index] ?? [],
        borderColor: colours[index],
        backgroundColor: `rgb(from ${colours[index]} r g b / 0.08)`,
        borderDash: DASHES[slot % DASHES.length],
      }));
      chart.options = options(counter.format, bins);
      chart.update();
      yield;
    }
    const flat = this.#plots.filter(({ figure }) => figure.hidden).map(({ counter }) => counter.label);
    fill(this.#flat, series.length > 0 && flat.length > 0 && `No spread to plot: ${flat.join(", ")}.`);
  }
}

/** @type {(canvas: HTMLCanvasElement) => import("chart.js").Chart<"line", number[], number>} */
const newChart = (canvas) => new Chart(canvas, { type: "line", data: { datasets: [] }, options: options("", NO_BINS) });

/** @type {(format: string, bins: Bins) => import("chart.js").ChartOptions<"line">} */
function options(format, { width, isOneNumber, edges }) {
  /** @type {Intl.NumberFormatOptions} */
  const digits = { style: format === "share" ? "percent" : "decimal", maximumSignificantDigits: 6 };
  const spell = (/** @type {number} */ value) => value.toLocaleString("en-US", digits);
  const range = (edge = 0) => (isOneNumber ? spell(edge) : `${spell(edge)} to under ${spell(edge + width)}`);
  const stepSize = width >= 1 && edges.length < 8 ? width : undefined;
  return {
    locale: "en-US",
    animation: false,
    maintainAspectRatio: false,
    interaction: { mode: "index", intersect: false },
    elements: { line: { stepped: "middle", fill: "origin", borderWidth: 1.75 }, point: { radius: 0 } },
    scales: {
      x: {
        type: "linear",
        min: edges[0],
        max: edges.at(-1),
        grid: { drawOnChartArea: false },
        ticks: { maxRotation: 0, includeBounds: false, stepSize, format: digits },
      },
      y: {
        min: 0,
        ticks: { maxTicksLimit: 5, format: { style: "percent", minimumFractionDigits: 0, maximumFractionDigits: 1 } },
      },
    },
    plugins: {
      legend: { display: false },
      tooltip: { callbacks: { title: ([item]) => range(item && edges[item.dataIndex]) } },
    },
  };
}
