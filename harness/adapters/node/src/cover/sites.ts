/**
 * Finds the places in a script at which a line or a branch begins.
 *
 * V8's own ranges cannot serve, since it leaves out each that ran as often as the one around it.
 */
import type { Origins } from "./origins.js";

/** A line, or a line and a number that tells its branches apart. */
export type Point = number | [number, number];

export interface Site {
  offset: number;
  file: string;
  line: number;
  point: Point;
}

const COMMENT = /\/\/.*|\/\*[^]*?\*\/|^#!.*/;
const WORD = /[\p{ID_Continue}$]+|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`(?:\\[^]|[^`\\])*`/u;
const SIGN = /&&|\|\||\?\?|=>|\?\.|[^\s({[]/;
const TOKEN = new RegExp(`${COMMENT.source}|(${WORD.source})|(${SIGN.source})`, "gu");
/** After `)`, a word begins the body of an `if`, a loop or a function. */
const BEFORE_A_BRANCH = new Set(["&&", "||", "??", "=>", "?", ")", "else"]);

/** In the order of the script. */
export function sitesOf(script: string, origins: Origins): Site[] {
  const sites: Site[] = [];
  const lineStarts = [0, ...Array.from(script.matchAll(/\r\n?|[\n\u2028\u2029]/g), (end) => end.index + end[0].length)];
  let [line, openQuestions, branches] = [0, 0, false];
  for (const { 1: word, 2: sign, index: offset } of script.matchAll(TOKEN)) {
    while (offset >= (lineStarts[line + 1] ?? Infinity)) line++;
    const origin = word === undefined ? undefined : origins.of(line, offset - (lineStarts[line] ?? 0));
    if (origin) {
      const [last, own] = [sites.at(-1), { offset, file: origin.file, line: origin.line + 1 }];
      if (last?.file !== own.file || last.line !== own.line) sites.push({ ...own, point: own.line });
      else if (branches) sites.push({ ...own, point: [own.line, origin.column + 1] });
    }
    const answers = sign === ":" && openQuestions > 0;
    openQuestions += Number(sign === "?") - Number(answers);
    const token = word ?? sign;
    if (token !== undefined && token !== "!") branches = answers || BEFORE_A_BRANCH.has(token);
  }
  return sites;
}
