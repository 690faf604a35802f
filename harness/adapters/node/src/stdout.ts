export type Write = (text: string, done: () => void) => void;

let writeReply: Write | undefined;

/** Sends all later printing to standard error. Returns the one way left to write to standard output. */
export function claimStdout(): Write {
  if (!writeReply) {
    writeReply = process.stdout.write.bind(process.stdout);
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }
  return writeReply;
}
