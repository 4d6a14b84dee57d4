// Several searches on one board, as a bar chart that is also a table.

import { ask, Latest } from "./api.js";
import { attempt, button, byId, figure, make } from "./dom.js";
import { game } from "./game.js";
import { algorithms, heuristics, loadSearches } from "./searches.js";

const contenders = [
  ["bfs"], ["iddfs"], ["greedy", "manhattan"], ["astar", "misplaced"], ["astar", "manhattan"], ["astar", "conflict"],
  ["idastar", "manhattan"], ["idastar", "conflict"],
];
const comparing = new Latest();

async function compare() {
  const signal = comparing.next();
  await loadSearches();
  /** @type {[string, import("./api.js").Result][]} */
  const runs = [];
  for (const [algorithm, heuristic] of contenders) {
    const name = algorithms[algorithm].title + (heuristic ? `, ${heuristics[heuristic]}` : "");
    runs.push([name, await ask("solve", { ...game.problem, algorithm, heuristic, time: "2s" }, signal)]);
    const most = Math.max(10, ...runs.map(([, { expanded }]) => expanded));
    byId("chart-rows").replaceChildren(...runs.map(([name, { expanded, moves, optimal, status }]) => {
      const bar = make("span");
      bar.className = `bar ${status}`;
      bar.style.setProperty("--share", String(Math.log1p(expanded) / Math.log1p(most)));
      const outcome = moves === undefined ? status : figure(moves.length) + (optimal ? ", proven" : "");
      return make("tr", make("th", name), make("td", bar, figure(expanded)), make("td", outcome));
    }));
    byId("chart").hidden = false;
  }
}

export function setUpChart() {
  button("compare").onclick = attempt(compare);
  game.addEventListener("change", () => {
    comparing.cancel();
    byId("chart").hidden = true;
  });
}
