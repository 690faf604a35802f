// What is drawn as a board, what is not, and a game's own picture.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";

import type { Page } from "playwright-core";

import { NARROW, assertUsable, browse, folderOf, nodeCommand, reportOf, serve } from "./support.js";

const open = await browse();
const reversi = (...quirks: string[]) => ["--engine", nodeCommand("tests/browser/reversi.js", ...quirks)];
const times = <T>(length: number, item: (at: number) => T) => Array.from({ length }, (_, at) => item(at));
const grid = <T>(rows: number, columns: number, cell: (row: number, column: number) => T) =>
  times(rows, (row) => times(columns, (column) => cell(row, column)));

/** Opens a game whose model shows `view(false)`, and whose engine shows `view(true)`. */
async function compare(t: TestContext, view: (isWrong: boolean) => unknown): Promise<Page> {
  const showing = (isWrong: boolean) => nodeCommand("tests/browser/showing.js", JSON.stringify(view(isWrong)));
  const folder = folderOf(t, { "a.toml": 'format = 1\ngame = "showing"\n' });
  const page = await open(t, await serve(t, folder, "--model", showing(false), "--engine", showing(true)));
  await page.locator(".compare").waitFor();
  return page;
}

/** Each board of one column: its name, its size, and the coordinates and the text of each marked square. */
const boardsIn = (page: Page, column: number) =>
  page.locator(`.compare td:nth-child(${column + 2}) .board [role=table]`).evaluateAll((boards) =>
    boards.map((board) => {
      const [head = [], ...rows] = Array.from(board.children, (row) => Array.from(row.children));
      const marks = rows.flatMap((row) =>
        row.flatMap((cell, at) =>
          cell.matches("mark") ? [`${row[0]?.textContent} ${head[at]?.textContent}=${cell.textContent}`] : [],
        ),
      );
      return [board.ariaLabel?.replace("The board ", ""), `${rows.length}x${head.length - 1}`, ...marks].join(" | ");
    }),
  );

test("a board of each shape has its coordinates, and the square that differs is marked on both sides", async (t) => {
  const page = await compare(t, (isWrong) => {
    const x = isWrong ? "X" : ".";
    const knight = { colour: "white", kind: isWrong ? "king" : "knight" };
    return {
      a: grid(6, 7, (row, column) => (row === 5 && column === 3 ? (isWrong ? 2 : 1) : 0)),
      b: ["X..O", `.${x}..`, "...."],
      c: `X..\n..${x}\nO..\n`,
      d: ["wK .. ..", `.. .. ${isWrong ? "bQ" : ".."}`, ".. bK .."],
      e: times(9, (at) => (at === 7 && isWrong ? "O" : at === 0 ? "X" : "")),
      f: { a1: "K", h8: "k", ...(isWrong && { e4: "P" }) },
      g: { "-1,-2": "ant", "1,0": isWrong ? "bee" : "ant" },
      h: grid(8, 8, (row, column) => (row === 1 && column === 6 ? knight : null)),
      i: { width: 4, cells: times(12, (at) => (at === 6 && isWrong ? "" : null)) },
      players: [{ fleet: { shots: grid(3, 3, (row, column) => row === 2 && column === 0 && isWrong) } }],
    };
  });
  const boards = (...texts: string[]) =>
    [
      "a | 6x7 | 5 3",
      "b | 3x4 | 1 1",
      "c | 3x3 | 1 2",
      "d | 3x3 | 1 2",
      "e | 3x3 | 6 +1",
      "f | 8x8 | 4 e",
      "g | 3x3 | 1, ,0",
      "h | 8x8 | 1 6",
      "i.cells | 3x4 | 4 +2",
      "players.0.fleet.shots | 3x3 | 2 0",
    ].map((board, at) => `${board}=${texts[at]}`);
  assert.deepEqual(await boardsIn(page, 0), boards("1", ".", ".", "..", "", "", "ant", "wkn", "null", ""));
  assert.deepEqual(await boardsIn(page, 1), boards("2", "X", "X", "bQ", "O", "P", "bee", "wk", '""', "●"));
  assert.deepEqual(await page.locator(".board > p").allTextContents(), ["wkn white knight", "wk white king"]);
  const named = await page.locator(".failure tbody th").allInnerTexts();
  assert.deepEqual(named.slice(0, 6), ["a.5.3", "b.1.1", "c.1.2", "d.1.2", "e.7", "f.e4"]);
  await assertUsable(page);
});

