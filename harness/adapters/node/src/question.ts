import { Refused } from "./adapter.js";
import { parsePlay, spellPlay } from "./play.js";

/** What one seat is asked, and how a play answers it. */
export interface Question<Answer> {
  readonly seat: number;
  /** What is asked, for the view. */
  readonly kind: string;
  /** Present if the rules answer without asking. */
  readonly forced?: { answer: Answer };
  /** Every legal answer. They are made as they are read, since a wide pick has very many. */
  plays(): Iterable<string>;
  /** What the play means. Throws `Refused` if it is no answer to this question. */
  read(play: string): Answer;
}

/** A question with listed answers, such as `{ yes: true, no: false }`. It is asked even if there is only one. */
export function oneOf<Answer>(seat: number, kind: string, answers: Record<string, Answer>): Question<Answer> {
  const byPlay = new Map(Object.entries(answers).map(([words, answer]) => [`${seat} ${words}`, answer]));
  return {
    seat,
    kind,
    plays: () => byPlay.keys(),
    read(play) {
      if (!byPlay.has(play)) throw new Refused(`the answers now are: ${[...byPlay.keys()].join("; ")}`);
      return byPlay.get(play) as Answer;
    },
  };
}

export interface PickOptions<Item> {
  /** 0 by default. */
  least?: number;
  /** All of them by default. */
  most?: number;
  /** Whether another order is another answer. */
  ordered?: boolean;
  /** The play's verb and the question's kind. `pick` by default. */
  verb?: string;
  /** What plays call an item. `String` by default. */
  name?: (item: Item) => string;
}

/**
 * A pick among `items`, of which those with one name are interchangeable.
 * Both bounds shrink to the number of items, and a pick with only one possible answer is forced.
 */
export function pick<Item>(
  seat: number,
  items: Iterable<Item>,
  options: PickOptions<Item> = {},
): Question<Item[]> {
  const { ordered = false, verb = "pick", name = String } = options;
  const offered = [...items];
  const names = offered.map((item) => name(item));
  const least = Math.min(options.least ?? 0, offered.length);
  const most = Math.min(options.most ?? Infinity, offered.length);
  const isForced =
    least === most && (most === 0 || new Set(names).size === 1 || (most === names.length && !ordered));
  return {
    seat,
    kind: verb,
    ...(isForced && { forced: { answer: offered.slice(0, most) } }),
    *plays() {
      for (let size = least; size <= most; size++) {
        for (const picked of selections(names.toSorted(), size, ordered)) yield spellPlay(seat, verb, picked);
      }
    },
    read(text) {
      const play = parsePlay(text);
      if (play.seat !== seat || play.verb !== verb) throw new Refused(`seat ${seat} must ${verb}`);
      if (play.args.length < least || play.args.length > most)
        throw new Refused(`${verb} from ${least} to ${most}`);
      const left: (string | undefined)[] = [...names];
      return play.args.map((wanted) => {
        const index = left.indexOf(wanted);
        if (index < 0) throw new Refused(`there is no ${wanted} left to ${verb}`);
        left[index] = undefined;
        return offered[index] as Item;
      });
    },
  };
}

function* selections(sorted: string[], size: number, ordered: boolean): Generator<string[]> {
  if (size === 0) yield [];
  if (size === 0 || size > sorted.length) return;
  for (const [index, first] of sorted.entries()) {
    if (first === sorted[index - 1]) continue;
    const rest = ordered ? sorted.toSpliced(index, 1) : sorted.slice(index + 1);
    for (const others of selections(rest, size - 1, ordered)) yield [first, ...others];
  }
}
