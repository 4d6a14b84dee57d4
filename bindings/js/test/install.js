import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import process from "node:process";
import { release } from "./host.js";

/** Makes a project outside the checkout, installs the release's tarball in it, and returns its folder. */
export function installPackage() {
  const project = mkdtempSync(join(tmpdir(), "tilestar-user-"));
  process.on("exit", () => rmSync(project, { recursive: true, force: true }));
  const tarballs = readdirSync(release).filter((name) => name.endsWith(".tgz"));
  if (tarballs.length !== 1) throw new Error(`${release} must have one .tgz, but has ${tarballs.length}`);
  writeFileSync(join(project, "package.json"), '{"private": true, "type": "module"}');
  const flags = ["--offline", "--no-audit", "--no-fund"];
  execFileSync("npm", ["install", ...flags, resolve(release, tarballs[0])], { cwd: project });
  return project;
}
