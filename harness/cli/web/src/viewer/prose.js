// misplay's messages have names between backticks, as the terminal shows them.

import { h } from "#dom.js";

/** @type {(text: string) => (string | HTMLElement)[]} Each such name becomes code. All of it stays text. */
export const prose = (text) => text.split(/`([^`\n]+)`/).map((part, index) => (index % 2 ? h("code", {}, part) : part));
