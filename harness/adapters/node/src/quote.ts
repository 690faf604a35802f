/** A command line that misplay splits back into these words. Node has no function for either system's rules. */
export function quote(words: readonly string[], platform: string = process.platform): string {
  const quoted = platform === "win32" ? forWindows : forPosix;
  return words.map((word) => (/^[\w./:=-]+$/.test(word) ? word : quoted(word))).join(" ");
}

const forPosix = (word: string): string => `'${word.replaceAll("'", "'\\''")}'`;

/** Backslashes count only before a double quote, which may be the closing one. */
const forWindows = (word: string): string => `"${word.replace(/\\+(?="|$)/g, "$&$&").replaceAll('"', '\\"')}"`;
