// Plays the example game in Chromium, through Vite with no settings.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { build, createServer } from "vite";
import { launchOptions, startHost } from "./host.js";
import { installPackage } from "./install.js";

const root = installPackage();
cpSync(join(root, "node_modules/tilestar/example"), root, { recursive: true });
const browser = await chromium.launch(launchOptions);
after(() => browser.close());

async function winByHints(url) {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  await page.goto(url);
  await page.getByText("can be solved in 8 moves").waitFor();
  for (let left = 8; left > 0; left--) {
    await page.click("#hint");
    await page.getByText(`Moves to go: ${left}`).waitFor();
    await page.click(".hinted");
  }
  await page.getByText("Solved in 8 moves").waitFor();
  await page.selectOption("#level", "Hard");
  await page.click("#hint");
  await page.getByText("Moves to go: 36").waitFor();
  assert.deepEqual(errors, []);
  await page.close();
}

test("the game works from a build", async (t) => {
  await build({ root, base: "./", logLevel: "warn" });
  const host = await startHost(join(root, "dist"));
  t.after(host.close);
  await winByHints(host.url);
});

test("the game works from the development server", async (t) => {
  const server = await createServer({ root, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());
  await server.listen();
  await winByHints(server.resolvedUrls.local[0]);
});
