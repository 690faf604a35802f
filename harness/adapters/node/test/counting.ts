/** A counter served in this process, for tests that look at the game's own objects. */
import type { Adapter } from "../src/index.js";
import { Server } from "../src/server.js";
import type { AnyAdapter } from "../src/session.js";

export interface Count {
  count: number;
}
export type Options = Partial<Adapter<Count>>;
export type Reply = Record<string, unknown>;
export type Ask = (request: object | string) => Promise<Reply>;

export const HELLO = { op: "hello", protocol: 1 };
export const START = { op: "start", setup: {} };
export const UP = { op: "play", play: "up" };
export const DOWN = { op: "play", play: "down" };

/** A program in this process. */
export class Served<State, Setup = unknown, Play = string> {
  readonly #server: Server;

  constructor(adapter: Adapter<State, Setup, Play>, model?: Adapter<State, Setup, Play>) {
    this.#server = new Server(adapter as AnyAdapter, model as AnyAdapter | undefined);
  }

  /** The lines of the answer to one request. */
  async answer(line: string): Promise<string> {
    const sent: string[] = [];
    await this.#server.answer(line, (lines) => Promise.resolve(void sent.push(lines)));
    return sent.join("\n");
  }
}

/** Only `up` is legal. */
const counting = (options: Options): Adapter<Count> => ({
  game: "count",
  start: () => ({ count: 0 }),
  play: (state, play) => (play === "up" ? { count: state.count + 1 } : state),
  view: ({ count }) => ({ count }),
  ...options,
});

/** Several replies come as `lines`. */
export function counter(options: Options = {}, model?: Options): Ask {
  const served = new Served(counting(options), model && counting(model));
  return async (request) => {
    const answer = await served.answer(typeof request === "string" ? request : JSON.stringify(request));
    const lines = answer.split("\n").map((line) => JSON.parse(line) as Reply);
    return lines.length > 1 ? { lines } : (lines[0] ?? {});
  };
}

/** The summary of a batch that has one game. */
export async function summed(ask: Ask, game: object, keys: object = {}): Promise<Reply> {
  const reply = await ask({ op: "summarize", compare: "view", games: [game], ...keys });
  return (reply.games as Reply[] | undefined)?.[0] ?? reply;
}
