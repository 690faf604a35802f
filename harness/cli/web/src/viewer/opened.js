// The files that were opened from outside the folder. The browser keeps them for as long as the tab lasts.

const PREFIX = "misplay opened ";

/** The text of each, by its name in the list. */
export const opened = new Map(kept());

/** @type {(fileName: string, text: string) => string} Its name in the list, where no other text loses its place. */
export function keepOpened(fileName, text) {
  let name = fileName;
  for (let number = 2; (opened.get(name) ?? text) !== text; number += 1) {
    name = fileName.replace(/(\.toml)?$/i, (ending) => ` (${number})${ending}`);
  }
  opened.set(name, text);
  try {
    sessionStorage.setItem(PREFIX + name, text);
  } catch {
    // It is then lost on a reload, and the page says so.
  }
  return name;
}

/** @type {() => [name: string, text: string][]} */
function kept() {
  try {
    const keys = Object.keys(sessionStorage).filter((key) => key.startsWith(PREFIX));
    return keys.sort().map((key) => [key.slice(PREFIX.length), sessionStorage.getItem(key) ?? ""]);
  } catch {
    // A browser that blocks all site data throws at the mere mention.
    return [];
  }
}
