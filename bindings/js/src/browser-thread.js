/** @type {import("./connection.js").StartThread} */
export function startThread(onReport, onDeath) {
  // Bundlers know this form, and bundle the worker.
  const worker = new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" });
  worker.onmessage = ({ data }) => onReport(data);
  // The event has no message if a script did not arrive.
  worker.onerror = (event) => {
    event.preventDefault();
    onDeath(event.message || "its script could not be downloaded");
  };
  return {
    post: (text) => worker.postMessage(text),
    setBusy() {},
    terminate: async () => worker.terminate(),
  };
}
