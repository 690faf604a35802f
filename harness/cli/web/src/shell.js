// What both pages have: the data that they start from, the bar at the top, and requests to the server.

import { h } from "#dom.js";

/** @type {(parse?: (text: string) => unknown) => unknown} */
export const pageData = (parse = JSON.parse) => parse(document.getElementById("data")?.textContent ?? "null");

/** A number that JavaScript would round or spell another way, as it was written. */
export class Numeral {
  /** @param {string} text */
  constructor(text) {
    this.text = text;
  }

  valueOf() {
    return Number(this.text);
  }
}

const STRING_OR_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[\d.eE+-]*/g;
/** A lone surrogate, so that no string from misplay starts with it. */
const MARK = "\ud800";

/**
 * `JSON.parse` with `Numeral`s. They pass as marked strings, since not every browser shows a reviver the source.
 * @param {string} text
 */
export function parseExactly(text) {
  const marked = text.replace(STRING_OR_NUMBER, (token) =>
    token.startsWith('"') || String(Number(token)) === token ? token : `"${MARK}${token}"`,
  );
  return JSON.parse(marked, (_key, value) =>
    typeof value === "string" && value.codePointAt(0) === MARK.codePointAt(0) ? new Numeral(value.slice(1)) : value,
  );
}

/**
 * @param {"Cases" | "Lab" | "Report"} page A report has no server to link to.
 * @param {string} game
 * @param {{ subject: string, built_in: string | null }} data `subject` is the options that say what is under test.
 */
export function topBar(page, game, { subject, built_in }) {
  const links = page === "Report" ? { Report: "#" } : { Cases: "/", Lab: "/lab" };
  return h(
    "header",
    { class: "top" },
    h("span", { class: "brand" }, "misplay"),
    h(
      "nav",
      { "aria-label": "Pages" },
      Object.entries(links).map(([name, href]) => h("a", { href, "aria-current": name === page && "page" }, name)),
    ),
    built_in !== null && h("span", { class: "badge warn", title: built_in }, "built-in game"),
    h("span", { class: "subject", title: subject }, game, subject && h("code", {}, subject)),
  );
}

/**
 * Rejects with the server's own words if it refuses.
 * @param {string} path
 * @param {unknown} [body] Makes it a POST.
 * @param {AbortSignal} [signal]
 */
export async function request(path, body, signal) {
  const post = { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(path, { signal, ...(body === undefined ? {} : post) });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

/** @param {unknown} error */
export function errorBox(error) {
  const text = error instanceof Error ? error.message : String(error);
  // This is how `fetch` reports a connection that failed.
  const hint = error instanceof TypeError ? ". Is misplay serve still running?" : "";
  return h("pre", { class: "callout bad", role: "alert" }, text + hint);
}

/** @type {(name: string, text: string) => void} */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}
