// Takes the viewer's picture in docs/images. Run it with `scripts/test browser --screenshots`.

import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

import { inWorkspace, launch, misplay } from "./support.js";

const folder = mkdtempSync(join(tmpdir(), "misplay-"));
const report = join(folder, "report.html");
const browser = await launch();
try {
  const engine = ["--engine", "node tests/browser/reversi.js upleft"];
  misplay(1, "check", ...engine, "--seed=1", "--shrink-time=300", "--save", folder, "--report", report);
  const page = await browser.newPage({ viewport: { width: 1280, height: 714 } });
  await page.goto(pathToFileURL(report).href);
  await page.locator(".board mark").first().waitFor();
  await page.screenshot({ path: inWorkspace("docs/images/viewer.png") });
} finally {
  await browser.close();
  rmSync(folder, { recursive: true });
}
