/**
 * Finds the places in a script at which a line or a branch begins.
 *
 * V8's own ranges cannot serve, since it leaves out each that ran as often as the one around it.
 */
import { type AnyNode, type Node, type Options, type Token, parse, tokTypes, tokenizer } from "acorn";

import type { Origins } from "./origins.js";

/** A line, or a line and a number that tells its branches apart. */
export type Point = number | [number, number];

export interface Site {
  offset: number;
  file: string;
  line: number;
  point: Point;
}

const OPTIONS: Options = { ecmaVersion: "latest", locations: true };
const { name, privateId, string, num, regexp, backQuote, template, invalidTemplate } = tokTypes;
const WORDS = new Set([name, privateId, string, num, regexp]);

/** In the order of the script. */
export function sitesOf(script: string, origins: Origins): Site[] {
  const sites: Site[] = [];
  const { tokens, armEnds } = read(script);
  // The end of an arm that has begun, and has had no word yet.
  let armEnd = 0;
  for (const [index, token] of tokens.entries()) {
    const { start: offset, loc } = token;
    armEnd = Math.max(armEnd, armEnds.get(offset) ?? 0);
    if (!loc || !isWord(token, tokens[index - 1])) continue;
    const origin = origins.of(loc.start.line - 1, loc.start.column);
    if (origin) {
      const [last, own] = [sites.at(-1), { offset, file: origin.file, line: origin.line + 1 }];
      if (last?.file !== own.file || last.line !== own.line) sites.push({ ...own, point: own.line });
      else if (offset < armEnd) sites.push({ ...own, point: [own.line, origin.column + 1] });
    }
    armEnd = 0;
  }
  return sites;
}

/** A line of nothing but signs, such as `});`, is no code. */
function isWord({ type }: Token, previous: Token | undefined): boolean {
  if (type === backQuote) return previous?.type !== template && previous?.type !== invalidTemplate;
  return WORDS.has(type) || type.keyword !== undefined;
}

/** The tokens, and where each arm ends, by where it starts. */
function read(script: string): { tokens: Token[]; armEnds: Map<number, number> } {
  for (const sourceType of ["module", "commonjs"] as const) {
    const tokens: Token[] = [];
    try {
      const program = parse(script, { ...OPTIONS, sourceType, onToken: tokens });
      return { tokens, armEnds: new Map(armsWithin(program).map(({ start, end }) => [start, end])) };
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error;
    }
  }
  // Node runs some syntax that is in no standard, such as `import … assert`. Lines need only the tokens.
  return { tokens: [...tokenizer(script, OPTIONS)], armEnds: new Map() };
}

function armsWithin(program: Node): Node[] {
  const nodes = [program];
  for (const node of nodes) for (const part of Object.values(node).flat()) if (isNode(part)) nodes.push(part);
  return nodes.flatMap((node) => armsOf(node as AnyNode)).filter(isNode);
}

/** The parts that may run more or less often than the node itself. */
function armsOf(node: AnyNode): unknown[] {
  switch (node.type) {
    case "IfStatement":
    case "ConditionalExpression":
      return [node.consequent, node.alternate];
    case "LogicalExpression":
      return [node.right];
    case "SwitchCase":
      return [node.consequent[0]];
    default:
      // That of a loop, a function or a `catch`.
      return "body" in node ? [node.body] : [];
  }
}

function isNode(value: unknown): value is Node {
  return typeof value === "object" && value !== null && "type" in value;
}
