import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";

import { replay } from "misplay";

const engine = "node --import tsx src/main.ts";
const args = ["--timeout", "120"];
const GAMES = 40;

type Row = Record<string, string | number | null>;
interface Report {
  rows: Row[];
  distributions: Record<string, { bins: [number, number][] }>[];
}

function lab(...words: string[]): Report {
  const command = ["lab", "--engine", engine, "--json", "--distributions", ...args, ...words];
  const options = { encoding: "utf8", stdio: "pipe", maxBuffer: 16 << 20 } as const;
  return JSON.parse(execFileSync(process.env.MISPLAY || "misplay", command, options)) as Report;
}

const report = lab(`--games=${GAMES}`, "--jobs=1");

function row(rules: string, bot: string): Row {
  const found = report.rows.find((it) => it.rule_set === rules && it.bot === bot);
  assert.ok(found, `no row for ${bot} in ${rules}`);
  return found;
}

/** Asserts that every game, and not only the mean, has these counts. */
function always(rules: string, bot: string, counts: Record<string, number>): void {
  const spread = report.distributions[report.rows.indexOf(row(rules, bot))];
  for (const [key, count] of Object.entries(counts))
    assert.deepEqual(spread?.[key]?.bins, [[count, GAMES]], key);
}

test("six rule sets meet five bots", () => {
  assert.equal(report.rows.length, 30);
  assert.ok(report.rows.every(({ games }) => games === GAMES));
});

test("Big spender has exactly 7 automatic sales in Active Trader", () => {
  always("Active Trader", "Big spender", { buys: 10, auto_sales: 7, sales: 0 });
});

test("Churner's row equals Big spender's where nothing may be sold, and only there", () => {
  const rows = (rules: string): [Row, Row] => {
    // Differences are from Classic Draft, where the two are alike, so they are compared too.
    return [
      { ...row(rules, "Churner"), bot: "" },
      { ...row(rules, "Big spender"), bot: "" },
    ];
  };
  for (const rules of ["Classic Draft", "Active Trader", "No Passing"]) assert.deepEqual(...rows(rules));
  for (const rules of ["Sector Swap", "Free Market", "Short List"]) assert.notDeepEqual(...rows(rules));
});

test("Churner swaps in every round of Sector Swap but the first", () => {
  always("Sector Swap", "Churner", { buys: 8, sales: 7, auto_sales: 0 });
});

test("Loyalist makes one buy in Classic Draft", () => {
  always("Classic Draft", "Loyalist", { buys: 1, skips: 7, nothing_to_buy: 0 });
  assert.equal(row("Classic Draft", "Loyalist").idle_cash_mean, 8_000);
});

test("Penny pincher runs out of industries in Classic Draft", () => {
  always("Classic Draft", "Penny pincher", { buys: 6, skips: 2, nothing_to_buy: 2 });
  const { idle_cash_mean, board_blocked_mean } = row("Classic Draft", "Penny pincher");
  assert.equal(idle_cash_mean, 7_000);
  assert.ok(Math.abs(Number(board_blocked_mean) - (0 + 1 + 2 + 3 + 4 + 5 + 6 + 6) / (6 * 8)) < 1e-9);
});

test("stuck games are counted, with their counters", () => {
  const { stuck, wins, first_stuck } = row("No Passing", "Big spender");
  assert.deepEqual({ stuck, wins, first_stuck }, { stuck: GAMES, wins: 0, first_stuck: 0 });
  always("No Passing", "Big spender", { buys: 5, nothing_to_buy: 1 });
  assert.ok(report.rows.every((it) => it.stuck === 0 || it.rule_set === "No Passing"));
});

test("the table is the same for any number of jobs", () => {
  assert.deepEqual(lab(`--games=${GAMES}`, "--jobs=2").rows, report.rows);
});

test("a game of the run passes lockstep, and replays from its case file", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "draft-"));
  t.after(() => rmSync(folder, { recursive: true }));
  lab(
    "--rules=sector-swap",
    "--bots=churner",
    "--games=5",
    "--jobs=1",
    "--check",
    "--save-game=3",
    "--save",
    folder,
  );
  assert.deepEqual(readdirSync(folder), ["game-3-of-seed-0-sector-swap-churner.toml"]);
  const text = readFileSync(join(folder, "game-3-of-seed-0-sector-swap-churner.toml"), "utf8");
  assert.equal(text.match(/^play = /gm)?.length, 15);
  await replay(folder, { engine, args });
});
