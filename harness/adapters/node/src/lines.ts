import type { Readable } from "node:stream";

/** Hands on each line once the one before is done with. `readline` would take longer than most plays do. */
export function eachLine(input: Readable, take: (line: string) => Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    let [unfinished, done] = ["", Promise.resolve()];
    const queue = (line: string): void => {
      done = done.then(() => take(line));
    };
    input.setEncoding("utf8").on("error", reject);
    input.on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = unfinished + (lines[0] ?? "");
      unfinished = lines.pop() ?? "";
      lines.forEach(queue);
      done.catch(reject);
    });
    input.on("end", () => {
      queue(unfinished);
      resolve(done);
    });
    // A listener does not wake a stream that the program has paused.
    input.resume();
  });
}
