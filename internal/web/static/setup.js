// Choosing a puzzle: its shape and goal, a scramble, a paste, and the fixes for one that is unsolvable.

import { ask } from "./api.js";
import { attempt, button, byId, copies, find, input, make, select, sentence } from "./dom.js";
import { game } from "./game.js";
import { same, swapped } from "./rules.js";

/** @type {Record<string, string>} */
const goalNames = { last: "blank last", first: "blank first", snail: "snail" };

/** Names the goal in its menu, if it is a standard one. */
async function nameGoal() {
  const { puzzle } = game;
  const { rows, cols, start } = puzzle;
  const names = Object.keys(goalNames);
  const standard = await Promise.all(names.map((goal) => ask("read", { rows, cols, start, goal })));
  if (puzzle === game.puzzle) select("goal").value = names[standard.findIndex(({ goal }) => same(goal, puzzle.goal))] ?? "own";
}

/** Returns the changes that would make the puzzle solvable, each with its label. */
function fixes() {
  const { rows, cols, start, goal, solvable_goals: goals = [], solvable_size: size } = game.puzzle;
  /** @type {[string, object][]} */
  const found = goals.map((name) => [`Use the goal “${goalNames[name]}”`, { rows, cols, start, goal: name }]);
  if (size) found.push([`Read it as ${size}`, { size, start, goal: select("goal").value === "own" ? goal : select("goal").value }]);
  if (Math.min(rows, cols) === 1) {
    found.push(["Put the tiles in the goal's order", { rows, cols, goal, start: goal.filter(Boolean).toSpliced(start.indexOf(0), 0, 0) }]);
  } else {
    const [a, b] = [...start.keys()].filter((cell) => start[cell] !== 0).slice(-2);
    found.push([`Swap ${start[a]} and ${start[b]}`, { rows, cols, goal, start: swapped(start, a, b) }]);
  }
  return found;
}

/** @type {object | undefined} */
let shown;

async function showPuzzle() {
  const { puzzle } = game;
  if (puzzle === shown) return;
  shown = puzzle;
  input("rows").valueAsNumber = puzzle.rows;
  input("cols").valueAsNumber = puzzle.cols;
  byId("notes").textContent = "";
  byId("unsolvable").hidden = puzzle.solvable;
  byId("reason").textContent = sentence(puzzle.reason);
  await nameGoal();
  if (game.puzzle.solvable) return;
  byId("fixes").replaceChildren(...fixes().map(([label, fields]) => {
    const fix = make("button", label);
    fix.onclick = attempt(() => game.load("read", fields));
    return fix;
  }));
}

/** @param {boolean} reshaped */
async function scramble(reshaped) {
  if (!["rows", "cols", "length"].every((id) => input(id).reportValidity())) return;
  const named = select("goal").value;
  const goal = named !== "own" ? named : reshaped ? "last" : game.puzzle.goal;
  await game.load("scramble", { rows: input("rows").value, cols: input("cols").value, goal, length: reshaped ? "" : input("length").value });
}

async function paste() {
  const start = find("#text", HTMLTextAreaElement).value;
  const { rows, cols } = game.puzzle;
  await game.load("read", { start }).catch((/** @type {Error} */ error) => {
    if (!error.message.includes("--size")) throw error;
    return game.load("read", { start, rows, cols }).catch(() => {
      throw new Error("this list has no shape: set Rows and Columns first, or end each row with /");
    });
  });
  byId("notes").textContent = (game.puzzle.notes ?? []).map((note) => sentence(note.replace(/; use --.*/, ""))).join(" ");
}

export function setUpPuzzle() {
  game.addEventListener("change", attempt(showPuzzle));
  button("scramble").onclick = attempt(() => scramble(false));
  input("rows").onchange = input("cols").onchange = attempt(() => scramble(true));
  select("goal").onchange = attempt(() => game.load("read", { ...game.problem, goal: select("goal").value }));
  byId("paste").onsubmit = attempt((event) => {
    event?.preventDefault();
    return paste();
  });
  copies(button("share"), () => location.href);
}
