// What the tests of the package and of the site share: a release, a browser and a plain static host.

import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import process from "node:process";

export const release = process.env.TILESTAR_RELEASE;
if (!release) throw new Error('set TILESTAR_RELEASE to the folder that "go run ./internal/release" has written');

export const browserPath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
export const launchOptions = { executablePath: browserPath, args: ["--disable-background-networking"] };

// As on some real hosts, .wasm is missing.
const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/**
 * Serves a folder from a subfolder of a host. A test may change the folder, or set intercept to a function that is
 * given each file's name and the response, and resolves with true if it has dealt with that.
 */
export async function startHost(folder) {
  const prefix = "/some/folder/";
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, "http://localhost");
    const name = pathname.slice(prefix.length) || "index.html";
    if (await host.intercept?.(name, response)) return;
    const content = await readFile(join(host.folder, name)).catch(() => undefined);
    if (!content || !pathname.startsWith(prefix)) return response.writeHead(404).end();
    const type = types[extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type, "Cache-Control": "max-age=600" }).end(content);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const host = {
    folder,
    url: `http://127.0.0.1:${server.address().port}${prefix}`,
    intercept: undefined,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
  return host;
}
