// Measures the site's download, and the package in Chromium. Its argument is the path of the command tilestar.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { brotliCompressSync, gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { launchOptions, release, startHost } from "./host.js";
import { installPackage } from "./install.js";

const rounds = 20;
const command = (...args) => execFileSync(process.argv[2], args, { encoding: "utf8", stdio: "pipe" });
const sum = (values) => values.reduce((a, b) => a + b);
const report = (name, times) => {
  console.log(`${name}: mean ${(sum(times) / times.length).toFixed(1)} ms, most ${Math.max(...times).toFixed(1)} ms`);
};

const project = installPackage();
const host = await startHost(join(project, "node_modules/tilestar"));
host.intercept = (name, response) => name === "index.html" && response.end("<!doctype html>");
const browser = await chromium.launch(launchOptions);

/** Runs a function in a page that has a new profile, and so has nothing cached or compiled. */
async function inFreshPage(measure, argument) {
  const page = await browser.newPage();
  await page.goto(host.url);
  const result = await page.evaluate(measure, argument);
  await page.close();
  return result;
}

async function measureProofs() {
  const times = { native: [], "Chromium, loading": [], "Chromium, in all": [] };
  for (let seed = 1; seed <= rounds; seed++) {
    const board = command("scramble", "4x4", "--seed", `${seed}`).trim();
    const began = performance.now();
    command("solve", board, "--optimal", "--threads", "1", "--cache", join(project, `cache${seed}`));
    times.native.push(performance.now() - began);
    const { loading, all } = await inFreshPage(async (board) => {
      const began = performance.now();
      const solver = await (await import("./src/browser.js")).createSolver();
      const loading = performance.now() - began;
      if (!(await solver.solve(board, { optimal: true })).optimal) throw new Error("there is no proof");
      return { loading, all: performance.now() - began };
    }, board);
    times["Chromium, loading"].push(loading);
    times["Chromium, in all"].push(all);
  }
  for (const name in times) report(`a random 4x4, ${name}`, times[name]);
}

async function timeAborts(size) {
  const solver = await (await import("./src/browser.js")).createSolver();
  const times = [];
  for (let seed = 1; seed <= 10; seed++) {
    const controller = new AbortController();
    const searching = solver.solve(await solver.scramble({ size, seed }), { signal: controller.signal });
    await new Promise((resolve) => setTimeout(resolve, 100 * seed));
    const began = performance.now();
    controller.abort();
    if (!(await searching).moves) throw new Error("there is no solution");
    times.push(performance.now() - began);
  }
  return times;
}

async function timeHints(rounds) {
  const solver = await (await import("./src/browser.js")).createSolver();
  const times = [];
  for (let seed = 1; seed <= rounds; seed++) {
    const puzzle = await solver.scramble({ size: "5x5", seed });
    const began = performance.now();
    if (!(await solver.hint(puzzle, { time: "50ms" })).move) throw new Error("there is no hint");
    times.push(performance.now() - began);
  }
  return times;
}

function measureDownload() {
  const site = join(release, "site");
  const names = readdirSync(site, { recursive: true }).filter((name) => /\.(html|css|svg|js|wasm)$/.test(name));
  for (const [name, compress] of Object.entries({ plain: (bytes) => bytes, gzip: gzipSync, brotli: brotliCompressSync })) {
    const bytes = sum(names.map((file) => compress(readFileSync(join(site, file))).length));
    console.log(`the site, ${name}: ${(bytes / 1e6).toFixed(2)} MB`);
  }
}

await measureProofs();
for (const size of ["5x5", "10x10", "20x20"]) report(`an abort on ${size}`, await inFreshPage(timeAborts, size));
report("a 5x5 hint in 50 ms", await inFreshPage(timeHints, rounds));
await browser.close();
host.close();
measureDownload();
