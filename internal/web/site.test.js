// Drives the static site of the release in TILESTAR_RELEASE, from a subfolder of a host with no type for .wasm.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { chromium } from "playwright-core";
import { browserPath, launchOptions, release, startHost } from "../../bindings/js/test/host.js";

const site = join(release, "site");
const link = "#size=2x3&start=0,1,2,4,5,3&goal=1,2,3,4,5,0";
const browser = await chromium.launch(launchOptions);
after(() => browser.close());

function onSite(name, steps) {
  test(name, async (t) => {
    const host = await startHost(site);
    t.after(host.close);
    const page = await browser.newPage();
    t.after(() => page.close());
    await steps({ t, host, page });
  });
}

async function getHint(page) {
  await page.waitForSelector("#board[data-size='2x3']");
  await page.getByRole("button", { name: "Hint" }).click();
  await page.getByText("Slide 1. That is proven best").waitFor();
}

const untilStored = (page) => page.waitForFunction(() => navigator.serviceWorker.controller?.state === "activated");

/** Returns a folder with the site as a later release might have it. */
function laterRelease(t) {
  const folder = mkdtempSync(join(tmpdir(), "tilestar-site-"));
  t.after(() => rmSync(folder, { recursive: true }));
  cpSync(site, folder, { recursive: true });
  const edit = (name, from, to) => writeFileSync(join(folder, name), readFileSync(join(site, name), "utf8").replace(from, to));
  edit("index.html", "<title>tilestar", "<title>later");
  edit("service-worker.js", '"hash":"', '"hash":"later');
  return folder;
}

test("the page's main tests pass", async (t) => {
  const host = await startHost(site);
  t.after(host.close);
  const env = { ...process.env, PAGE: host.url.slice(0, -1), BROWSER: browserPath, SUITE: "main", STATIC_SITE: "yes", NODE_TEST_CONTEXT: undefined };
  const { stdout } = await promisify(execFile)(process.execPath, ["--test-reporter=tap", "page.test.js"], { env })
    .catch((error) => assert.fail(error.stdout));
  assert.match(stdout, /^# pass [1-9]/m);
});

onSite("once it has loaded, it works with no host, even after a reload", async ({ host, page }) => {
  host.intercept = (name, response) => response.req.url.endsWith("/index.html") && response.writeHead(301, { Location: "./" }).end();
  await page.goto(host.url + link);
  await untilStored(page);
  host.close();
  await page.reload();
  await getHint(page);
  await page.goto(`${host.url}index.html?from=mail${link}`);
  await getHint(page);
});

onSite("a new release replaces the stored one, but only once it is whole", async ({ t, host, page }) => {
  await page.goto(host.url + link);
  await untilStored(page);
  host.folder = laterRelease(t);
  host.intercept = (name, response) => name === "tilestar.wasm" && response.destroy();
  await page.evaluate(async () => {
    const { installing } = await (await navigator.serviceWorker.ready).update();
    while (installing && installing.state !== "redundant") await new Promise((resolve) => { installing.onstatechange = resolve; });
  });
  await page.reload();
  await getHint(page);
  assert.equal(await page.title(), "tilestar");

  await page.goto("about:blank");
  host.intercept = undefined;
  await page.goto(host.url + link);
  await page.waitForFunction(() => document.title === "later" || document.body.innerText.includes("There is a new version"));
  host.close();
  await page.reload();
  await getHint(page);
  assert.equal(await page.title(), "later");
  assert.equal((await page.evaluate(() => caches.keys())).length, 1);
});

onSite("opened as a file, the page says what it needs", async ({ page }) => {
  await page.goto(pathToFileURL(join(site, "index.html")).href);
  assert.match(await page.locator("#status").textContent(), /web server/);
});

onSite("a slow download says so, and keeps the link", async ({ host, page }) => {
  let letThrough;
  const waiting = new Promise((resolve) => { letThrough = resolve; });
  host.intercept = (name) => name === "tilestar.wasm" && waiting;
  await page.goto(host.url + link);
  await page.getByText("Loading the solver").waitFor();
  letThrough(false);
  await getHint(page);
  assert.equal(await page.locator(".site-notice").count(), 0);
});

const half = readFileSync(join(site, "tilestar.wasm")).subarray(0, 1 << 20);
for (const [fault, file, respond, message] of [
  ["a missing engine", "tilestar.wasm", (response) => response.writeHead(404).end(), /tilestar\.wasm failed \(status 404\)/],
  ["a download that breaks off", "tilestar.wasm", (response) => { response.write(half, () => response.destroy()); }, /tilestar\.wasm failed/],
  ["a lost script", "browser-worker.js", (response) => response.destroy(), /script could not be downloaded/],
]) {
  onSite(`${fault} is a clear error, and a reload mends it`, async ({ host, page }) => {
    host.intercept = (name, response) => name === file && (respond(response) ?? true);
    await page.goto(host.url + link);
    await page.locator("#error", { hasText: message }).waitFor();
    host.intercept = undefined;
    await page.reload();
    await getHint(page);
  });
}
