// Sliding tiles, and editing the start and the goal by swapping them.

import { ask, Latest } from "./api.js";
import { boardElement, showBoard } from "./board.js";
import { attempt, button, byId, find, plural } from "./dom.js";
import { game } from "./game.js";
import { neighbour, same, slideTo, swapped } from "./rules.js";

/** @type {Record<string, string[]>} by key: its own direction, and the blank's when a tile goes that way */
const arrows = { ArrowUp: ["U", "D"], ArrowDown: ["D", "U"], ArrowLeft: ["L", "R"], ArrowRight: ["R", "L"] };

const hinting = new Latest();
let cursor = 0;
/** @type {number | undefined} the cell that waits for another to swap with */
let picked;

/** Returns the board that is being edited, if one is. */
function editing() {
  const mode = find("#mode :checked", HTMLInputElement).value;
  return !byId("play").hidden && (mode === "start" || mode === "goal") ? mode : undefined;
}

export function showPlay() {
  const edited = editing();
  const tiles = edited ? game.puzzle[edited] : game.tiles;
  const moves = game.turns.join("").length;
  byId("board-keys").textContent = edited
    ? "Choose two tiles to swap them. With the keyboard, focus the board and use the arrow keys and Enter."
    : "Touch a tile in line with the blank, or focus the board and use the arrow keys. Backspace undoes a move.";
  button("undo").ariaDisabled = button("restart").ariaDisabled = String(moves === 0);
  if (edited) {
    cursor = Math.min(cursor, tiles.length - 1);
    const name = (/** @type {number} */ cell) => (tiles[cell] ? `tile ${tiles[cell]}` : "the blank");
    const status = picked === undefined ? `Editing the ${edited}, at ${name(cursor)}` : `Swap ${name(picked)} with…`;
    showBoard(tiles, { status: picked === undefined || picked === cursor ? status : `Swap ${name(picked)} with ${name(cursor)}?`, marked: picked, cursor });
  } else if (same(tiles, game.puzzle.goal)) {
    showBoard(tiles, { status: moves > 0 ? `Solved in ${plural(moves, "move")}` : "Solved" });
  } else {
    showBoard(tiles, { status: plural(moves, "move") });
  }
}

/** @param {number} cell */
async function touch(cell) {
  const edited = editing();
  if (!edited) {
    const slide = slideTo(game.puzzle.cols, game.tiles.indexOf(0), cell);
    if (slide) game.setTurns([...game.turns, slide]);
    return;
  }
  const first = picked;
  [cursor, picked] = [cell, first === undefined ? cell : undefined];
  if (first === undefined || first === cell) return showPlay();
  const { rows, cols, start, goal } = game.puzzle;
  await game.load("read", { rows, cols, start, goal, [edited]: swapped(game.puzzle[edited], first, cell) });
}

/** @param {KeyboardEvent} event */
async function press(event) {
  const arrow = arrows[event.key];
  if (event.altKey || event.ctrlKey || event.metaKey || !(arrow || ["Enter", " ", "Backspace"].includes(event.key))) return;
  event.preventDefault();
  if (!editing()) {
    const from = arrow ? neighbour(game.puzzle, game.tiles.indexOf(0), arrow[1]) : -1;
    if (from >= 0) await touch(from);
    if (event.key === "Backspace") undo();
  } else if (arrow) {
    const next = neighbour(game.puzzle, cursor, arrow[0]);
    cursor = next < 0 ? cursor : next;
    showPlay();
  } else if (event.key !== "Backspace") {
    await touch(cursor);
  }
}

const undo = () => game.setTurns(game.turns.slice(0, -1));

function stopEditing() {
  find("#mode [value=slide]", HTMLInputElement).checked = true;
  picked = undefined;
}

async function hint() {
  stopEditing();
  const { tiles } = game;
  showBoard(tiles, { status: "Thinking…" });
  const result = await ask("solve", { ...game.problem, time: "2s" }, hinting.next());
  if (byId("play").hidden) return;
  if (!result.moves) return showPlay();
  const marked = neighbour(game.puzzle, tiles.indexOf(0), result.moves[0]);
  const rest = plural(result.moves.length, "move");
  showBoard(tiles, { marked, status: `Slide ${tiles[marked]}. ${result.optimal ? `That is proven best, with ${rest} to go.` : `That solves it in ${rest}, which may not be the fewest.`}` });
}

export function setUpPlay() {
  const active = () => boardElement.ariaDisabled !== "true";
  boardElement.onclick = (event) => {
    const tile = event.target instanceof Element && event.target.closest(".tile");
    if (tile instanceof HTMLElement && active()) attempt(() => touch(Number(tile.dataset.cell)))();
  };
  boardElement.onkeydown = (event) => { if (active()) attempt(() => press(event))(); };
  byId("mode").onchange = () => {
    picked = undefined;
    showPlay();
  };
  button("undo").onclick = undo;
  button("restart").onclick = () => game.setTurns([]);
  button("hint").onclick = attempt(hint);
  button("scramble").addEventListener("click", stopEditing);
  game.addEventListener("change", () => {
    hinting.cancel();
    picked = undefined;
  });
}
