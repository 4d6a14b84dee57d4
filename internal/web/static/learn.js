// Stepping through a textbook search.

import { ask, Latest } from "./api.js";
import { showBoard } from "./board.js";
import { attempt, byId, figure, make, plural, select } from "./dom.js";
import { game } from "./game.js";
import { Player } from "./player.js";
import { algorithms, heuristics, loadSearches, presets } from "./searches.js";
import { Tree } from "./tree.js";

/** @typedef {import("./tree.js").Shown} Shown */

const [tracing, tree, player] = [new Latest(), new Tree(), new Player("trace-player", 900, showStep)];
/** @type {import("./api.js").Trace | undefined} */
let trace;

/**
 * Returns the tree after some steps: that of the last iteration, if there are several.
 * @param {import("./api.js").TraceStep[]} steps
 * @param {number} count
 */
function treeAfter(steps, count) {
  /** @type {Map<number, Shown>} */
  const nodes = new Map();
  const mark = (/** @type {number | undefined} */ id, /** @type {Shown["state"]} */ state) => {
    const node = nodes.get(id ?? 0);
    if (node) node.state = state;
    return node;
  };
  const first = Math.max(steps.slice(0, count).findLastIndex(({ start }) => start), 0);
  const { start } = steps[first];
  if (start) nodes.set(start.id, { ...start, state: "open" });
  for (const step of steps.slice(first, count)) {
    mark(step.taken, step === steps[count - 1] ? "taken" : "closed");
    for (const child of step.children.filter(({ fate }) => fate !== "duplicate")) {
      nodes.set(child.id, { ...child, state: child.fate === "cut off" ? "dropped" : "open" });
      mark(child.replaces, "dropped");
    }
    for (let id = step.is_goal ? step.taken : 0; id; ) id = mark(id, "path")?.parent ?? 0;
  }
  return nodes;
}

/**
 * Says what a search ranks a child by. A child's g is at least 1, so a priority of h means that g does not count.
 * @param {import("./api.js").TraceNode} child
 * @param {boolean} isInformed
 */
function describePriority({ g, h, priority }, isInformed) {
  if (!isInformed) return `g=${g}`;
  return priority === h ? `h=${h}` : `f=${g}+${h}`;
}

/**
 * @param {import("./api.js").TraceStep} step
 * @param {Shown} taken
 */
function explain(step, taken) {
  const algorithm = select("algorithm").value;
  /** @type {Record<string, (child: import("./api.js").TraceNode) => string>} */
  const fates = {
    opened: (child) => `opens #${child.id} with ${describePriority(child, algorithms[algorithm].informed)}`,
    reopened: ({ id, replaces }) => `finds a shorter way to #${replaces}, and opens #${id} in its place`,
    duplicate: ({ id }) => `leads to #${id} again, and is dropped`,
    "cut off": ({ g, h }) => `is cut off, with f=${g + h}`,
  };
  const iteration = step.start && algorithms[algorithm].iterates ? `An iteration begins, with the bound ${step.bound ?? 0}. ` : "";
  const take = `${iteration}Take #${taken.id}, which ${algorithms[algorithm].takes_node_that}.`;
  if (step.is_goal) return `${take} It is the goal, reached in ${plural(taken.g, "move")}.`;
  return `${take} ${step.children.map((child) => `${child.move} ${fates[child.fate](child)}`).join("; ")}.`;
}

/**
 * @param {"open" | "closed"} id
 * @param {string} title
 * @param {string[]} entries
 * @param {number} count of which those are some
 */
function showList(id, title, entries, count) {
  const rest = count > entries.length ? [`${figure(count - entries.length)} more`] : [];
  byId(`${id}-title`).textContent = `${title} (${figure(count)})`;
  byId(id).replaceChildren(...[...entries, ...rest].map((text) => make("li", text)));
}

function showStep() {
  if (byId("learn").hidden) return;
  const count = trace?.steps.length ? player.step : 0;
  const nodes = trace?.steps.length ? treeAfter(trace.steps, count) : new Map();
  const step = trace?.steps[count - 1];
  const taken = nodes.get(step?.taken ?? 1);
  const open = step?.open ?? [...nodes.keys()];
  tree.show(game.puzzle, [...nodes.values()], taken?.id ?? 0);
  showList("open", "Open: next first, with priority", open.map((id) => `#${id}: ${Math.abs(nodes.get(id)?.priority)}`), step?.open_count ?? open.length);
  showList("closed", "Closed: latest first", (step?.closed ?? []).toReversed().map((id) => `#${id}`), step?.closed_count ?? 0);
  showBoard(taken?.board ?? game.tiles, { status: taken ? `Node #${taken.id}: g ${taken.g}, h ${taken.h}, f ${taken.g + taken.h}` : "", locked: true });
  const cutShort = count === trace?.steps.length && !trace.complete ? " The search goes on, but the tree ends here." : "";
  byId("explanation").textContent = step ? explain(step, taken) + cutShort : taken ? "The start is the only open node. Step forward to expand it. A move names where the blank goes." : "";
}

async function fillMenus() {
  await loadSearches();
  if (select("algorithm").length > 0) return;
  select("algorithm").append(...Object.values(algorithms).map(({ name, title }) => new Option(title, name)));
  select("heuristic").append(...Object.entries(heuristics).map(([name, title]) => new Option(title, name)));
  select("algorithm").value = "astar";
  select("heuristic").value = "manhattan";
}

export async function showLearn() {
  player.pause();
  if (byId("learn").hidden) return;
  showStep();
  await fillMenus();
  if (trace || !game.puzzle.solvable) return;
  const algorithm = select("algorithm").value;
  select("heuristic").disabled = !algorithms[algorithm].informed;
  trace = await ask("trace", { ...game.problem, algorithm, heuristic: select("heuristic").value }, tracing.next());
  player.reset(trace.steps.length);
}

function forget() {
  tracing.cancel();
  trace = undefined;
  player.reset(0);
}

async function loadPreset() {
  const name = select("preset").value;
  if (!name) return;
  const { heuristic, start, goal } = presets[name];
  await fillMenus();
  select("algorithm").value = "astar";
  select("heuristic").value = heuristic;
  await game.load("read", { start, goal });
  select("preset").value = name;
}

export function setUpLearn() {
  select("preset").append(...Object.keys(presets).map((name) => new Option(name)));
  select("preset").onchange = attempt(loadPreset);
  select("algorithm").onchange = select("heuristic").onchange = attempt(() => {
    forget();
    return showLearn();
  });
  game.addEventListener("change", () => {
    select("preset").value = "";
    forget();
  });
}
