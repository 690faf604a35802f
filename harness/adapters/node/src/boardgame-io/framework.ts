/** Loads the user's own copy of boardgame.io, which misplay does not depend on. */
import { createRequire } from "node:module";
import { resolve } from "node:path";

import type * as Internal from "boardgame.io/dist/types/packages/internal.js";
import type * as Master from "boardgame.io/dist/types/packages/master.js";
import type * as Testing from "boardgame.io/dist/types/packages/testing.js";

import { Unusable } from "../adapter.js";

export type Framework = typeof Internal & typeof Master & typeof Testing;

export function loadFramework(): Framework {
  // Its entry points are folders, which only `require` can load.
  for (const from of [resolve(process.argv[1] ?? "adapter.js"), __filename]) {
    const require = createRequire(from);
    let version: string;
    try {
      ({ version } = require("boardgame.io/package.json") as { version: string });
    } catch {
      continue;
    }
    const [major, minor = 0] = version.split(".").map(Number);
    if (major === 0 && minor < 50)
      throw new Unusable(`boardgame.io ${version} is too old: run \`npm install boardgame.io@0.50\``);
    const parts = ["internal", "master", "testing"].map((part) => require(`boardgame.io/${part}`) as object);
    return Object.assign({}, ...parts) as Framework;
  }
  throw new Unusable("boardgame.io is not installed: run `npm install boardgame.io`");
}

/** Runs `work`, and returns the errors that boardgame.io logged meanwhile. It tells of them in no other way. */
export function withErrors<Result>(work: () => Result): [Result, string[]] {
  const errors: string[] = [];
  const { error: print, log } = console;
  console.error = (...words: unknown[]) => {
    if (words.length === 2 && words[0] === "ERROR:") errors.push(String(words[1]));
    else print(...words);
  };
  console.log = (...words: unknown[]) => {
    if (typeof words[0] !== "string" || !words[0].startsWith("INFO: cannot end")) log(...words);
  };
  try {
    return [work(), errors];
  } finally {
    Object.assign(console, { error: print, log });
  }
}
