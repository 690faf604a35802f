import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";

import { eachLine } from "../src/lines.js";

const byteByByte = (text: string): Readable =>
  Readable.from(
    [...Buffer.from(text)].map((byte) => Buffer.of(byte)),
    { objectMode: false },
  );

test("lines come whole and one at a time, however they were cut", async () => {
  const seen: string[] = [];
  await eachLine(byteByByte("a♥\u2028b\nc\nlast"), async (line) => {
    seen.push(line);
    await setImmediate();
    seen.push("done");
  });
  assert.deepEqual(seen, ["a♥\u2028b", "done", "c", "done", "last", "done"]);
});

test("an error ends the reading", async () => {
  const reading = eachLine(byteByByte("a\nb\n"), (line) => Promise.reject(new Error(line)));
  await assert.rejects(reading, { message: "a" });
});
