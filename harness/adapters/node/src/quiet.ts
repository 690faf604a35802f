/** Import `misplay/quiet` before an engine that prints while it is being imported. */
import "./cover/early.js";

import { claimStdout } from "./stdout.js";

claimStdout();
