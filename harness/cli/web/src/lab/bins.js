// Cuts the values of one counter into bins that suit just the rows that are plotted.

const MOST_BINS = 60;
const ROUND_STEPS = [1, 2, 5, 10];

/**
 * Every bin from the lowest to the highest, as shares of each row's games. All rows have the same edges.
 * @param {Values[]} rows
 * @returns {Bins | undefined} Nothing unless there are two different values.
 */
export function binned(rows) {
  const ends = rows.flatMap((values) => [values.at(0)?.[0] ?? [], values.at(-1)?.[0] ?? []]).flat();
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  if (!(least < most)) return undefined;
  const areWhole = rows.every((values) => values.every(([value]) => Number.isInteger(value)));
  const width = roundUp(Math.max((most - least) / (MOST_BINS - 1), areWhole ? 1 : 0));
  // A value on an edge must not slip into the bin below, as 0.3 / 0.1 would.
  const binOf = (/** @type {number} */ value) => Math.floor(value / width + 1e-6);
  // An empty bin at each end brings the lines down to the axis.
  const first = binOf(least) - 1;
  const edges = Array.from({ length: binOf(most) - first + 2 }, (_, index) => (first + index) * width);
  const shares = rows.map((values) => {
    const total = values.reduce((sum, [, games]) => sum + games, 0);
    const bins = Map.groupBy(values, ([value]) => binOf(value) - first);
    return edges.map((_, bin) => bins.get(bin)?.reduce((sum, [, games]) => sum + games / total, 0) ?? 0);
  });
  return { width, isOneNumber: areWhole && width === 1, edges, shares };
}

/** @param {number} width */
function roundUp(width) {
  const power = 10 ** Math.floor(Math.log10(width));
  return ROUND_STEPS.map((step) => step * power).find((round) => round >= width) ?? width;
}