test("hands, logs and names are no boards, and a difference between the squares is not hidden", async (t) => {
  const card = (at: number) => `${"23456789TJQKA"[at % 13]}${"SHDC"[at % 4]}`;
  const page = await compare(t, (isWrong) => ({
    hand: times(9, (at) => at % 3),
    held: times(16, card),
    dealt: grid(4, 5, (seat, at) => card(5 * seat + at)),
    pair: grid(2, 6, (seat, at) => (seat + at) % 2),
    ranks: grid(4, 13, (_, at) => at + 1),
    zones: grid(3, 5, (_, at) => (at < 3 ? "Copper" : "Estate")),
    guests: ["Anna", "Bert", "Carl", "Dora"],
    said: ["0 take 1", "1 take 0", "0 take 0"],
    story: "0 pass 0\n1 pass 0\n0 pass 0",
    board: ["Wolf", "Bear", "Lion"],
    purses: { p1: 3, p2: 0 },
    status: "game over",
    ids: ["p01", "p02", "p03", "p04"],
    pool: { d6: 2, d8: 1 },
    grid: ["X . .", isWrong ? ". O  ." : ". O .", ". . ."],
  }));
  assert.deepEqual([await boardsIn(page, 0), await boardsIn(page, 1)], [[], []]);
  assert.deepEqual(await page.locator(".compare mark").allInnerTexts(), [". O .", '". O  ."']);
});

test("in a tall view the step controls stay beside each difference, and a board of 19 by 19 fits a phone", async (t) => {
  const page = await compare(t, (isWrong) => ({
    ...Object.fromEntries(times(80, (at) => [`count_${at}`, at])),
    y: { stones: grid(19, 19, (row, column) => (row + column === 36 && isWrong ? "w" : row === 3 ? "b" : ".")) },
    z: { last: [isWrong] },
  }));
  assert.deepEqual((await page.locator(".compare tbody th").allInnerTexts()).slice(0, 4), [
    "Where it fails",
    "y: stones≠",
    "z: last≠",
    "View",
  ]);
  await page.setViewportSize(NARROW);
  for (const mark of [page.locator(".board mark").first(), page.locator(".compare mark").last()]) {
    await page.keyboard.press("d");
    for (const part of [mark, page.getByRole("button", { name: "Previous step" })]) {
      const { x, y, width, height } = (await part.boundingBox()) ?? assert.fail("it is not shown");
      assert(width >= 12, `it is ${width} wide`);
      assert(x >= 0 && x + width <= NARROW.width && y >= 0 && y + height <= NARROW.height, `it is at ${x}, ${y}`);
    }
  }
});

const PLAYS = 'format = 2\ngame = "reversi"\n[[step]]\nplay = "d3"\n';
const view = async (t: TestContext, text: string, ...subject: string[]) => {
  const page = await open(t, await serve(t, folderOf(t, { "a.toml": text }), ...subject));
  await page.locator(".compare").waitFor();
  return page;
};

test("what a case expects in vain is marked in the view", async (t) => {
  const page = await view(t, `${PLAYS}expect = { board.d4 = "W", turn = "B" }`, ...reversi(), "--no-model");
  assert.deepEqual(await boardsIn(page, 0), ["board | 8x8 | 4 d=B"]);
  assert.deepEqual(await page.locator(".compare .differs th").allInnerTexts(), ["board≠", "turn≠"]);
  await page.keyboard.press("ArrowLeft");
  assert.equal(await page.locator(".compare mark").count(), 0);
});

test("a game's own picture is asked for only by the viewer, and is of each step on both sides", async (t) => {
  const log = join(folderOf(t), "pictures");
  reportOf(t, 0, "--cases=2", ...reversi("drawn", `log=${log}`));
  assert(!existsSync(log));
  const page = await view(t, `${PLAYS}[[step]]\ndetour = "undo"`, ...reversi("drawn", "forgets", `log=${log}`));
  assert(existsSync(log));
  assert.deepEqual(await page.locator(".picture mark").allInnerTexts(), ["·", "B"]);
  await page.keyboard.press("Home");
  const pictures = await page.locator(".picture").allInnerTexts();
  assert.deepEqual(
    pictures.map((picture) => picture.split("\n").slice(5, 7)),
    times(2, () => ["    · · · W B · · ·", "     · · · · · · · ·"]),
  );
  assert.equal(await page.locator("#injected").count(), 0);
  await assertUsable(page);
});

test("a picture that fails, or ends its program, does not hide the case", async (t) => {
  for (const [quirk, why, later] of [
    ["raises", /no last disc/, 1],
    ["dies", /instead of answering picture/, 0],
  ] as const) {
    const page = await view(t, `${PLAYS}[[step]]\nplay = "c3"`, ...reversi("drawn", quirk), "--no-model");
    await page.getByText("passes, 2 plays").waitFor();
    await page.getByText("The picture could not be drawn.").click();
    assert.match(await page.locator(".compare details").innerText(), why);
    await page.keyboard.press("End");
    assert.equal(await page.locator(".board :is(.dark, .light)").count(), 6);
    assert.equal(await page.locator(".picture").count(), later);
  }
});
