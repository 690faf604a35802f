//! Reports as the terminal shows them.

use misplay::protocol::Outside;
use misplay::{Explanation, Finding};

use super::Summary;
use crate::output::{FAINT, GOOD, NOTICE, Output, counted, grouped};
use crate::subject::Subject;
use crate::verdict::{Ending, Verdict};

const GOAL_COLUMN: usize = 27;
const GOAL_COLUMNS: usize = 4;

impl Summary {
    /// How many goals were reached, and those that were not.
    pub(crate) fn print_goals(&self, output: Output, in_full: bool) {
        // Each rule is a goal too, and has a line of its own.
        let are_all_rules = self.goals.len() == self.reach.rules();
        if self.goals.is_empty() || are_all_rules && !in_full {
            self.print_unreached(output);
            return;
        }
        let counts = self.goals.iter().filter_map(|(name, count)| Some((name, count.as_u64()?)));
        let reached: Vec<_> = counts.filter(|(_, count)| *count > 0).collect();
        let more =
            if in_full { "; the numbers count the plays that reached each" } else { "; --goals lists them" };
        output.labelled(
            GOOD,
            "goals",
            format_args!("{} of {} reached{more}", reached.len(), self.goals.len()),
        );
        if in_full {
            print_in_columns(output, &reached);
        }
        self.print_unreached(output);
        if in_full || !self.failures.is_empty() {
            output.line("");
        }
    }

    fn print_unreached(&self, output: Output) {
        if !self.unreached.is_empty() {
            output.labelled(NOTICE, "unreached", self.unreached.join("; "));
        }
    }

    pub(crate) fn print_checked(&self, output: Output) {
        self.checked.iter().for_each(|checked| checked.print(output, self.reach.rules() > 0));
    }

    /// How much of the game was tested.
    pub(crate) fn print_extent(&self, output: Output) {
        self.print_checked(output);
        self.reach.print(output, !self.failures.is_empty());
        self.coverage.iter().for_each(|unreached| unreached.print(output));
        self.notes.iter().for_each(|note| output.labelled(NOTICE, "note", note));
    }

    /// What was looked past or left out, and the last line; or the whole as JSON.
    pub(crate) fn tell(&self, output: Output, failed: bool) -> Verdict {
        for known in &self.known {
            let file = known.file.as_deref().unwrap_or_default();
            output.labelled(
                NOTICE,
                "known",
                format_args!("{} ({file}), seen in {}", known.title, counted(known.count, "case")),
            );
        }
        if self.goals.is_empty()
            && self.known.iter().any(|known| known.count > 0 && known.kind == "views-differ")
        {
            let why = "this game has no goals, so a new fault in the same place, after the same plays, \
                 may be mistaken for a known one; add goals to tell them apart";
            output.labelled(NOTICE, "note", why);
        }
        for file in &self.fixed {
            print_fixed(output, file);
        }
        output.warnings(&self.warnings);
        if self.interrupted {
            output.labelled(NOTICE, "interrupted", "this is the report so far");
        }
        let ending = Ending { failed, interrupted: self.interrupted, untested: &self.untested };
        ending.tell(output, self.totals(failed), self)
    }

    pub(crate) fn totals(&self, failed: bool) -> String {
        let found = match self.failures.len() {
            0 if failed => format!("{} unreached", counted(self.unreached.len() as u64, "goal")),
            0 => "no fault".to_owned(),
            faults => counted(faults as u64, "fault"),
        };
        let skipped = if self.skipped > 0 {
            format!(" ({} unsupported)", grouped(self.skipped))
        } else {
            String::new()
        };
        let (cases, plays) = (counted(self.cases, "case"), counted(self.plays, "play"));
        // Reports of the first release do not say.
        let games = match self.longest {
            0 => String::new(),
            longest => format!(
                "{} ended, the longest had {}; ",
                counted(self.ended, "game"),
                counted(longest, "play")
            ),
        };
        format!("{found} in {cases}{skipped} and {plays}; {games}{:.2} s, seed {}", self.seconds, self.seed)
    }
}

fn print_in_columns(output: Output, reached: &[(&String, u64)]) {
    let digits = reached.iter().map(|(_, count)| grouped(*count).len()).max().unwrap_or(0) + 2;
    let cells = reached.iter().map(|(name, count)| format!("{:>digits$} {name}", grouped(*count)));
    let mut row = String::new();
    for cell in cells.map(|cell| misplay::text::printable(&cell)) {
        let width = cell.chars().count().next_multiple_of(GOAL_COLUMN);
        if !row.is_empty() && row.chars().count() + width > GOAL_COLUMN * GOAL_COLUMNS {
            output.line(format_args!("{FAINT}{}{FAINT:#}", std::mem::take(&mut row).trim_end()));
        }
        row += &format!("{cell:width$}");
    }
    if !row.is_empty() {
        output.line(format_args!("{FAINT}{}{FAINT:#}", row.trim_end()));
    }
}

pub(crate) fn print_fixed(output: Output, file: &str) {
    output.labelled(
        NOTICE,
        "fixed",
        format_args!("{file} is marked as known, but no longer fails; remove its `known`"),
    );
}

/// A finding like a compiler error, with the command that replays it.
pub(crate) fn explain<'f>(finding: &'f Finding, subject: &Subject) -> Explanation<'f, Outside> {
    let notes = [
        ("matters", Some(finding.matters.join("\n"))),
        ("met in", (finding.count > 1).then(|| counted(finding.count, "case"))),
        ("origin", finding.origin().map(Into::into)),
        ("note", finding.caveat.clone()),
        ("replay", finding.file.as_deref().map(|file| subject.replay_command(file))),
    ];
    let notes = notes.into_iter().filter_map(|(label, text)| Some((label, text?)));
    notes.fold(finding.failure.explain(&finding.case), |all, (label, text)| all.note(label, text))
}
