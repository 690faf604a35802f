/** Plays a whole case for one request, and sends the replies that its steps would get one by one. */
import { Chooser, type Course, type Policy, Weights } from "./policy.js";
import type { Session, Table } from "./session.js";

export interface Case {
  setup?: unknown;
  steps?: Table[];
  policy?: Policy & Course;
  room?: number;
  interval?: number;
}

export async function playCase(session: Session, whole: Case, send: (lines: string) => Promise<void>): Promise<void> {
  const [steps, chooser] = [(whole.steps ?? []).values(), new Chooser(new Weights(session.adapter, whole.policy), whole.policy)];
  let left = whole.policy?.most ?? 0;
  const interval = 1000 * (whole.interval ?? 0);
  let [room, lines, due] = [whole.room ?? Infinity, "", performance.now() + interval];
  const requests: Table[] = [{ ...whole, op: "start" }];

  const plan = (asked: Table, state: Table): void => {
    const isBroken = Array.isArray(state.broken) && state.broken.length > 0;
    if (isBroken || "refused" in state !== (asked.illegal === true) || room <= 0) return;
    const step = steps.next().value;
    if (step) {
      requests.push(step);
    } else if (left > 0 && session.plays?.length && !state.over) {
      left--;
      state.next = chooser.choose(state.plays as unknown[], (state.weights ?? state.odds) as number[] | undefined);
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
