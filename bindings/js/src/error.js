/** A request that was refused, or a solver that cannot answer. */
export class TilestarError extends Error {
  name = "TilestarError";

  /**
   * @param {string} message
   * @param {import("./types.js").ErrorKind} kind
   */
  constructor(message, kind) {
    super(message);
    this.kind = kind;
  }
}
