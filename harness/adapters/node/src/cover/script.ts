import type { Profiler } from "node:inspector";

import type { Site } from "./sites.js";

/** Turns V8's counts for the ranges of one script into the sites that ran. */
export class Script {
  readonly #sites: Site[];
  /** For each site, the length of the innermost function known to hold it. */
  readonly #holders: number[];
  /** The indices of the sites within each function, by its range. */
  readonly #within = new Map<string, number[]>();

  constructor(sites: Site[]) {
    this.#sites = sites;
    this.#holders = sites.map(() => Infinity);
  }

  /** V8 names a function once the one around it has run, and from then on only if either has run again. */
  *ran(functions: Profiler.FunctionCoverage[]): Iterable<Site> {
    const met = functions.flatMap(({ ranges }) => (ranges[0] ? { ranges, ...this.#meet(ranges[0]) } : []));
    for (const { ranges, length, indices } of met) {
      if (ranges.every(({ count }) => count === 0)) continue;
      for (const index of indices) {
        const site = this.#sites[index];
        if (!site || this.#holders[index] !== length) continue;
        // A range comes after those around it.
        const range = ranges.findLast((it) => it.startOffset <= site.offset && site.offset < it.endOffset);
        if (range?.count) yield site;
      }
    }
  }

  #meet({ startOffset, endOffset }: Profiler.CoverageRange): { length: number; indices: number[] } {
    const [key, length] = [`${startOffset}-${endOffset}`, endOffset - startOffset];
    let indices = this.#within.get(key);
    if (!indices) {
      indices = [];
      for (const [index, { offset }] of this.#sites.entries()) {
        if (offset < startOffset || offset >= endOffset) continue;
        indices.push(index);
        this.#holders[index] = Math.min(length, this.#holders[index] ?? Infinity);
      }
      this.#within.set(key, indices);
    }
    return { length, indices };
  }
}
