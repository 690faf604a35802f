let writeReply: ((text: string) => void) | undefined;

/** Sends all later printing to standard error. Returns the one way left to write to standard output. */
export function claimStdout(): (text: string) => void {
  if (!writeReply) {
    writeReply = process.stdout.write.bind(process.stdout);
    process.stdout.write = process.stderr.write.bind(process.stderr);
  }
  return writeReply;
}
