// The puzzle that all the tabs share, and the player's moves on it.

import { ask, Latest } from "./api.js";
import { apply } from "./rules.js";

export const maxSide = 20;

class Game extends EventTarget {
  /** @type {import("./api.js").Reading} */
  puzzle = { rows: 1, cols: 1, start: [0], goal: [0], solvable: true, reason: "" };
  /** @type {string[]} each a slide of one or more tiles */
  turns = [];
  #loading = new Latest();

  get tiles() {
    return apply(this.puzzle, this.puzzle.start, this.turns.join(""));
  }

  /** The puzzle from where the player is. */
  get problem() {
    const { rows, cols, goal } = this.puzzle;
    return { rows, cols, goal, start: this.tiles };
  }

  /**
   * Has the engine read or make a puzzle, and puts that in the address.
   * @param {"read" | "scramble"} route
   * @param {object} fields
   */
  async load(route, fields) {
    const puzzle = await ask(route, fields, this.#loading.next());
    const { rows, cols, start, goal } = puzzle;
    if (Math.max(rows, cols) > maxSide) throw new Error(`the page shows boards of up to ${maxSide}x${maxSide}, and this one is ${rows}x${cols}`);
    this.puzzle = puzzle;
    history.replaceState(null, "", `#size=${rows}x${cols}&start=${start}&goal=${goal}`);
    this.setTurns([]);
  }

  /** @param {string[]} turns */
  setTurns(turns) {
    this.#loading.cancel(); // a move keeps the puzzle that it was made on
    this.turns = turns;
    this.dispatchEvent(new Event("change"));
  }
}

export const game = new Game();
