/** Relaunches as the library is imported, so that an engine which is imported after it is loaded only once. */
import { isMainThread } from "node:worker_threads";

import { relaunchIfAsked } from "./relaunch.js";

// A worker or a forked child of the engine may use the library too, and would lose its parent.
if (isMainThread && !process.send) relaunchIfAsked();
