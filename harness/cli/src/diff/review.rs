//! What a run has found, in the words that the terminal, a pull request and the viewer all show.

use std::collections::BTreeMap;

use misplay::Finding;
use misplay::text::printable;
use serde::Serialize;

use super::change::{self, shortened};
use super::comparison::{Comparison, Fault};
use super::patch::{Edits, Hunk};
use crate::coverage::ranges;
use crate::interrupt;
use crate::output::{abridged, counted};
use crate::subject::Subject;

const MOST_HUNKS_NAMED: usize = 3;
const MOST_PLAYS_SHOWN: usize = 8;
const MOST_FILES_NAMED: usize = 12;
const LINES_OF_A_TRACE: usize = 8;

#[derive(Serialize)]
pub(super) struct Review {
    pub(super) title: String,
    /// The changes, then the failures, then the shared faults.
    pub(super) sections: Vec<Section>,
    /// Each with its label.
    pub(super) notices: Vec<(&'static str, String)>,
}

#[derive(Serialize)]
pub(super) struct Section {
    pub(super) heading: String,
    pub(super) lines: Vec<String>,
}

impl Comparison<'_> {
    pub(super) fn hunks(&self, edits: &Edits) -> Vec<Hunk> {
        self.sides.patch().hunks(edits, &|path| self.sides.shown(path))
    }

    pub(super) fn review(&self, subject: &Subject, is_whole: bool) -> Review {
        let (found, base) = (&self.found, self.sides.base_name());
        let mut title = match found.changes.len() {
            0 if is_whole => format!("no change to the game since {base}"),
            0 => format!("no change to the game since {base} was found, but the run did not finish"),
            changes => format!("{} to the game since {base}", counted(changes as u64, "change")),
        };
        title.extend(
            (!found.failures.is_empty())
                .then(|| format!(", and {}", counted(found.failures.len() as u64, "new failure"))),
        );

        let mut sections = Vec::new();
        for (number, change) in (1..).zip(&found.changes) {
            let standing = if change.accepted.is_some() { "accepted".into() } else { change.name.clone() };
            let heading = [self.named(&change.edits), change.how_often(), standing];
            let lines = [story(&change.finding), change.lines.clone()].concat();
            sections.push(Section::new(format!("{number}."), &heading, lines, &change.finding));
        }
        for (label, faults) in [("failure:", &found.failures), ("shared by old and new:", &found.shared)] {
            for Fault { finding, edits, .. } in faults {
                let (failure, mut lines) = (&finding.failure, story(finding));
                lines.extend(change::values(failure));
                if let Some(file) = &finding.file {
                    let trace = failure
                        .detail
                        .lines()
                        .skip(failure.detail.lines().count().saturating_sub(LINES_OF_A_TRACE));
                    lines.extend(
                        trace.map(String::from).chain([format!("replay: {}", subject.replay_command(file))]),
                    );
                }
                sections.push(Section::new(
                    label.into(),
                    &[self.named(edits), failure.summary.clone()],
                    lines,
                    finding,
                ));
            }
        }
        let mut notices = self.about_lines();
        notices.extend(
            found
                .notes
                .iter()
                .map(|it| ("note", it.clone()))
                .chain(found.warnings.iter().map(|it| ("warning", it.clone()))),
        );
        notices.iter_mut().for_each(|(_, text)| *text = printable(text));
        Review { title: printable(&title), sections, notices }
    }

    fn named(&self, edits: &Edits) -> String {
        abridged(self.hunks(edits).iter().map(Hunk::to_string), MOST_HUNKS_NAMED, "more").join(", ")
    }

