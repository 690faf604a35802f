// The choice of bots, rule sets and games.

import { fill, grouped, h } from "#dom.js";

const SEARCH = "search";
const BUDGET_HINT = "The games that it imagines for each choice. More is stronger, and slower.";

/** @type {(catalogue: Catalogue, controls: HTMLElement) => HTMLFormElement} */
export function drawForm(catalogue, controls) {
  const { bots, rule_sets, cards, defaults, limits } = catalogue;
  /** @type {(name: string, value: number, min: number, max: number) => HTMLInputElement} */
  const number = (name, value, min, max) => h("input", { type: "number", required: true, name, value, min, max });
  const lineUp = h("p", { class: "hint", id: "line-up" });
  const games = number("games", defaults.games, 1, limits.games);
  const budget = number("budget", defaults.budget, 2, limits.budget);
  const budgetField = h("div", {}, field("Budget of search", budget), h("p", { class: "hint" }, BUDGET_HINT));
  const form = h(
    "form",
    // The page brings its own fields back after a reload.
    { "aria-label": "Experiment", autocomplete: "off" },
    drawChoices("Bots", "bot", bots, defaults.bots),
    budgetField,
    drawChoices("Rule sets", "rule_set", rule_sets, defaults.rule_sets),
    cards.length > 0 && drawOwnRules(catalogue),
    h(
      "footer",
      {},
      lineUp,
      h(
        "div",
        { class: "pair" },
        field("Games", games),
        field("Seed", number("seed", defaults.seed, 0, Number.MAX_SAFE_INTEGER)),
      ),
      h("p", { class: "hint" }, `At most ${grouped(limits.games)} games a table.`),
      controls,
    ),
  );
  function update() {
    const request = readForm(form);
    fill(lineUp, describe(request.rule_sets));
    budgetField.hidden = budget.disabled = !request.bots.includes(SEARCH);
  }
  form.addEventListener("change", ({ target }) => {
    if (!(target instanceof HTMLInputElement) || target.name !== "bot" || target.value !== SEARCH) return;
    // Its games are far slower, so the usual number follows it. One that was typed stays.
    const [without, withIt] = [defaults.games, defaults.games_with_a_search];
    const [before, now] = target.checked ? [without, withIt] : [withIt, without];
    if (games.valueAsNumber === before) games.valueAsNumber = now;
  });
  for (const event of ["input", "change"]) form.addEventListener(event, update);
  update();
  return form;
}

/** @type {(form: HTMLFormElement) => [name: string, value: string][]} */
export const fieldsOf = (form) => [...new FormData(form)].map(([name, value]) => [name, String(value)]);

/** @type {(form: HTMLFormElement, fields: [name: string, value: string][]) => void} */
export function restoreFields(form, fields) {
  const controls = /** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("[name]"));
  for (const control of controls) {
    const values = fields.filter(([name]) => name === control.name).map(([, value]) => value);
    if (control.type === "checkbox") control.checked = values.includes(control.value);
    else control.value = values[0] ?? control.value;
    // What will be played must not be folded away.
    if (control.value) control.closest("details")?.setAttribute("open", "");
  }
  form.dispatchEvent(new Event("change"));
}

/** @type {(form: HTMLFormElement) => LabRequest} */
export function readForm(form) {
  const data = new FormData(form);
  const all = (/** @type {string} */ name) => data.getAll(name).map(String);
  const [[lines = ""], [ending], [players]] = [all("kingdoms"), all("ending"), all("players")];
  const kingdoms = lines
    .split("\n")
    .map((line) => line.split(",").filter((card) => card.trim()))
    .filter((kingdom) => kingdom.length > 0);
  const shared = { ...(ending && { ending }), ...(players && { players: Number(players) }) };
  const own = kingdoms.map((kingdom) => ({ kingdom, ...shared }));
  const budget = /** @type {HTMLInputElement} */ (form.elements.namedItem("budget"));
  return {
    bots: all("bot"),
    rule_sets: [...all("rule_set"), ...(own.length === 0 && (ending || players) ? [shared] : own)],
    games: Number(data.get("games")),
    ...(!budget.disabled && budget.value !== budget.defaultValue && { budget: budget.valueAsNumber }),
    seed: Number(data.get("seed")),
  };
}

/** @type {(ruleSets: LabRequest["rule_sets"]) => string} Which is the baseline, and what the own choices apply to. */
function describe(ruleSets) {
  const named = ruleSets.filter((ruleSet) => typeof ruleSet === "string");
  const own = ruleSets.filter((ruleSet) => typeof ruleSet !== "string");
  const chosen = [own[0]?.ending && "Ending", own[0]?.players && "Players"].filter(Boolean);
  const yours = own[0]?.kingdom ? "your kingdoms" : "one more rule set, with the cards that the bots buy";
  const sentences = [
    ruleSets.length > 1 && `The baseline is ${named.length > 0 ? `“${named[0]}”` : "your first kingdom"}.`,
    named.length > 0 &&
      chosen.length > 0 &&
      `${chosen.join(" and ")} will apply to ${yours}, and not to “${named.join("” or “")}”.`,
  ];
  return sentences.filter(Boolean).join(" ");
}

/** @type {(label: string, control: HTMLElement) => HTMLElement} */
const field = (label, control) => h("label", { class: "field" }, h("span", {}, label), control);

/** @type {(legend: string, name: string, offers: Offered[], chosen: string[]) => HTMLElement} */
function drawChoices(legend, name, offers, chosen) {
  const choices = offers.map(({ name: value, summary }, index) => {
    const [id, checked] = [`${name}-${index}`, chosen.includes(value)];
    return h(
      "div",
      { class: "choice" },
      h("input", { type: "checkbox", id, name, value, checked, "aria-describedby": `${id}-hint` }),
      h("label", { for: id }, value),
      h("span", { class: "hint", id: `${id}-hint`, title: summary }, summary),
    );
  });
  return h("fieldset", {}, h("legend", {}, legend), choices);
}

/** @type {(catalogue: Catalogue) => HTMLElement} */
function drawOwnRules({ cards, endings, limits }) {
  /** @type {(name: string, blank: string, values: string[]) => HTMLSelectElement} */
  function select(name, blank, values) {
    const options = values.map((value) => h("option", { value }, value));
    const attributes = { name, "aria-describedby": name !== "card" && "line-up" };
    return h("select", attributes, h("option", { value: "" }, blank), options);
  }
  const kingdoms = h("textarea", {
    name: "kingdoms",
    rows: 3,
    spellcheck: "false",
    placeholder: "Smithy, Witch, Moat",
  });
  const adder = select("card", "Choose…", cards);
  adder.addEventListener("change", () => {
    kingdoms.value += (/(^|\n|, *)$/.test(kingdoms.value) ? "" : ", ") + adder.value;
    adder.value = "";
  });
  const seats = Array.from({ length: limits.players }, (_, index) => String(index + 1));
  const details = h(
    "details",
    {},
    h("summary", {}, "Rule sets of your own"),
    h("p", { class: "hint" }, "These are played beside the ticked rule sets, and change none of them."),
    field("Kingdoms, one on each line", kingdoms),
    field("Add a card", adder),
    h(
      "div",
      { class: "pair" },
      field("Ending", select("ending", "usual", endings)),
      field("Players", select("players", "all bots", seats)),
    ),
  );
  details.addEventListener("toggle", () => {
    if (details.contains(document.activeElement)) details.scrollIntoView({ block: "nearest" });
  });
  return details;
}
