// Watching a search close in on the least cost, and playing its solution.

import { ask, Latest, watch } from "./api.js";
import { showBoard } from "./board.js";
import { attempt, button, byId, copies, figure, find, plural, select, sentence } from "./dom.js";
import { game } from "./game.js";
import { showPlay } from "./play.js";
import { Player } from "./player.js";
import { apply } from "./rules.js";

/** @type {Record<string, object>} */
const costFields = { moves: {}, slides: { metric: "multi" }, cost: { cost: "tile" } };

const [searching, formatting] = [new Latest(), new Latest()];
const movesText = find("#moves", HTMLTextAreaElement);
const player = new Player("solution-player", 300, showSolve);
const introduction = byId("verdict").textContent;
let running = false;
/** @type {import("./api.js").Result | undefined} */
let solution;

export function showSolve() {
  if (byId("solve").hidden) return player.pause();
  if (solution?.moves === undefined) return showPlay();
  const { step } = player;
  const tiles = apply(solution, solution.start, solution.moves.slice(0, step));
  const moved = step > 0 ? tiles[apply(solution, solution.start, solution.moves.slice(0, step - 1)).indexOf(0)] : 0;
  const status = step === solution.moves.length ? `Solved in ${plural(step, "move")}` : step === 0 ? "Start" : `Move ${figure(step)}: tile ${moved}`;
  showBoard(tiles, { status, locked: true });
}

/** @param {{seconds: number, best?: number, bound: number}[]} history */
function showClosing(history) {
  const last = history.at(-1);
  byId("best").textContent = last?.best === undefined ? "–" : figure(last.best);
  byId("bound").textContent = last ? figure(last.bound) : "–";
  // The first solution is far longer than the rest, and would flatten them.
  const low = history[0]?.bound ?? 0;
  const high = Math.max(low + 1, Math.min(Math.max(...history.map(({ best = 0 }) => best)), low + 1.6 * ((last?.best ?? 0) - low)));
  for (const key of /** @type {const} */ (["best", "bound"])) {
    const points = history.flatMap((point, i) => {
      const y = 82 - (74 * (Math.min(point[key] ?? high, high) - low)) / (high - low);
      const x = (/** @type {number} */ at) => (at === 0 ? 0 : at === history.length ? 600 : (580 * history[at].seconds) / (last?.seconds || 1));
      return [`${x(i)},${y}`, `${x(i + 1)},${y}`];
    });
    find(`#closing .${key}`, SVGElement).setAttribute("points", points.join(" "));
  }
}

function clear() {
  searching.cancel();
  solution = undefined;
  player.pause();
  showClosing([]);
  byId("solution").hidden = true;
  byId("verdict").textContent = introduction;
}

async function showMoves() {
  if (!solution) return;
  const { rows, cols, start, moves } = solution;
  movesText.value = (await ask("format", { rows, cols, start, moves, notation: select("notation").value }, formatting.next())).text;
}

async function search() {
  clear();
  showSolve();
  const { problem } = game;
  /** @type {Parameters<typeof showClosing>[0]} */
  const history = [];
  /** @type {import("./api.js").Result | undefined} */
  let best;
  let verdict = "Stopped.";
  running = true;
  button("search").textContent = "Stop";
  byId("verdict").textContent = "Searching…";
  try {
    for await (const line of watch({ ...problem, ...costFields[select("costs").value], time: select("time").value }, searching.next())) {
      const news = line.result ?? line.improved ?? line.progress;
      if (!news) throw new Error(line.error);
      best = line.result ?? line.improved ?? best;
      history.push({ seconds: Math.max(news.seconds, history.at(-1)?.seconds ?? 0), best: best?.cost, bound: Math.max(news.lower_bound ?? 0, history.at(-1)?.bound ?? 0) });
      if (best?.status !== "unsolvable") showClosing(history);
      if (line.result) verdict = line.result.reason ? sentence(line.result.reason) : `Searched ${plural(news.expanded, "node")} in ${news.seconds.toFixed(2)} s.`;
    }
  } finally {
    running = false;
    button("search").textContent = "Solve";
    if (JSON.stringify(problem) === JSON.stringify(game.problem)) await finish(best, verdict);
  }
}

/**
 * @param {import("./api.js").Result | undefined} best
 * @param {string} verdict
 */
async function finish(best, verdict) {
  byId("verdict").textContent = verdict;
  if (best?.moves === undefined) return;
  solution = best;
  byId("verdict").append(best.optimal ? " This solution is proven best." : " A better solution may exist.");
  if (best.cost !== best.moves.length) byId("verdict").append(` It has ${plural(best.moves.length, "single move")}.`);
  byId("solution").hidden = false;
  player.reset(best.moves.length);
  await showMoves();
}

export function setUpSolve() {
  game.addEventListener("change", clear);
  button("search").onclick = attempt(() => (running ? searching.cancel() : search()));
  select("costs").onchange = () => game.setTurns(game.turns); // which clears the old figures
  select("notation").onchange = attempt(showMoves);
  copies(button("copy"), () => movesText.value);
}
