import assert from "node:assert/strict";
import { test } from "node:test";

import { Dialogue, Refused, oneOf, pick } from "../src/index.js";

const YES_OR_NO = oneOf(0, "yes-no", { yes: true, no: false });

test("the engine waits at each question that is not forced", async () => {
  const [dialogue, answers] = [new Dialogue(), [] as unknown[]];
  await dialogue.start(async () => {
    answers.push(await dialogue.ask(pick(0, ["a", "a"], { least: 1, most: 1 })));
    answers.push(await dialogue.ask(YES_OR_NO));
    answers.push(await dialogue.ask(pick(1, ["a", "b"], { least: 1, most: 1 })));
  });
  assert.deepEqual([dialogue.question?.kind, answers], ["yes-no", [["a"]]]);
  await assert.rejects(dialogue.play("1 pick b"), Refused);
  await dialogue.play("0 no");
  await dialogue.play("1 pick b");
  assert.deepEqual([dialogue.question, answers], [undefined, [["a"], false, ["b"]]]);
  await assert.rejects(dialogue.play("0 no"), /the game is over/);
});

test("one play answers a question that is asked several times", async () => {
  const [dialogue, answers] = [new Dialogue(), [] as boolean[]];
  await dialogue.start(async () => {
    while (answers.length < 4) answers.push(await dialogue.ask(YES_OR_NO, 2));
  });
  await dialogue.play("0 yes");
  await dialogue.play("0 no");
  assert.deepEqual(answers, [true, true, false, false]);
});

test("an exception in the engine comes out of play, and is never a refusal", async () => {
  for (const [thrown, name] of [
    [new TypeError("late"), "TypeError"],
    [new Refused("late"), "Error"],
  ] as const) {
    const dialogue = new Dialogue();
    await dialogue.start(() => dialogue.ask(YES_OR_NO).then(() => Promise.reject(thrown)));
    await assert.rejects(dialogue.play("0 yes"), { name, message: /late/ });
  }
});
