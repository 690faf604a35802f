/** The generator that records what it drew. */
import assert from "node:assert/strict";
import { test } from "node:test";

import { Dice, picked, shuffled } from "../src/index.js";
import { START, counter } from "./counting.js";

const rolls = (dice: Dice): number[] => Array.from({ length: 5 }, () => dice.pick("die", Array(100).keys()));

test("a seed draws as it does in Python", () => {
  const dice = new Dice(7);
  assert.deepEqual([rolls(dice), dice.shuffle("deck", "abcdef").join("")], [[87, 4, 46, 3, 74], "abecfd"]);
});

test("it draws from the function that it is given, and cannot then be saved", () => {
  const shares = [0, 0.125, 0.5, 0.75, 0.999, 1];
  const dice = new Dice(() => shares.shift() ?? 0);
  assert.deepEqual(rolls(dice), [0, 12, 50, 75, 99]);
  assert.throws(() => rolls(dice), /from 0 up to 1, and not 1/);
  assert.throws(() => dice.copy(), /cannot be copied or saved/);
  assert.throws(() => Dice.load(JSON.parse(JSON.stringify(dice)) as string), /takes the text/);
});

test("first draws are even over neighbouring seeds", () => {
  const counts = new Map<string, number>();
  for (let seed = 0; seed < 6000; seed++) {
    for (const drawn of [new Dice(seed).shuffle("deck", "abc").join(), new Dice(seed).pick("die", "123456")])
      counts.set(drawn, (counts.get(drawn) ?? 0) + 1);
  }
  assert.equal(counts.size, 12);
  assert.ok([...counts.values()].every((count) => count > 900 && count < 1100));
});

test("the record is a snapshot, and is taken once", () => {
  const [dice, cards] = [new Dice(1), [{ rank: 1 }, { rank: 2 }, { rank: 2n ** 70n }]];
  const among = structuredClone(cards);
  const [card, deck] = [dice.pick("card", cards), dice.shuffle("deck", cards)];
  assert.ok(cards.includes(card));
  assert.deepEqual(cards, among);
  const expected = [
    { label: "card", among, outcome: { ...card } },
    { label: "deck", among, outcome: structuredClone(deck), shuffle: true },
  ];
  card.rank = 9;
  cards.length = deck.length = 0;
  assert.deepEqual([dice.take(), dice.take()], [expected, []]);
});

test("an engine's own draws are snapshots too", () => {
  const [one, two] = [[1], [2]];
  const draws = [picked("a", [one, two], one), shuffled("b", [one, two], [two, one])];
  one.pop();
  assert.deepEqual(draws, [
    { label: "a", among: [[1], [2]], outcome: [1] },
    { label: "b", among: [[1], [2]], outcome: [[2], [1]], shuffle: true },
  ]);
});

test("a double draws alike and apart, and keeps the draws that are yet to be taken", () => {
  const doubles = [
    (dice: Dice) => dice.copy(),
    (dice: Dice) => Dice.load(dice.save()),
    (dice: Dice) => Dice.load(JSON.parse(JSON.stringify(dice)) as string),
  ];
  for (const double of doubles) {
    assert.deepEqual(rolls(double(new Dice(-5))), rolls(new Dice(-5)));
    const dice = new Dice(5);
    rolls(dice);
    const other = double(dice);
    const saved = dice.save();
    assert.equal(other.take().length, 5);
    assert.deepEqual(Dice.load(saved).take(), []);
    assert.deepEqual(rolls(other), rolls(dice));
    assert.equal(dice.take().length, 10);
  }
});

test("an item with no JSON form is a mistake only when it is sent", async () => {
  const [dice, item] = [new Dice(1), new WeakMap()];
  assert.equal(dice.pick("thing", [item]), item);
  assert.match(String((await counter({ drew: () => dice.take() })(START)).unusable), /^`drew` returned .* WeakMap/);
});

test("there must be something to pick", () => {
  assert.throws(() => new Dice(1).pick("die", []), /nothing to pick `die`/);
});
