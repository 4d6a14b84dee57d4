// The package, for browsers.

import { startThread } from "./browser-thread.js";
import { Connection } from "./connection.js";
import { solverOn } from "./solver.js";

export { TilestarError } from "./error.js";

/** @type {typeof import("./types.js").createSolver} */
export const createSolver = async (limits = {}) => solverOn(await Connection.open(startThread, limits));
