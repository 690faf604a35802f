// Takes docs/images/lab.png. Run it with `scripts/test browser --screenshots`.

import { finish, tick } from "./lab-page.js";
import { inWorkspace, launch, startServer } from "./support.js";

process.env.PYTHONPATH = inWorkspace("harness/adapters/python/src");
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 1210 } });
const server = await startServer(["--engine", "python3 examples/four-in-a-row/variants.py"]);
try {
  page.setDefaultTimeout(0);
  await page.goto(`${server.url}lab`);
  await tick(page, "search");
  await finish(page, 60);
  await page.screenshot({ path: inWorkspace("docs/images/lab.png") });
} finally {
  server.stop();
  await browser.close();
}
