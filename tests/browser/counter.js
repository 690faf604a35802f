// Counts to three, and shows its one argument from the second play on.
import { serve } from "misplay";

await serve({
  game: "counter",
  start: () => ({ count: 0 }),
  plays: ({ count }) => (count < 3 ? ["add"] : []),
  over: ({ count }) => count >= 3,
  play: (game) => void (game.count += 1),
  view: ({ count }) => ({ count, mark: count > 1 ? process.argv[2] : "" }),
});
