//! Which of the changed lines the run has reached.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::PathBuf;

use misplay::protocol::Covered;

use super::patch::{Edits, is_a_comment};
use super::source::{Side, Source, is_a_script};

/// The way to a changed line mostly leads over the conditions just above it.
const LINES_ABOVE: u32 = 6;

#[derive(Default)]
pub(super) struct Reach {
    /// For each edit in a file that was loaded: its lines of the new source that can run, and whether each did.
    edits: BTreeMap<usize, BTreeMap<u32, bool>>,
    /// By their numbers in the patch.
    loaded: BTreeSet<usize>,
}

impl Reach {
    /// Takes in what the new side's copy ran with these edits `applied`.
    pub(super) fn add(&mut self, source: &Source, applied: &Edits, covered: &Covered) {
        for (at, file) in source.patch.files.iter().enumerate() {
            let Some(lines) = covered.files.get(&source.in_copy(Side::New, &file.path)) else { continue };
            self.loaded.insert(at);
            for (edit, there, line, text) in source.patch.changed_lines(at, applied) {
                // A line that only goes on with a statement is not listed, and is unreached if that statement is.
                let is_within_an_unreached = || {
                    let is_code = !is_a_comment(text)
                        && text.iter().any(u8::is_ascii_alphanumeric)
                        && text.trim_ascii() != b"else:";
                    is_code
                        && text[0].is_ascii_whitespace()
                        && lines.range(..there).next_back().is_some_and(|(_, ran)| !ran)
                };
                if let Some(ran) = lines.get(&there).copied().or(is_within_an_unreached().then_some(false)) {
                    *self.edits.entry(edit).or_default().entry(line).or_default() |= ran;
                }
            }
        }
    }

    /// The edits that can have had no part in what ran: none of their lines did, or their file was never loaded.
    pub(super) fn unreached(&self, source: &Source) -> Edits {
        let unloaded: BTreeSet<_> =
            self.never_loaded(source).map(|at| source.patch.files[at].path.as_path()).collect();
        let is_unreached = |edit: &usize| {
            unloaded.contains(source.patch.path_of(*edit))
                || self.edits.get(edit).is_some_and(|lines| !lines.values().any(|ran| *ran))
        };
        source.patch.all().into_iter().filter(is_unreached).collect()
    }

    /// Whether any line of these edits, in a file that was loaded, is yet to be reached.
    pub(super) fn has_yet_to_reach(&self, edits: &Edits) -> bool {
        edits.iter().filter_map(|edit| self.edits.get(edit)).flat_map(BTreeMap::values).any(|ran| !ran)
    }

    /// The changed scripts that no program loaded, by their numbers in the patch.
    pub(super) fn never_loaded(&self, source: &Source) -> impl Iterator<Item = usize> {
        let files = source.patch.files.iter().enumerate();
        files
            .filter(|(at, it)| is_a_script(&it.path) && it.new.is_some() && !self.loaded.contains(at))
            .map(|(at, _)| at)
    }

    /// For each file as it is shown: whether it was loaded, and whether each of its changed lines that can run did.
    pub(super) fn by_file(&self, source: &Source) -> BTreeMap<String, (bool, BTreeMap<u32, bool>)> {
        let mut files = BTreeMap::<_, (bool, BTreeMap<u32, bool>)>::new();
        for (&edit, lines) in &self.edits {
            let (_, all) =
                files.entry(source.shown(source.patch.path_of(edit))).or_insert((true, BTreeMap::new()));
            lines.iter().for_each(|(line, ran)| *all.entry(*line).or_default() |= ran);
        }
        for at in self.never_loaded(source) {
            let lines = source
                .patch
                .changed_lines(at, &source.patch.all())
                .into_iter()
                .filter(|(.., text)| !is_a_comment(text));
            files.insert(
                source.shown(&source.patch.files[at].path),
                (false, lines.map(|(_, _, line, _)| (line, false)).collect()),
            );
        }
        files
    }
}

/// The lines of the new side's copy to head for: those of the `wanted` edits, with these edits `applied`.
pub(super) fn targets(
    source: &Source,
    applied: &Edits,
    wanted: &Edits,
) -> Vec<(PathBuf, RangeInclusive<u32>)> {
    let mut targets = Vec::<(PathBuf, RangeInclusive<u32>)>::new();
    for (at, file) in source.patch.files.iter().enumerate().filter(|(_, it)| is_a_script(&it.path)) {
        let path = source.in_copy(Side::New, &file.path);
        for (_, line, ..) in
            source.patch.changed_lines(at, applied).into_iter().filter(|(edit, ..)| wanted.contains(edit))
        {
            match targets.last_mut().filter(|(its, lines)| *its == path && line <= lines.end() + LINES_ABOVE)
            {
                Some((_, lines)) => *lines = *lines.start()..=line,
                None => targets.push((path.clone(), line.saturating_sub(LINES_ABOVE)..=line)),
            }
        }
    }
    targets
}
