// The board on the page. Each tile keeps its element, so that a new position is a movement.

import { byId, make } from "./dom.js";
import { game } from "./game.js";

export const boardElement = byId("board");

/** @type {HTMLElement[]} by tile */
let elements = [];

/**
 * @param {number[]} tiles
 * @param {{status: string, marked?: number, cursor?: number, locked?: boolean}} view the cells to point out, and the line below
 */
export function showBoard(tiles, { status, marked, cursor, locked = false }) {
  const { rows, cols, goal } = game.puzzle;
  if (boardElement.dataset.size !== `${rows}x${cols}`) {
    elements = tiles.map((_, tile) => make("div", make("span", tile === 0 ? "" : String(tile))));
    boardElement.dataset.size = `${rows}x${cols}`;
    boardElement.style.setProperty("--rows", String(rows));
    boardElement.style.setProperty("--cols", String(cols));
    boardElement.replaceChildren(...elements);
  }
  tiles.forEach((tile, cell) => {
    const element = elements[tile];
    const classes = { tile: true, blank: tile === 0, home: tile !== 0 && goal[cell] === tile, marked: cell === marked, cursor: cell === cursor };
    element.className = Object.entries(classes).flatMap(([name, applies]) => (applies ? [name] : [])).join(" ");
    if (element.dataset.cell === String(cell)) return;
    element.dataset.cell = String(cell);
    element.style.setProperty("--row", String(Math.floor(cell / cols)));
    element.style.setProperty("--col", String(cell % cols));
  });
  const names = tiles.map((tile) => tile || "blank");
  byId("board-text").textContent = Array.from({ length: rows }, (_, row) => `Row ${row + 1}: ${names.slice(row * cols, (row + 1) * cols).join(", ")}.`).join(" ");
  boardElement.ariaDisabled = String(locked);
  byId("status").textContent = status;
}
