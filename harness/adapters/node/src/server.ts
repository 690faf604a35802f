import { playCase } from "./case.js";
import { read } from "./read.js";
import { type AnyAdapter, Session, type Table } from "./session.js";
import { summarize } from "./summary.js";
import { traceOf } from "./trace.js";

/** Hands each request to the side that it is for. */
export class Server {
  readonly #engine: Session;
  readonly #model: Session | undefined;

  constructor(engine: AnyAdapter, model?: AnyAdapter, cover?: () => object) {
    this.#engine = new Session(engine, model, cover);
    this.#model = model && new Session(model);
  }

  async answer(line: string, send: (lines: string) => Promise<void>): Promise<void> {
    let request: Table;
    try {
      request = read(line);
    } catch (error) {
      return send(JSON.stringify({ crash: traceOf(error) }));
    }
    const session = (request.side === "model" ? this.#model : undefined) ?? this.#engine;
    if (request.op === "case") return playCase(session, request, send);
    if (request.op === "summarize") {
      const both = request.side === "both" ? this.#model : undefined;
      for (const side of [session, both]) side?.endGame();
      return summarize(both ? [both.adapter, session.adapter] : [session.adapter], request, send);
    }
    return send(await session.answer(request));
  }
}
