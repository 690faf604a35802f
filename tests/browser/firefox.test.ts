// Playwright drives only its own build of Firefox, so a stock one is driven by Puppeteer.

import assert from "node:assert/strict";
import { test } from "node:test";

import puppeteer from "puppeteer-core";

import { PATIENCE, nodeCommand, reportOf, setting } from "./support.js";

test("a report opens from the disk in Firefox, with its steps, its goals and its plot", async (t) => {
  const failed = reportOf(t, 1, "--seed", "1", "--fault", "one-reaction-drops-all");
  const unfair = reportOf(t, 1, "--seed", "1", "--engine", nodeCommand("tests/browser/bluff.js", "loaded"));
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: setting("FIREFOX"),
    timeout: PATIENCE,
    // It looks up no name, and stops rather than connect to another machine.
    extraPrefsFirefox: { "network.dns.disabled": true, "network.trr.mode": 5, "network.proxy.type": 0 },
    env: { ...process.env, MOZ_DISABLE_NONLOCAL_CONNECTIONS: "1" },
  });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const trouble: unknown[] = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => trouble.push(error));
  const texts = (selector: string) => page.$$eval(selector, (all) => all.map((one) => one.textContent));

  await page.goto(failed.url);
  await page.waitForSelector(".compare .card");
  const plays = failed.summary.failures[0]?.plays ?? [];
  assert.deepEqual(await texts(".plays .play"), ["Start", ...plays]);
  assert.deepEqual(await texts(".compare mark"), await texts(".failure mark"));
  assert.equal(await page.$eval(".compare mark", (mark) => getComputedStyle(mark).backgroundColor), "rgb(179, 35, 43)");
  await page.keyboard.press("ArrowLeft");
  assert.deepEqual(await texts(".stepper .faint"), [`Step ${plays.length - 1} of ${plays.length}`]);
  await page.keyboard.press("k");
  await page.waitForSelector(".goals");
  assert.deepEqual(await texts("h1"), ["1 fault found"]);

  await page.goto(unfair.url);
  await page.waitForSelector("canvas[width]");
  const isPainted = await page.$eval("canvas", (canvas) =>
    canvas.getContext("2d")?.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
  );
  assert(isPainted);
  assert.deepEqual(trouble, []);
});
