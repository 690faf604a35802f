// The first page of a report: how the run went, and how often it met each goal.

import { counted, grouped, h, panel } from "#dom.js";
import { drawCoverage } from "#viewer/coverage.js";
import { drawCommand, drawNotices, drawScope } from "#viewer/notices.js";
import { prose } from "#viewer/prose.js";

/** @type {(report: RunReport, builtIn: string | null) => import("#dom.js").Child[]} */
export function drawRun(report, builtIn) {
  const { verdict, reasons } = judge(report);
  const { summary, told } = report;
  const top = [
    builtIn !== null && h("p", { class: "callout" }, prose(`Note: ${builtIn}.`)),
    h("header", { class: "heading" }, h("h1", {}, verdict)),
    ...reasons.map((reason) => h("p", { class: "callout bad reason" }, prose(reason))),
  ];
  if (!summary || !told) return top;
  // The terminal's last line came before any error in writing the files, which has undone it.
  const notices = told.notices.filter(({ label, text }) => text !== builtIn && !(label === "ok" && reasons.length > 0));
  const goals = Object.entries(summary.goals).sort(([, a], [, b]) => a - b);
  return [
    ...top,
    drawScope(told),
    ...drawNotices(notices),
    drawFigures(summary),
    drawCommand(told),
    drawCoverage(told.listings),
    goals.length > 0 && drawGoals(goals),
  ];
}

/** @type {(report: RunReport) => import("#viewer/list.js").Label & { detail: string }} For the list of cases. */
export function labelOfRun(report) {
  const [{ summary }, { verdict, reasons }] = [report, judge(report)];
  const figures = summary && [
    summary.warnings.length > 0 && counted(summary.warnings.length, "warning"),
    counted(summary.cases, "case"),
    !lacksGoals(report) && summary.unreached.length > 0 && `${counted(summary.unreached.length, "goal")} unreached`,
  ];
  const fails = reasons.length > 0 || Boolean(summary?.untested.length);
  const detail = [fails && verdict.toLowerCase(), ...(figures ?? [])].filter(Boolean).join(", ");
  return { title: "The run and its goals", status: fails ? "fails" : "summary", detail };
}

/** @type {(report: RunReport) => boolean} */
const lacksGoals = ({ summary, requires_goals }) => Boolean(requires_goals && summary?.unreached.length);

/** @type {(report: RunReport) => { verdict: string, reasons: string[] }} Why it is no pass, beside faults. */
function judge(report) {
  const { summary, interrupted, errors } = report;
  const unreached = summary?.unreached ?? [];
  const untested = summary?.untested ?? [];
  const stopped = summary
    ? "The run was stopped before its end, so it is not a pass. This is the report so far."
    : "The run has written no report: it was killed, or it is still going.";
  const reasons = [
    ...(interrupted ? [stopped] : []),
    ...errors.map((error) => `Error: ${error}`),
    ...(lacksGoals(report) ? ["With --require-goals, a goal that is not reached fails the run."] : []),
  ];
  const faults = summary?.failures.length ? `${counted(summary.failures.length, "fault")} found` : "";
  const cutShort = errors.length > 0 ? "Ended in an error" : interrupted && (summary ? "Interrupted" : "Unfinished");
  if (cutShort) return { verdict: faults ? `${cutShort}, with ${faults}` : cutShort, reasons };
  const goals = lacksGoals(report) && `Failed: ${counted(unreached.length, "goal")} unreached`;
  return { verdict: faults || goals || (untested.length > 0 ? "Not all was tested" : "No fault found"), reasons };
}

/** @type {(summary: Summary) => HTMLElement} */
function drawFigures(summary) {
  const goals = Object.keys(summary.goals).length;
  const figures = {
    cases: grouped(summary.cases),
    plays: grouped(summary.plays),
    "games ended": grouped(summary.ended),
    "most plays in a case": grouped(summary.longest),
    ...(goals > 0 && { "goals reached": `${goals - summary.unreached.length} of ${goals}` }),
    seconds: Number(summary.seconds).toFixed(2),
  };
  return h(
    "dl",
    { class: "figures" },
    Object.entries(figures).map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))),
  );
}

/** @type {(goals: [string, number][]) => HTMLElement} */
function drawGoals(goals) {
  const max = Math.log1p(goals.at(-1)?.[1] ?? 0);
  const items = goals.map(([name, count]) =>
    h(
      "li",
      {},
      h("span", {}, name),
      count > 0 ? h("span", {}, grouped(count)) : h("span", { class: "badge warn" }, "unreached"),
      h("progress", { value: Math.log1p(count), max, "aria-hidden": "true" }),
    ),
  );
  const note = h("p", { class: "faint" }, "How many plays met each goal, rarest first. The bars are logarithmic.");
  return panel("Goals", note, h("ul", { class: "goals" }, items));
}
