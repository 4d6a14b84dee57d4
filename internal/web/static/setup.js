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
  for (const side of /** @type {const} */ (["rows", "cols"])) {
    if (input(side) !== document.activeElement) input(side).valueAsNumber = puzzle[side];
  }
  byId("notes").textContent = "";
  byId("unsolvable").hidden = puzzle.solvable;
  byId("reason").textContent = sentence(puzzle.reason);
  await nameGoal();
  if (game.puzzle.solvable) return;
  byId("fixes").replaceChildren(...fixes().map(([label, fields]) => {
    const fix = make("button", label);
    fix.onclick = attempt(() => game.load("read", fields).then(() => byId("board").focus()));
    return fix;
  }));
}

/** @param {boolean} reshaped */
async function scramble(reshaped) {
  if (!["rows", "cols", "length"].every((id) => input(id).reportValidity())) return;
  const named = select("goal").value;
  const goal = named !== "own" ? named : reshaped ? "last" : game.puzzle.goal;
  byId("status").textContent = "Scrambling…";
  await game.load("scramble", { rows: input("rows").value, cols: input("cols").value, goal, length: reshaped ? "" : input("length").value })
    .catch((error) => {
      if (error.name !== "AbortError") game.setTurns(game.turns);
      throw error;
    });
}

/** Reads the text, and keeps the page's shape for a flat list that fits it, and its goal unless the text has one. */
async function paste() {
  const start = find("#text", HTMLTextAreaElement).value;
  const { rows, cols } = game.puzzle;
  const named = select("goal").value;
  const isList = !/[/\n;|]/.test(start.trim()) && start.match(/\d+/g)?.length === rows * cols && !start.includes("[[");
  const fields = isList ? { start, rows, cols } : { start };
  const read = await ask("read", fields);
  const ownGoal = read.rows === rows && read.cols === cols ? game.puzzle.goal : "last";
  await game.load("read", read.has_goal ? fields : { ...fields, goal: named === "own" ? ownGoal : named });
  find("#mode [value=slide]", HTMLInputElement).click();
  byId("notes").textContent = (read.notes ?? []).map((note) => sentence(note.replace(/ \(try .*/, ""))).join(" ");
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
