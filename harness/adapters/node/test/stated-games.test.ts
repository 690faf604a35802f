/** Rules, symmetries and simplified models, through the binary. */
import assert from "node:assert/strict";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

import { FaultFound, check } from "../src/index.js";

const cwd = mkdtempSync(join(tmpdir(), "misplay-"));
after(() => rmSync(cwd, { recursive: true }));

const search = (subject: string): Promise<string> =>
  check({
    cwd,
    cases: 40,
    seed: 1,
    engine: ["node", join(import.meta.dirname, "stated-games.js"), ...subject.split(" ")],
    args: ["--jobs=1", "--timeout=30", "--shrink-time=0.01"],
  });

const SOUND: Record<string, RegExp> = { rules: /walksOne/, pair: /walksOne/, symmetry: /no fault/, model: /roll 100%/ };
for (const [subject, tested] of Object.entries(SOUND))
  test(`the sound game passes with \`${subject}\``, async () => assert.match(await search(subject), tested));

const PLANTED: Record<string, RegExp> = {
  "rules stride": /error\[rule\].*`walksOne`/,
  "pair stride": /error\[rule\].*`walksOne`/,
  "rules forgets": /error\[rule\].*`remembers`.*a place is missing[\s|]+at .*stated-games\.js:\d+/s,
  "rules typo": /error\[rule-error\].*`remembers`.*TypeError/s,
  "symmetry stride": /error\[asymmetry\].*`seats`/,
  "symmetry typo": /error\[rule-error\].*`seats`.*TypeError/s,
  "model die": /error\[views-differ\].*allows 2 outcomes/s,
  "model unlisted": /error\[plays-differ\]/,
};
for (const [subject, message] of Object.entries(PLANTED))
  test(`the fault \`${subject}\` is found`, () => assert.rejects(search(subject), { name: FaultFound.name, message }));
