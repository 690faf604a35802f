import { serve, withLab } from "misplay";

import { adapter } from "./adapter.js";
import { BOTS, sight } from "./bots.js";
import { COUNTERS } from "./counters.js";
import { value } from "./game.js";
import { RULE_SETS, STARTING_CASH } from "./rules.js";

await serve(
  withLab(adapter, {
    ruleSets: RULE_SETS.map(({ name, summary }) => ({
      name,
      summary,
      setup: (seed) => ({ rules: name, seed }),
    })),
    bots: BOTS,
    counters: COUNTERS,
    sight,
    winners: (state) => (value(state) > STARTING_CASH ? [0] : []),
  }),
);
