// Runs the misplay binary and a real Chromium.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, type TestContext } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import axe from "axe-core";
import { type Browser, type BrowserContextOptions, type Page, chromium } from "playwright-core";

const BINARY = setting("MISPLAY");
const ROOT = inWorkspace("");
/** Only turns a hang into a message. */
export const PATIENCE = 120_000;

export const WIDE = { width: 1280, height: 800 };
export const NARROW = { width: 360, height: 740 };
/** Would run if it were ever read as markup, whether in the body or within a script. */
export const MARKUP = `</script><!--<img src=x onerror='throw 1'><b id='injected'>&amp;`;

export function setting(name: string): string {
  return process.env[name] ?? assert.fail(`$${name} is not set; run scripts/test browser`);
}

export function inWorkspace(path: string): string {
  return fileURLToPath(new URL(`../../${path}`, import.meta.url));
}

/** A value for `--engine` or `--model`. */
export function nodeCommand(...words: string[]): string {
  return [process.execPath, ...words].map((word) => JSON.stringify(word)).join(" ");
}

/** Runs misplay to its end, and returns its standard output. */
export function misplay(status: number, ...words: string[]): string {
  const run = spawnSync(BINARY, words, { cwd: ROOT, encoding: "utf8" });
  assert.equal(run.status, status, run.error?.message ?? run.stdout + run.stderr);
  return run.stdout;
}

/** Starts misplay, and leaves it running. */
export const start = (words: string[]) => spawn(BINARY, words, { cwd: ROOT, stdio: ["ignore", "pipe", "inherit"] });

export async function startServer(words: string[]): Promise<{ url: string; stop: () => void }> {
  const server = start(["serve", "--port", "0", ...words]);
  await once(server, "spawn");
  for await (const line of createInterface(server.stdout)) {
    const url = /http:\S+/.exec(line)?.[0];
    if (url) return { url, stop: () => server.kill() };
  }
  throw new Error("misplay serve ended without printing its address");
}

/** Serves until the test ends, and returns the address. */
export async function serve(t: TestContext, ...words: string[]): Promise<string> {
  const { url, stop } = await startServer(words);
  t.after(stop);
  return url;
}

/** A folder with these files, removed when the test ends. */
export function folderOf(t: TestContext, files: Record<string, string> = {}): string {
  const folder = mkdtempSync(join(tmpdir(), "misplay-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  return folder;
}

export interface Summary {
  failures: { title: string; plays: string[]; file: string; differences: { expected: unknown; actual: unknown }[] }[];
  goals: Record<string, number>;
  unreached: string[];
  warnings: string[];
  longest: number;
}

/** Runs `misplay check`, and returns what it printed and the address of its report on the disk. */
export function reportOf(t: TestContext, status: number, ...words: string[]): { summary: Summary; url: string } {
  const folder = folderOf(t);
  const file = join(folder, "report.html");
  const printed = misplay(status, "check", "--json", "--jobs", "1", "--save", folder, "--report", file, ...words);
  return { summary: JSON.parse(printed) as Summary, url: pathToFileURL(file).href };
}

export function launch(): Promise<Browser> {
  const executablePath = setting("CHROMIUM");
  return chromium.launch({
    executablePath,
    args: ["--disable-gpu", "--disable-quic", "--disable-lcd-text"],
    timeout: PATIENCE,
  });
}

export type Open = (t: TestContext, url: string, options?: BrowserContextOptions) => Promise<Page>;

/** One browser for a file of tests. A test fails if its page throws, breaks its policy, or asks another host. */
export async function browse(): Promise<Open> {
  const browser = await launch();
  after(() => browser.close());
  return async (t, url, options) => {
    const page = await browser.newPage({ viewport: WIDE, ...options });
    const trouble: string[] = [];
    page.setDefaultTimeout(PATIENCE);
    page.on("pageerror", (error) => trouble.push(String(error)));
    page.on("console", (message) => {
      if (message.text().includes("Content Security Policy")) trouble.push(message.text());
    });
    page.on("request", (request) => {
      const { host } = new URL(request.url());
      if (host !== "" && host !== new URL(url).host) trouble.push(`asked for ${request.url()}`);
    });
    t.after(async () => {
      await page.close();
      assert.deepEqual(trouble, []);
    });
    await page.goto(url);
    return page;
  };
}

/** No violation that axe finds, and no sideways scrolling: wide and light, then narrow and dark. */
export async function assertUsable(page: Page): Promise<void> {
  await page.evaluate(axe.source);
  for (const [viewport, colorScheme] of [
    [WIDE, "light"],
    [NARROW, "dark"],
  ] as const) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate<axe.AxeResults>("axe.run({ resultTypes: ['violations'] })");
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
    assert.deepEqual(found, [], colorScheme);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
  }
}
