/** The option `rules`. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { type Rule, assume } from "../src/index.js";
import { type Count, DOWN, HELLO, type Options, type Reply, START, UP, counter, summed } from "./counting.js";

const THREE = { setup: {}, plays: ["up", "up", "up"] };
/** More plays than a rule makes with copies of its own. */
const LONG = { setup: {}, plays: Array<string>(1500).fill("up") };

/** Without its name. */
async function ruling(rule: Rule<Count>, options: Options = {}): Promise<Reply | undefined> {
  const ask = counter({ ...options, rules: { rule } });
  await ask(START);
  const [first] = (await ask(UP)).applied as Reply[];
  delete first?.name;
  return first;
}

const throwing = (error: unknown) => (): never => {
  throw error;
};

test("each rule has a name of its own", async () => {
  const rises = (): boolean => true;
  const names = async (rules: Options["rules"]) => (await counter({ rules })(HELLO)).rules;
  assert.deepEqual(await names([rises, () => true, rises.bind(null)]), ["rises", "rule 2", "rises 2"]);
  assert.deepEqual(await names({ "it rises": rises }), ["it rises"]);
  assert.equal(await names([]), undefined);
  for (const rules of [rises, [undefined], new Map([["rises", rises]])])
    assert.match(String((await counter({ rules } as unknown as Options)(HELLO)).unusable), /`rules` must be/);
});

test("a rule that plainly holds is only named, and one that does not apply is not", async () => {
  for (const returned of [undefined, true, { count: 1 }, { count: 1, absent: undefined }, { __flags: {} }])
    assert.deepEqual([await ruling(() => returned), await ruling(() => Promise.resolve(returned))], [{}, {}]);
  assert.equal(await ruling(() => assume(false)), undefined);
});

test("misplay judges other fields, and `undefined` is no wildcard", async () => {
  assert.deepEqual(await ruling(({ count }) => ({ count: count + 2 })), { expects: { count: 2 } });
  assert.deepEqual(await ruling(() => ({ count: undefined })), { expects: { count: null } });
  assert.deepEqual(await ruling(() => false), { failed: "it returned false" });
});

test("an assertion fails with its place, and any other exception is the rule's error", async () => {
  const failed = (await ruling((_before, _play, { count }) => assert.equal(count, 2)))?.failed;
  assert.match(String(failed), /1 !== 2\nat .*stated-rules\.test\.ts:\d+:\d+\)?$/);
  const stack = "Error: no\n    at equal (/game/node_modules/chai/chai.js:9:1)\n    at rises (/game/rules.js:3:5)";
  for (const sign of [{ name: "AssertionError" }, { matcherResult: {} }]) {
    const error = { message: "\x1b[31mno\x1b[39m", stack, ...sign };
    assert.deepEqual(await ruling(throwing(error)), { failed: "no\nat rises (/game/rules.js:3:5)" });
  }
  assert.match(String((await ruling(throwing(new TypeError("slip"))))?.error), /^TypeError: slip\n +at /);
  assert.match(String((await ruling(() => ({ count: NaN })))?.error), /`rule` returned NaN at `count`/);
});

test("neither the engine nor a rule changes what a rule sees", async () => {
  const seen: number[] = [];
  const spoil: Rule<Count> = (before, _play, after) => {
    seen.push(before.count, after.count);
    before.count = after.count = 9;
  };
  const play = (state: Count): void => {
    state.count++;
  };
  const ask = counter({ play, view: (state) => state, rules: [spoil, spoil] });
  for (const request of [START, UP]) await ask(request);
  assert.deepEqual([(await ask(UP)).view, seen], [{ count: 2 }, [0, 1, 0, 1, 1, 2, 1, 2]]);
});

test("no rule applies to a refusal or a detour, and the next play starts from there", async () => {
  const ask = counter({ undo: ({ count }) => ({ count: count - 1 }), rules: { rises: ({ count }: Count) => ({ count: count + 1 }) } });
  for (const request of [START, UP]) await ask(request);
  for (const request of [DOWN, { op: "undo" }]) assert.equal((await ask(request)).applied, undefined);
  assert.deepEqual((await ask(UP)).applied, [{ name: "rises" }]);
});

test("a summary says where the rules of both sides applied, and ends at one that may not hold", async () => {
  const even = ({ count }: Count): void => assume(count % 2 === 0);
  const both = counter({ rules: [even] }, { rules: { always: () => true } });
  assert.deepEqual((await summed(both, THREE, { side: "both" })).reached, { always: [0, 1, 2], even: [0, 2] });
  const no = await summed(counter({ rules: { no: () => false } }), THREE);
  assert.deepEqual(no, { plays: [], stopped: "the rule `no`: it returned false" });
  assert.deepEqual(await summed(counter({ rules: [() => ({ count: 1 })] }), THREE), { plays: [], differ: true });
});

test("a rule sees the view before the first play that has not passed", async () => {
  const ask = counter({ rules: { rises: ({ count }: Count) => ({ count: count + 1 }) } });
  for (const quick of [false, true]) assert.deepEqual((await summed(ask, { ...THREE, passed: 2 }, { quick })).reached, { rises: [2] });
});

test("rules that leave their views alone come to share them", async () => {
  const seen: Count[] = [];
  const look: Rule<Count> = (before) => void seen.push(before);
  await summed(counter({ rules: [look, look] }), LONG);
  assert.deepEqual([seen.length, seen[0] === seen[1], seen.at(-1) === seen.at(-2)], [3000, false, true]);
});

test("rules whose changes would cancel out never share their views", async () => {
  const negates: Rule<Count> = (before, _play, after) => (before.count = -before.count) === 1 - after.count;
  assert.equal((await summed(counter({ rules: [negates, negates] }), LONG)).over, false);
});

test("a rule that changes a view only late in a run misleads no other, and hides no fault", async () => {
  const rises: Rule<Count> = (before, _play, after) => after.count === before.count + 1;
  const play = ({ count }: Count): Count => ({ count: count === 1200 ? count + 2 : count + 1 });
  for (const changesBefore of [true, false]) {
    const late: Rule<Count> = (before, _play, after) => {
      if (before.count < 1200) return;
      if (changesBefore) before.count++;
      else after.count--;
    };
    const { reached } = await summed(counter({ rules: { late, rises } }), LONG);
    assert.deepEqual(Object.values(reached as Record<string, number[]>).map((plays) => plays.length), [1500, 1500]);
    const ask = counter({ play, rules: { late, rises } });
    assert.equal((await summed(ask, { ...LONG, plays: LONG.plays.slice(0, 1201) })).stopped, "the rule `rises`: it returned false");
  }
});
