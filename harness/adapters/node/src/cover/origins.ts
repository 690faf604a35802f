/** Where the code of a script was written, by its source map if it has one. */
import { readFileSync, realpathSync } from "node:fs";
import { SourceMap, type SourceMapPayload, type SourceMapping } from "node:module";
import { isAbsolute } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** Lines and columns count from 0. */
export interface Origin {
  file: string;
  line: number;
  column: number;
}

export interface Origins {
  files: string[];
  of(line: number, column: number): Origin | undefined;
}

/** The real path that a URL or a path names, if there is such a file. */
export function fileOf(name: string, base?: URL): string | undefined {
  try {
    return realpathSync(isAbsolute(name) ? name : fileURLToPath(new URL(name, base)));
  } catch {
    return undefined;
  }
}

export function asWritten(file: string): Origins {
  return { files: [file], of: (line, column) => ({ file, line, column }) };
}

/** `undefined` if the map cannot be read, as where a package leaves its maps out. */
export function mapped(file: string, mapUrl: string): Origins | undefined {
  try {
    const isInline = mapUrl.startsWith("data:");
    const base = new URL(isInline ? "" : mapUrl, pathToFileURL(file));
    const payload = JSON.parse(isInline ? decoded(mapUrl) : readFileSync(base, "utf8")) as SourceMapPayload;
    const root = payload.sourceRoot ? payload.sourceRoot.replace(/\/?$/, "/") : "";
    const files = new Map(payload.sources.map((source) => [source, fileOf(root + source, base)]));
    const map = new SourceMap(payload);
    return {
      files: [...files.values()].filter((source) => source !== undefined),
      of(line, column) {
        const entry = map.findEntry(line, column) as SourceMapping;
        // For code that the compiler added, the entry is that of some earlier line.
        const source = entry.generatedLine === line ? files.get(entry.originalSource) : undefined;
        return source ? { file: source, line: entry.originalLine, column: entry.originalColumn } : undefined;
      },
    };
  } catch {
    return undefined;
  }
}

function decoded(dataUrl: string): string {
  const data = dataUrl.slice(dataUrl.indexOf(",") + 1);
  return /^[^,]*;base64,/.test(dataUrl) ? Buffer.from(data, "base64").toString() : decodeURIComponent(data);
}
