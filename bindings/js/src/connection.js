// A connection exchanges the lines of docs/api.md with an engine in a worker.

import { TilestarError } from "./error.js";
import { toJSON } from "./json.js";

/**
 * A worker, of a browser or of Node.js. One that is not busy lets the process end.
 * @typedef {{post(text: string): void, setBusy(isBusy: boolean): void, terminate(): Promise<void>}} Thread
 */
/**
 * @callback StartThread
 * @param {(report: import("./engine.js").Report) => void} onReport
 * @param {(cause: string) => void} onDeath
 * @returns {Thread}
 */
/**
 * A line of an answer. Beside the id, it has a result, an error, or the name of an event.
 * @typedef {Record<string, any>} Line
 */

/** The lines of one request that its caller has yet to take. */
class Inbox {
  /** @type {Line[]} */
  #lines = [];
  #wake = () => {};

  /** @param {Line} line */
  put(line) {
    this.#lines.push(line);
    this.#wake();
  }

  /** Waits until there is a line, and takes all that there are. */
  async takeAll() {
    if (this.#lines.length === 0) await new Promise((resolve) => { this.#wake = () => resolve(undefined); });
    return this.#lines.splice(0);
  }
}

export class Connection {
  #thread;
  #start = new Inbox();
  /** @type {Map<number, Inbox>} by id, for the requests that the engine has not ended */
  #inboxes = new Map();
  #lastID = 0;
  /** @type {TilestarError | undefined} */
  #ending;

  /**
   * Resolves once the engine is ready.
   * @param {StartThread} startThread
   * @param {object} limits
   */
  static async open(startThread, limits) {
    const limitsText = toJSON(limits);
    const connection = new Connection(startThread);
    connection.#thread.post(limitsText);
    await connection.#start.takeAll();
    if (connection.#ending) throw connection.#ending;
    connection.#thread.setBusy(false);
    return connection;
  }

  /** @param {StartThread} startThread */
  constructor(startThread) {
    this.#thread = startThread(
      (report) => this.#receive(report),
      (cause) => this.#end(new TilestarError(`the solver's worker has failed: ${cause}`, "failure")),
    );
  }

  get hasEnded() {
    return this.#ending !== undefined;
  }

  /**
   * Sends a request, and yields the lines of its events and then that of its result. An error is thrown.
   * If the signal aborts, the engine ends the request with what it has. Leaving the loop cancels it too.
   * @param {string} method
   * @param {object} params
   * @param {AbortSignal} [signal]
   * @returns {AsyncGenerator<Line, void>}
   */
  async *lines(method, params, signal) {
    if (this.#ending) throw this.#ending;
    const id = ++this.#lastID;
    const request = toJSON({ id, method, params });
    const cancel = () => this.#inboxes.has(id) && this.#thread.post(toJSON({ id, method: "cancel" }));
    signal?.addEventListener("abort", cancel);
    const inbox = new Inbox();
    this.#inboxes.set(id, inbox);
    this.#thread.setBusy(true);
    this.#thread.post(request);
    if (signal?.aborted) cancel();
    try {
      for (;;) {
        for (const line of await inbox.takeAll()) {
          if (line.kind === "cancelled" && signal?.aborted) throw signal.reason;
          if ("error" in line) throw new TilestarError(line.error, line.kind);
          if ("estimate" in line) throw new TilestarError("this package takes no heuristic of your own", "bad_input");
          yield line;
          if ("result" in line) return;
        }
      }
    } finally {
      signal?.removeEventListener("abort", cancel);
      cancel();
    }
  }

  close() {
    return this.#end(new TilestarError("the solver is closed", "closed"));
  }

  /** @param {import("./engine.js").Report} report */
  #receive(report) {
    if (this.#ending) return;
    if ("failure" in report) {
      this.#end(new TilestarError(report.failure, report.kind));
    } else if ("ready" in report) {
      this.#start.put(report);
    } else {
      this.#deliver(JSON.parse(report.line));
    }
  }

  /** @param {Line} line */
  #deliver(line) {
    this.#inboxes.get(line.id)?.put(line);
    if ("result" in line || "error" in line) {
      this.#inboxes.delete(line.id);
      this.#thread.setBusy(this.#inboxes.size > 0);
    }
  }

  /**
   * Ends the worker, and fails every request with the first error that has led here.
   * @param {TilestarError} error
   */
  #end(error) {
    this.#ending ??= error;
    const line = { error: this.#ending.message, kind: this.#ending.kind };
    for (const inbox of [this.#start, ...this.#inboxes.values()]) inbox.put(line);
    this.#inboxes.clear();
    this.#thread.setBusy(true); // Node.js must stay until the worker has gone, or a wait for that would never end.
    return this.#thread.terminate();
  }
}
