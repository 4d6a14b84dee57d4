// How the page reaches the engine of "tilestar serve". The static site has ../site/transport.js in this file's place.

/**
 * @param {string} method
 * @param {object} fields
 * @param {AbortSignal} [signal]
 */
async function post(method, fields, signal) {
  const response = await fetch(`api/${method}`, { method: "POST", body: JSON.stringify(fields), signal }).catch((error) => {
    throw signal?.aborted ? error : new Error('the server does not answer: is "tilestar serve" still running');
  });
  if (!response.ok) throw new Error((await response.json()).error);
  return response;
}

/**
 * Gives the reply of a method that has no events.
 * @param {string} method
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export const reply = async (method, fields, signal) => (await post(method, fields, signal)).json();

/**
 * Yields the lines of a method that has events, as they come.
 * @param {string} method
 * @param {object} fields
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<Record<string, any>>}
 */
export async function* lines(method, fields, signal) {
  const body = (await post(method, fields, signal)).body ?? new ReadableStream();
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const texts = (rest + chunk.value).split("\n");
    rest = texts.pop() ?? "";
    yield* texts.map((text) => JSON.parse(text));
  }
}
