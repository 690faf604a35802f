import assert from "node:assert/strict";
import { test } from "node:test";

import { Chance, Random, Refused, oneOf, parsePlay, pick, spellPlay, without } from "../src/index.js";

/** The Python library's test holds the same. */
const SHUFFLED = ["é", "a", "b", "d", "C", "a"];

test("SplitMix64 gives its published first value", () => {
  assert.equal(new Random(0).next(), 0xe220a8397b1dcdafn);
});

test("a shuffle depends on the key, and not on the order that cards come in", () => {
  const cards = ["b", "a", "é", "C", "d", "a"];
  const chance = new Chance(0xffffffff, 5, 3);
  assert.deepEqual(chance.shuffle(cards), SHUFFLED);
  assert.notDeepEqual(chance.shuffle(cards), SHUFFLED);
  assert.deepEqual(new Chance(0xffffffff, 5, 3).shuffle(cards.toReversed()), SHUFFLED);
});

test("one card and a flip are an event each, and no cards are none", () => {
  const chance = new Chance(0, 0);
  chance.shuffle([]);
  assert.equal(chance.flip(), true);
  chance.shuffle(["a"]);
  assert.equal(chance.count, 2);
});

test("plays are read and spelt", () => {
  const play = { seat: 1, verb: "pick", args: ["Throne Room", "Duchy"] };
  assert.deepEqual(parsePlay(" 1  PICK Throne  Room ,Duchy\r\n"), play);
  assert.deepEqual(parsePlay("1 pick Nothing").args, []);
  assert.equal(spellPlay(1, "pick", play.args), "1 pick Throne Room, Duchy");
  assert.equal(spellPlay(1, "pick", []), "1 pick nothing");
  assert.equal(spellPlay(0, "end"), "0 end");
  for (const text of ["", "end", "0", "-1 end", "0 pick a,,b"]) assert.throws(() => parsePlay(text), Refused);
});

test("a pick lists each answer once", () => {
  const items = ["b", "a", "a"];
  assert.deepEqual(
    [...pick(0, items, { most: 2 }).plays()],
    ["0 pick nothing", "0 pick a", "0 pick b", "0 pick a, a", "0 pick a, b"],
  );
  assert.deepEqual(
    [...pick(0, items, { least: 3, ordered: true }).plays()],
    ["0 pick a, a, b", "0 pick a, b, a", "0 pick b, a, a"],
  );
});

test("a pick is forced exactly when it has one answer", () => {
  for (const items of ["", "a", "aa", "ab", "aab", "abc"].map((names) => names.split(""))) {
    for (let least = 0; least <= 4; least++) {
      for (let most = least; most <= 4; most++) {
        for (const ordered of [false, true]) {
          const question = pick(0, items, { least, most, ordered });
          assert.equal(question.forced !== undefined, [...question.plays()].length === 1);
        }
      }
    }
  }
});

test("a pick gives back the items themselves, and refuses all else", () => {
  const items = [1, 2, 3].map((id) => ({ id, name: id < 3 ? "a" : "b" }));
  const question = pick(1, items, { least: 1, most: 2, name: (item) => item.name });
  assert.deepEqual(question.read("1 pick a, a"), items.slice(0, 2));
  for (const play of ["0 pick a", "1 buy a", "1 pick nothing", "1 pick a, a, b", "1 pick b, b", "1 pick c"]) {
    assert.throws(() => question.read(play), Refused, play);
  }
});

test("a question with one listed answer is still asked", () => {
  const question = oneOf(2, "buy", { end: null });
  assert.equal(question.forced, undefined);
  assert.equal(question.read("2 end"), null);
  assert.throws(() => question.read("1 end"), /the answers now are: 2 end/);
});

test("paths are left out of a copy of the view, and a wrong path is an error", () => {
  const view = { trash: [], players: [0, 1].map((deck) => ({ hand: [], deck })) };
  const before = structuredClone(view);
  assert.deepEqual(without(view, "trash", "players.*.hand", "players.1.deck"), {
    players: [{ deck: 0 }, {}],
  });
  assert.deepEqual(view, before);
  for (const path of ["hand", "players.2.hand", "players.0", "players.*.hands"]) {
    assert.throws(() => without(view, path), /the view has no key/, path);
  }
});
