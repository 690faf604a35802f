/** Plays a whole case for one request, and sends the replies that its steps would get one by one. */
import { Policy, type Weights } from "./policy.js";
import type { Session, Table } from "./session.js";

export interface Case {
  setup?: unknown;
  steps?: Table[];
  policy?: Weights;
  room?: number;
  interval?: number;
  summary?: "nothing" | "view" | "plays";
}

export async function playCase(session: Session, whole: Case, send: (lines: string) => Promise<void>): Promise<void> {
  const [steps, policy] = [(whole.steps ?? []).values(), new Policy(session.adapter, whole.policy)];
  const interval = 1000 * (whole.interval ?? 0);
  let [room, lines, due] = [whole.room ?? Infinity, "", performance.now() + interval];
  const requests: Table[] = [{ ...whole, op: "start" }];

  const plan = (asked: Table, state: Table): void => {
    const isBroken = Array.isArray(state.broken) && state.broken.length > 0;
    if (isBroken || "refused" in state !== (asked.illegal === true) || room <= 0) return;
    const step = steps.next().value;
    if (step) {
      requests.push(step);
    } else if (policy.left > 0 && session.plays?.length && !state.over) {
      state.next = policy.choose(state.plays as unknown[], (state.weights ?? state.odds) as number[] | undefined);
      requests.push({ op: "play", chosen: state.next });
    }
  };

  // Each answer may add the next request.
  for (const [at, asked] of requests.entries()) {
    const line = await session.answer(asked, (state) => plan(asked, state));
    room -= line.length;
    if (at + 1 < requests.length && performance.now() >= due) {
      await send(lines + line);
      [lines, due] = ["", performance.now() + interval];
    } else {
      lines += `${line}\n`;
    }
  }
  await send(`${lines}{"end":true}`);
}
