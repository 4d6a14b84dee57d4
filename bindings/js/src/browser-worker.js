// The Web Worker.

import { serve } from "./engine.js";

// Bundlers know this form, and copy the file.
const address = new URL("./tilestar.wasm", import.meta.url);

async function download() {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`status ${response.status}`);
    // A browser compiles during the download only under this type, which some hosts do not give.
    const typed = new Response(response.body, { headers: { "Content-Type": "application/wasm" } });
    return await WebAssembly.compileStreaming(typed);
  } catch (cause) {
    throw new Error(`the download of ${address} failed (${cause instanceof Error ? cause.message : cause})`, { cause });
  }
}

serve(self, download);
