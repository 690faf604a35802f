import { Refused } from "./adapter.js";

/** `1 pick Estate, Duchy` is seat 1, the verb `pick` and two arguments. */
export interface Play {
  seat: number;
  verb: string;
  args: string[];
}

/** Reads a play of the form `SEAT VERB ARG, ARG`, in which `nothing` stands for no arguments. */
export function parsePlay(text: string): Play {
  const [, seat, verb, rest] = /^(\d+) (\S+)(?: (.+))?$/.exec(text.trim().replace(/\s+/g, " ")) ?? [];
  const args =
    rest === undefined || rest.toLowerCase() === "nothing" ? [] : rest.split(",").map((arg) => arg.trim());
  if (verb === undefined || args.includes("")) throw new Refused(`\`${text}\` is not a play`);
  return { seat: Number(seat), verb: verb.toLowerCase(), args };
}

/** The canonical spelling. Give `args` only for a verb that takes them: an empty list is spelt `nothing`. */
export function spellPlay(seat: number, verb: string, args?: readonly string[]): string {
  return args ? `${seat} ${verb} ${args.join(", ") || "nothing"}` : `${seat} ${verb}`;
}
