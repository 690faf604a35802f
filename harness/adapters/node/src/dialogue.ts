import { Refused } from "./adapter.js";
import type { Question } from "./question.js";

/**
 * Turns an engine that awaits its players into one that is handed plays.
 * A dialogue that is dropped halfway is collected like any other object.
 */
export class Dialogue {
  #open: { question: Question<unknown>; resume: (answer: unknown) => void } | undefined;
  #waiter: { resolve: () => void; reject: (error: unknown) => void } | undefined;
  #repeats: unknown[] = [];

  /** The open question. There is none once the engine has returned. */
  get question(): Question<unknown> | undefined {
    return this.#open?.question;
  }

  /** Runs the engine up to its first question. */
  start(engine: () => Promise<unknown>): Promise<void> {
    return this.#untilNextQuestion(() => {
      engine().then(
        () => {
          this.#open = undefined;
          this.#waiter?.resolve();
        },
        (error: unknown) => {
          // Too late for a refusal: the engine has unwound, and cannot go on.
          const fault = error instanceof Refused ? new Error(`refused too late: ${error.message}`) : error;
          // With a question open nobody waits, and the fault would be lost.
          if (this.#open) throw fault;
          this.#waiter?.reject(fault);
        },
      );
    });
  }

  /** Answers the open question, and runs the engine up to the next. Rejects with `Refused` if it is no answer. */
  async play(play: string): Promise<void> {
    if (!this.#open) throw new Refused("the game is over");
    const { question, resume } = this.#open;
    const answer = question.read(play);
    this.#open = undefined;
    await this.#untilNextQuestion(() => resume(answer));
  }

  /**
   * For the engine's callbacks: waits for the play that answers the question, unless it is forced.
   * Where the engine asks several `times` in a row what the rules ask once, one play answers them all.
   */
  async ask<Answer>(question: Question<Answer>, times = 1): Promise<Answer> {
    if (this.#open) throw new Error("two questions are open at once; await each before asking the next");
    if (question.forced) return question.forced.answer;
    if (this.#repeats.length > 0) return this.#repeats.pop() as Answer;
    const answer = await new Promise((resume) => {
      this.#open = { question, resume };
      this.#waiter?.resolve();
    });
    this.#repeats = Array.from({ length: times - 1 }, () => answer);
    return answer as Answer;
  }

  #untilNextQuestion(run: () => void): Promise<void> {
    return new Promise((resolve, reject) => {
      this.#waiter = { resolve, reject };
      run();
    });
  }
}
