// This runs in the worker. It starts the Go program, cmd/tilestar-wasm, and carries its lines.

/* global Go */
import "./wasm_exec.js";

/**
 * What a worker tells its connection: a line of an answer, that the engine has started, or that it never will answer.
 * @typedef {{line: string} | {ready: true} | {failure: string, kind: import("./types.js").ErrorKind}} Report
 */

/**
 * Runs the engine. The first message to the port has its limits as JSON, and each later one is a line for it.
 * @param {{onmessage: ((event: any) => void) | null, postMessage(report: Report): void}} port
 * @param {() => Promise<WebAssembly.Module>} load
 */
export function serve(port, load) {
  port.onmessage = async ({ data: limits }) => {
    /** @type {string} */
    let failure;
    try {
      await run(port, await load(), limits);
      failure = "the solver has crashed, perhaps for lack of memory";
    } catch (error) {
      failure = `the solver could not be loaded: ${error instanceof Error ? error.message : error}`;
    }
    port.postMessage({ failure, kind: "failure" });
  };
}

/**
 * Resolves when the Go program ends, which it does only if something is wrong.
 * @param {Parameters<typeof serve>[0]} port
 * @param {WebAssembly.Module} module
 * @param {string} limits
 */
async function run(port, module, limits) {
  const tilestarHost = {
    limits,
    /** @param {string} failure */
    refuse: (failure) => port.postMessage({ failure, kind: "bad_input" }),
    /** @param {string} line */
    write: (line) => port.postMessage({ line }),
    /** @param {(line: string) => void} handle */
    listen(handle) {
      port.onmessage = ({ data }) => handle(data);
      port.postMessage({ ready: true });
    },
  };
  Object.assign(globalThis, { tilestarHost });
  const go = new Go();
  await go.run(await WebAssembly.instantiate(module, go.importObject));
}
