// The first page of a report: how the run went, and how often it met each goal.

import { counted, grouped, h, panel } from "#dom.js";
import { drawCoverage } from "#viewer/coverage.js";

/** @type {(report: RunReport, builtIn: string | null) => HTMLElement[]} */
export function drawRun(report, builtIn) {
  const { verdict, reasons } = judge(report);
  return [
    ...(builtIn === null ? [] : [h("p", { class: "callout" }, `Note: ${builtIn}.`)]),
    h("header", { class: "heading" }, h("h1", {}, verdict)),
    ...reasons.map((reason) => h("p", { class: "callout bad reason" }, reason)),
    ...(report.summary ? drawSummary(report.summary, report.seed ?? "") : []),
  ];
}

/** @type {(report: RunReport) => import("#viewer/list.js").Label & { detail: string }} For the list of cases. */
export function labelOfRun(report) {
  const [{ summary }, { verdict, reasons }] = [report, judge(report)];
  const figures = summary && [
    summary.warnings.length > 0 && counted(summary.warnings.length, "warning"),
    counted(summary.cases, "case"),
    !lacksGoals(report) && `${counted(summary.unreached.length, "goal")} unreached`,
  ];
  const detail = [reasons.length > 0 && verdict.toLowerCase(), ...(figures ?? [])].filter(Boolean).join(", ");
  return { title: "The run and its goals", status: reasons.length > 0 ? "fails" : "summary", detail };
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
    ...untested.map((why) => `Not tested: ${why}`),
    ...(lacksGoals(report) ? ["With --require-goals, a goal that is not reached fails the run."] : []),
  ];
  const faults = summary?.failures.length ? `${counted(summary.failures.length, "fault")} found` : "";
  const cutShort = errors.length > 0 ? "Ended in an error" : interrupted && (summary ? "Interrupted" : "Unfinished");
  if (cutShort) return { verdict: faults ? `${cutShort}, with ${faults}` : cutShort, reasons };
  const goals = lacksGoals(report) && `Failed: ${counted(unreached.length, "goal")} unreached`;
  return { verdict: faults || goals || (untested.length > 0 ? "Not all was tested" : "No fault found"), reasons };
}

/** @type {(summary: Summary, seed: string) => HTMLElement[]} */
function drawSummary(summary, seed) {
  const goals = Object.entries(summary.goals).sort(([, a], [, b]) => a - b);
  const figures = {
    cases: grouped(summary.cases),
    plays: grouped(summary.plays),
    "games ended": grouped(summary.ended),
    "most plays in a case": grouped(summary.longest),
    ...(goals.length > 0 && { "goals reached": `${goals.length - summary.unreached.length} of ${goals.length}` }),
    ...(summary.detours > 0 && { "detours taken": grouped(summary.detours) }),
    ...(summary.twins > 0 && { "twins compared": grouped(summary.twins) }),
    ...(summary.draws > 0 && { "draws tested": grouped(summary.draws) }),
    seconds: Number(summary.seconds).toFixed(2),
    seed,
  };
  const notices = [
    ...summary.warnings,
    summary.skipped > 0 && `Unsupported, and so not tested: ${counted(summary.skipped, "case")}.`,
    summary.never_compared.length > 0 && `Never compared: ${summary.never_compared.join(", ")}.`,
    ...summary.fixed.map((file) => `${file} is marked as known, but no longer fails.`),
  ];
  return [
    h(
      "dl",
      { class: "figures" },
      Object.entries(figures).map(([name, figure]) => h("div", {}, h("dt", {}, name), h("dd", {}, figure))),
    ),
    ...notices.flatMap((notice) => (notice ? [h("p", { class: "callout" }, notice)] : [])),
    ...(summary.coverage ? [drawCoverage(summary.coverage)] : []),
    ...(goals.length > 0 ? [drawGoals(goals)] : []),
  ];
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
