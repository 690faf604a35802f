/** Reports which lines ran, for `misplay check --cover`. */
import type { Debugger, Profiler } from "node:inspector";
import { isAbsolute, relative, sep } from "node:path";

import type { Counting } from "./counting.js";
import { asWritten, fileOf, mapped } from "./origins.js";
import { Script } from "./script.js";
import { type Point, sitesOf } from "./sites.js";

export class Recorder {
  readonly #counting: Counting;
  readonly #roots: string[];
  /** By id. One that has nothing to cover is `undefined`. */
  readonly #scripts = new Map<string, Script | undefined>();
  #untoldLines: Record<string, number[]> = {};

  constructor(counting: Counting) {
    this.#counting = counting;
    this.#roots = counting.paths.map((path) => fileOf(path) ?? path);
  }

  /** The reply to `cover`: what has run since the last one. */
  take(): { ran: Record<string, Point[]>; lines: Record<string, number[]> } {
    const ran: Record<string, Point[]> = {};
    const { result } = this.#ask("Profiler.takePreciseCoverage") as Profiler.TakePreciseCoverageReturnType;
    for (const { scriptId, url, functions } of result) {
      if (!this.#scripts.has(scriptId)) this.#scripts.set(scriptId, this.#read(scriptId, url));
      for (const { file, point } of this.#scripts.get(scriptId)?.ran(functions) ?? []) (ran[file] ??= []).push(point);
    }
    const lines = this.#untoldLines;
    this.#untoldLines = {};
    return { ran, lines };
  }

  #read(scriptId: string, url: string): Script | undefined {
    const file = fileOf(url);
    const mayCoverPackages = this.#roots.some((root) => root.includes("node_modules"));
    if (!file || (file.includes("node_modules") && !mayCoverPackages)) return undefined;
    const mapUrl = this.#counting.sourceMapUrls.get(scriptId);
    const sources = mapUrl ? mapped(file, mapUrl) : undefined;
    const origins = sources?.files.some((source) => this.#covers(source)) ? sources : asWritten(file);
    if (!origins.files.some((source) => this.#covers(source))) return undefined;
    const { scriptSource } = this.#ask("Debugger.getScriptSource", { scriptId }) as Debugger.GetScriptSourceReturnType;
    const covered = new Set([file, ...origins.files].filter((source) => this.#covers(source)));
    const sites = sitesOf(scriptSource, origins).filter((site) => covered.has(site.file));
    // A compiled file was loaded too, though its lines count as those of its sources.
    for (const source of covered) this.#untoldLines[source] ??= [];
    for (const site of sites) this.#untoldLines[site.file]?.push(site.line);
    return new Script(sites);
  }

  #covers(file: string): boolean {
    const isNotTheProjects = (name: string) => name.startsWith(".") || ["node_modules", "site-packages"].includes(name);
    const below = this.#roots.map((root) => relative(root, file));
    return below.some((path) => !isAbsolute(path) && !path.split(sep).some(isNotTheProjects));
  }

  /** A session with the program's own thread answers at once. */
  #ask(method: string, parameters: object = {}): unknown {
    let [failure, answer]: [Error | null, unknown] = [null, undefined];
    this.#counting.session.post(method, parameters, (error, result) => ([failure, answer] = [error, result]));
    if (answer === undefined) throw new Error(`the inspector did not answer ${method}`, { cause: failure });
    return answer;
  }
}
