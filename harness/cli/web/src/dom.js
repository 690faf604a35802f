/** @typedef {Node | string | false | null | undefined} Child */

/**
 * Makes an element. Strings become text nodes, and nothing on these pages is ever parsed as markup.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | boolean | undefined>} [attributes]
 * @param {...(Child | Child[])} children
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) element.setAttribute(name, value === true ? "" : String(value));
  }
  return fill(element, ...children);
}

/**
 * Replaces what an element holds.
 * @template {Element} E
 * @param {E} element
 * @param {...(Child | Child[])} children
 */
export function fill(element, ...children) {
  element.replaceChildren();
  for (const child of children.flat()) if (child) element.append(child);
  return element;
}

/**
 * @param {string} label
 * @param {() => void} action
 * @param {Record<string, string | boolean>} [attributes]
 */
export function button(label, action, attributes = {}) {
  const element = h("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", action);
  return element;
}

/**
 * A titled box.
 * @param {string} title
 * @param {...(Child | Child[])} children
 */
export function panel(title, ...children) {
  return h("section", { class: "panel", "aria-label": title }, h("h2", {}, title), ...children);
}

/**
 * Marks one of `items` as current, and scrolls `list` to it. The page itself stays where it is.
 * @param {HTMLElement} list
 * @param {HTMLElement[]} items
 * @param {HTMLElement | undefined} current
 */
export function markCurrent(list, items, current) {
  for (const item of items) item.ariaCurrent = item === current ? "true" : null;
  if (!current) return;
  const [outer, inner] = [list.getBoundingClientRect(), current.getBoundingClientRect()];
  list.scrollTop += Math.min(0, inner.top - outer.top) + Math.max(0, inner.bottom - outer.bottom);
}

/** @param {number} number */
export const grouped = (number) => number.toLocaleString("en-US");

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${grouped(number)} ${noun}${number === 1 ? "" : "s"}`;
