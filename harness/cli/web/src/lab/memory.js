// What the page keeps for as long as its tab lives, so that a reload or Back loses nothing.

/** @typedef {{ fields: [name: string, value: string][], run?: Kept, isTooLarge?: boolean }} Remembered */

export class Memory {
  #key;

  /** @param {LabData} data Another game may be served at this address later. */
  constructor({ game, subject }) {
    // The number changes with the shape of what is kept, since a tab may outlive a release.
    this.#key = `lab 2 ${game} ${subject}`;
  }

  /** @returns {Remembered | undefined} */
  recall() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#key) ?? "null") ?? undefined;
    } catch {
      // The browser allows no storage.
      return undefined;
    }
  }

  /** @param {() => Remembered} gather Called whenever the page may be left. */
  keep(gather) {
    const store = () => {
      const all = gather();
      if (!this.#write(all)) this.#write({ fields: all.fields, isTooLarge: true });
    };
    addEventListener("pagehide", store);
    // A hidden tab may be discarded with no further event.
    document.addEventListener("visibilitychange", () => document.hidden && store());
  }

  /** @param {Remembered} remembered */
  #write(remembered) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify(remembered));
      return true;
    } catch {
      return false;
    }
  }
}
