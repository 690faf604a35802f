/** Is imported before all else in a program that reports coverage: V8 counts only in code that it compiles later. */
import { Session } from "node:inspector";
import { isMainThread } from "node:worker_threads";

/** What is shared through `globalThis`, since a loader may give the program another copy of the library. */
export interface Counting {
  session: Session;
  paths: string[];
  /** Whether the process before this one has read `hello`. */
  owesHello: boolean;
  /** By the id of the script. */
  sourceMapUrls: Map<string, string>;
}

const asked = process.env.MISPLAY_COUNTING;
// The program's own children inherit its options.
delete process.env.MISPLAY_COUNTING;

if (asked && isMainThread) {
  const { paths, owesHello } = JSON.parse(asked) as Counting;
  const counting: Counting = { session: new Session(), paths, owesHello, sourceMapUrls: new Map() };
  const { session } = counting;
  session.connect();
  session.on("Debugger.scriptParsed", ({ params }) => {
    if (params.sourceMapURL) counting.sourceMapUrls.set(params.scriptId, params.sourceMapURL);
  });
  // Only the debugger has the text that a loader made of a file. Switching it off again would drop the counters.
  session.post("Debugger.enable");
  session.post("Debugger.setSkipAllPauses", { skip: true });
  session.post("Profiler.enable");
  session.post("Profiler.startPreciseCoverage", { callCount: true, detailed: true });
  Reflect.set(globalThis, Symbol.for("misplay.counting"), counting);
}