    /// What became of the changed lines that no change or failure names.
    pub(super) fn about_lines(&self) -> Vec<(&'static str, String)> {
        let Some(source) = &self.sides.source else {
            return vec![("note", "with --base-engine there is no patch, so there is no list of changed lines that were never reached".into())];
        };
        if source.patch.files.is_empty() {
            return vec![(
                "note",
                format!(
                    "the source is the same as at {}, so there is no changed line to reach",
                    source.base_name()
                ),
            )];
        }
        let telling = self
            .found
            .changes
            .iter()
            .map(|it| &it.edits)
            .chain(self.found.failures.iter().map(|it| &it.edits));
        let telling: Edits = telling.flatten().copied().collect();
        let files = if self.sides.can_cover { self.reach.by_file(source) } else { BTreeMap::new() };
        let unreached = if self.sides.can_cover { self.reach.unreached(source) } else { Edits::new() };

        let mut quiet = BTreeMap::<String, Vec<u32>>::new();
        for Hunk { file, first, last } in self.hunks(&(&(&source.patch.all() - &telling) - &unreached)) {
            let is_unreached =
                |line: &u32| files.get(&file).is_some_and(|(_, lines)| lines.get(line) == Some(&false));
            quiet.entry(file.clone()).or_default().extend((first..=last).filter(|it| !is_unreached(it)));
        }
        let never_reached =
            files.iter().filter(|(_, (is_loaded, _))| *is_loaded).map(|(file, (_, lines))| {
                (file.clone(), lines.iter().filter(|(_, ran)| !**ran).map(|(line, _)| *line).collect())
            });
        let never_loaded =
            files.iter().filter(|(_, (is_loaded, _))| !is_loaded).map(|(file, _)| file.clone());
        let is_known = self.sides.can_cover && (!files.is_empty() || self.sides.lists_its_sources);
        let never_reached = match listed(with_lines(never_reached)) {
            None if !is_known => {
                Some("not known, since this engine does not report the lines that it runs".into())
            }
            None if never_loaded.clone().next().is_none() => Some("none".into()),
            listed => listed,
        };
        let lists = [
            (
                if self.found.is_cut_short || interrupt::has_come() {
                    "not searched to the end"
                } else {
                    "no effect seen"
                },
                listed(with_lines(quiet.into_iter())),
            ),
            ("never reached", never_reached),
            ("never loaded", listed(never_loaded)),
        ];
        lists.into_iter().filter_map(|(label, text)| Some((label, text?))).collect()
    }
}

impl Section {
    fn new(label: String, heading: &[String], mut lines: Vec<String>, finding: &Finding) -> Self {
        lines.extend(
            finding
                .origin()
                .map(String::from)
                .into_iter()
                .chain(finding.caveat.clone())
                .map(|it| format!("note: {it}")),
        );
        let parts: Vec<_> = heading.iter().filter(|it| !it.is_empty()).map(String::as_str).collect();
        let one_line = |text: &str| printable(text).replace('\n', " ");
        Self {
            heading: one_line(&format!("{label} {}", parts.join(" · "))),
            lines: lines.iter().map(|it| one_line(it)).collect(),
        }
    }
}

/// Its setup and its last plays.
fn story(Finding { case, .. }: &Finding) -> Vec<String> {
    let setup = misplay::text::shorten(&serde_json::json!(case.setup).to_string(), 200);
    let mut plays: Vec<_> =
        case.with_detours().unwrap_or_else(|| case.plays()).iter().map(|it| shortened(it)).collect();
    if let Some(last) = plays.last_mut().filter(|_| case.steps.last().is_some_and(|it| it.illegal)) {
        *last += " (not listed as legal)";
    }
    if plays.len() > MOST_PLAYS_SHOWN {
        let earlier = plays.len() - MOST_PLAYS_SHOWN + 1;
        plays.splice(..earlier, [format!("{earlier} earlier plays")]);
    }
    let plays =
        if plays.is_empty() { "as the game starts".into() } else { format!("after {}", plays.join("; ")) };
    vec![format!("from {setup}"), plays]
}

fn with_lines(files: impl Iterator<Item = (String, Vec<u32>)>) -> impl Iterator<Item = String> {
    files.filter(|(_, lines)| !lines.is_empty()).map(|(file, lines)| format!("{file}:{}", ranges(&lines)))
}

fn listed(items: impl Iterator<Item = String>) -> Option<String> {
    let items = abridged(items, MOST_FILES_NAMED, "more files");
    (!items.is_empty()).then(|| items.join("; "))
}
