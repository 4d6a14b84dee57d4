// The server's routes, as docs/web.md describes them.

/** @typedef {{rows: number, cols: number, start: number[], goal: number[]}} Problem */
/** @typedef {Problem & {solvable: boolean, has_goal?: boolean, reason: string, solvable_goals?: string[], solvable_size?: string, notes?: string[]}} Reading */
/**
 * @typedef {Problem & {status: string, reason?: string, moves?: string, cost?: number, optimal: boolean,
 *   lower_bound: number, expanded: number, seconds: number}} Result
 */
/** @typedef {{lower_bound: number, expanded: number, seconds: number}} Progress */
/**
 * @typedef {{id: number, parent: number, board: number[], move: string, g: number, h: number, priority: number,
 *   fate: string, replaces?: number}} TraceNode
 */
/**
 * @typedef {{taken: number, start?: TraceNode, bound?: number, is_goal?: boolean, children: TraceNode[],
 *   open: number[], closed: number[], open_count: number, closed_count: number}} TraceStep
 */
/** @typedef {{steps: TraceStep[], complete: boolean}} Trace */
/** @typedef {{name: string, title: string, textbook: boolean, informed: boolean, iterates: boolean, takes_node_that?: string}} Algorithm */
/** @typedef {{algorithms: Algorithm[], heuristics: {name: string, title: string, admissible: boolean}[]}} Catalog */
/** @typedef {{catalog: Catalog, solve: Result, read: Reading, scramble: Reading, format: {text: string}, trace: Trace}} Answers */

/**
 * @param {string} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
async function post(route, fields, signal) {
  const response = await fetch(`api/${route}`, { method: "POST", body: JSON.stringify(fields), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error('the server does not answer: is "tilestar serve" still running');
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Route]>}
 */
export const ask = async (route, fields, signal) => (await post(route, fields, signal)).json();

/**
 * Yields the lines of a search as they come.
 * @param {object} fields
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<{improved?: Result, progress?: Progress, result?: Result, error?: string}>}
 */
export async function* watch(fields, signal) {
  const body = (await post("watch", fields, signal)).body ?? new ReadableStream();
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split("\n");
    rest = lines.pop() ?? "";
    yield* lines.map((line) => JSON.parse(line));
  }
}

/** Lets one request run at a time: a new one cancels the last. */
export class Latest {
  #controller = new AbortController();

  cancel() {
    this.#controller.abort();
  }

  next() {
    this.cancel();
    this.#controller = new AbortController();
    return this.#controller.signal;
  }
}
