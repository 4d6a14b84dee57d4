// The worker thread of Node.js.

import { readFile } from "node:fs/promises";
import { parentPort } from "node:worker_threads";
import { serve } from "./engine.js";

const load = async () => WebAssembly.compile(await readFile(new URL("./tilestar.wasm", import.meta.url)));

// The port has the onmessage of a browser's, although its declared type lacks that.
serve(/** @type {any} */ (parentPort), load);
