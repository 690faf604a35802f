// Copies the installed Chart.js and its licences into vendor/. With --check, only says whether they are there.

import { readFileSync, writeFileSync } from "node:fs";

const SOURCES = {
  "chart.umd.min.js": ["chart.js", "chart.umd.min.js"],
  "chart.js.LICENSE": ["chart.js", "../LICENSE.md"],
  "kurkle-color.LICENSE": ["@kurkle/color", "../LICENSE"],
};

for (const [name, [library, path]] of Object.entries(SOURCES)) {
  const source = readFileSync(new URL(path, import.meta.resolve(library)));
  const copy = new URL(`vendor/${name}`, import.meta.url);
  if (!process.argv.includes("--check")) writeFileSync(copy, source);
  else if (!source.equals(readFileSync(copy))) throw new Error(`vendor/${name} is stale: see vendor/README.md`);
}
