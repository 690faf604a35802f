// Takes the pictures in docs/images. Run it with `scripts/test browser --screenshots`.

import { inWorkspace, launch, startServer } from "./support.js";

const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1280, height: 840 } });
const servers = [await startServer(["corpus", "--fault", "one-reaction-drops-all"]), await startServer([])] as const;
try {
  await page.goto(`${servers[0].url}#case=secret-chamber-then-moat.toml`);
  await page.locator(".compare").waitFor();
  await page.locator(".sign.waiting").last().waitFor({ state: "detached" });
  await page.screenshot({ path: inWorkspace("docs/images/viewer.png") });

  await page.setViewportSize({ width: 1280, height: 880 });
  await page.goto(`${servers[1].url}lab`);
  await page.getByRole("checkbox", { name: "witch" }).check();
  await page.getByRole("button", { name: "Run" }).click();
  await page.getByRole("status").getByText("Finished").waitFor({ timeout: 0 });
  await page.screenshot({ path: inWorkspace("docs/images/lab.png") });
} finally {
  for (const server of servers) server.stop();
  await browser.close();
}
