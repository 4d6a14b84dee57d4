// The textbook searches, as the page names them.

/** @type {Record<string, {name: string, informed: boolean, takes: string, iterates?: boolean}>} */
export const algorithms = {
  astar: { name: "A*", informed: true, takes: "has the least f" },
  greedy: { name: "Greedy", informed: true, takes: "has the least h" },
  idastar: { name: "IDA*", informed: true, takes: "is next, depth first", iterates: true },
  bfs: { name: "Breadth first", informed: false, takes: "is on the lowest level" },
  ucs: { name: "Uniform cost", informed: false, takes: "has the least g" },
  dfs: { name: "Depth first", informed: false, takes: "is the deepest" },
  iddfs: { name: "Iterative deepening", informed: false, takes: "is next, depth first", iterates: true },
};

/** @type {Record<string, string>} */
export const heuristics = { manhattan: "Manhattan distance", misplaced: "Misplaced tiles", conflict: "Linear conflict", pdb: "Pattern database" };

/** @type {Record<string, {heuristic: string, start: string, goal: string}>} */
export const presets = {
  "8-puzzle assignment": { heuristic: "manhattan", start: "3 1 2/4 7 5/0 6 8", goal: "first" },
  "17-tile assignment, case i": {
    heuristic: "misplaced", start: "1 13 3 5 6 9 11 0 8 12 14 10 7 16 15 4 17 2", goal: "1 13 3 5 6 9 11 14 8 12 16 10 7 17 15 0 4 2",
  },
  "17-tile assignment, case ii": {
    heuristic: "misplaced", start: "1 13 3 5 17 9 11 0 8 12 14 10 7 16 15 4 6 2", goal: "5 1 3 13 17 9 11 0 8 12 14 10 7 16 15 4 6 2",
  },
  "A 20-move 8-puzzle": { heuristic: "manhattan", start: "7 2 4/5 0 6/8 3 1", goal: "last" },
};
