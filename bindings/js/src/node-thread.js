import { Worker } from "node:worker_threads";

/** @type {import("./connection.js").StartThread} */
export function startThread(onReport, onDeath) {
  // A worker would inherit the flags of the process, and some of them, such as --input-type, would stop it.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", onReport);
  worker.on("error", (error) => onDeath(String(error)));
  worker.on("exit", (status) => onDeath(`it ended with status ${status}`));
  return {
    post: (text) => worker.postMessage(text),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    async terminate() {
      await worker.terminate();
    },
  };
}
