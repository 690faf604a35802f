/** boardgame.io's own random plugin, with a record of its draws. */
import type { Plugin } from "boardgame.io";

import { Unsupported } from "../adapter.js";
import { type Draw, picked, shuffled } from "../draws.js";
import type { Framework } from "./framework.js";
import { asJson } from "./json.js";

type Roll = (...args: number[]) => number | number[];
type Api = Record<string, unknown> & { Die: Roll; Number: () => number; Shuffle: (deck: number[]) => number[] };

/** A draw lists all its outcomes, so a die with more sides than this is recorded in parts. */
const MOST_SIDES = 1000;
const upTo = (length: number, first = 0): number[] => Array.from({ length }, (_, index) => first + index);
const TENTHS = upTo(10);

function roll(sides: number, face: number): Draw {
  if (sides <= MOST_SIDES) return picked(`D${sides}`, upTo(sides, 1), face);
  // Tenths must be equally likely, so the faces that are left over have a label of their own.
  const even = sides - (sides % 10);
  if (face > even) return picked(`D${sides}, top faces`, upTo(sides - even, even + 1), face);
  return picked(`D${sides}, by tenths`, TENTHS, Math.floor((face - 1) / (even / 10)));
}

export class Recorder {
  draws: Draw[] = [];
  /** The order that each shuffle gave, as places in its input. */
  orders: number[][] = [];
  /** Orders to give in place of the generator's. */
  #deal: readonly unknown[] = [];

  begin(deal: readonly unknown[] = []): void {
    [this.draws, this.orders, this.#deal] = [[], [], deal];
  }

  plugin(framework: Framework): Plugin {
    const real = framework.MockRandom({}) as Plugin;
    return { ...real, api: (context) => this.#recording(real.api?.(context) as Api) };
  }

  #recording(api: Api): object {
    const dice = Object.keys(api).filter((name) => /^D\d+$/.test(name));
    const rolls = dice.map((name): [string, Roll] => [
      name,
      (...args) => this.#rolled(Number(name.slice(1)), (api[name] as Roll)(...args)),
    ]);
    return {
      ...api,
      ...Object.fromEntries(rolls),
      Die: (...args: number[]) => this.#rolled(args[0] ?? 6, api.Die(...args)),
      Number: () => {
        const number = api.Number();
        this.draws.push(picked("Number", TENTHS, Math.floor(number * 10)));
        return number;
      },
      Shuffle: (deck: Iterable<unknown>) => {
        const items = [...deck];
        const order = this.#order(api.Shuffle(upTo(items.length)));
        const told = items.map((item) => asJson(item));
        if (items.length > 1)
          this.draws.push(
            shuffled(
              "Shuffle",
              told,
              order.map((place) => told[place]),
            ),
          );
        return order.map((place) => items[place]);
      },
    };
  }

  #rolled(sides: number, rolled: number | number[]): number | number[] {
    if (Number.isInteger(sides) && sides > 1) for (const face of [rolled].flat()) this.draws.push(roll(sides, face));
    return rolled;
  }

  #order(drawn: number[]): number[] {
    const order = this.#deal[this.orders.length] ?? drawn;
    const places = new Set(Array.isArray(order) && order.length === drawn.length ? order : [-1]);
    if (places.size !== drawn.length || !drawn.every((place) => places.has(place)))
      throw new Unsupported(`a list in \`shuffles\` is not an order of its ${drawn.length} items`);
    this.orders.push(order as number[]);
    return order as number[];
  }
}
