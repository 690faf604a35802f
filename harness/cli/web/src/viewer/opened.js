// The files that were opened from outside the folder. The browser keeps them for as long as the tab lasts.

const PREFIX = "misplay opened ";

/** @type {(name: string, text: string) => void} */
export function keepOpened(name, text) {
  try {
    // An older text must not outlive a newer one that does not fit.
    sessionStorage.removeItem(PREFIX + name);
    sessionStorage.setItem(PREFIX + name, text);
  } catch {
    // It is then lost on a reload, and the page says so.
  }
}

/** @type {() => [name: string, text: string][]} */
export function keptOpened() {
  try {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    return keys.sort().map((key) => [key.slice(PREFIX.length), sessionStorage.getItem(key) ?? ""]);
  } catch {
    // A browser that blocks all site data throws at the mere mention.
    return [];
  }
}
