//! What the new source has changed, as edits that can be applied or undone one by one.

mod align;
mod hunk;
mod moves;
mod names;

use std::collections::{BTreeMap, BTreeSet};
use std::fs::Permissions;
use std::ops::{Range, RangeInclusive};
use std::path::{Path, PathBuf};

pub(super) use self::hunk::{Hunk, HunkText};
pub(super) use self::names::is_a_comment;

/// A line with more counts as rewritten, and is applied or undone whole.
const MOST_EDITS_OF_A_LINE: usize = 2;

/// Some of a patch's edits, by their numbers. With none applied it gives the old source, and with all the new.
pub(super) type Edits = BTreeSet<usize>;

#[derive(Default)]
pub(super) struct Patch {
    pub(super) files: Vec<File>,
    /// In the order of the files, and of their text.
    edits: Vec<Edit>,
    /// For each edit, the names in it that stand on no unchanged line.
    own_names: Vec<BTreeSet<Vec<u8>>>,
}

#[derive(Clone)]
pub(super) struct File {
    /// From the top of the repository.
    pub(super) path: PathBuf,
    pub(super) old: Option<Version>,
    pub(super) new: Option<Version>,
    /// For a file that is added: the old text of the one that its lines were moved from, if any. Its first edit then only makes
    /// the file, with that text, so that a slip on the way can be undone by itself.
    pub(super) moved_from: Option<Vec<u8>>,
}

#[derive(Clone)]
pub(super) enum Version {
    Bytes(Vec<u8>, Permissions),
    Link(PathBuf),
}

/// A few words of a line, a line, or a run of lines that are like none on the other side.
struct Edit {
    file: usize,
    /// The number of the first edit of its run of changed lines.
    hunk: usize,
    /// If it gives something a new name that other edits give too: the number of the first of them.
    rename: Option<usize>,
    old: Range<usize>,
    new: Range<usize>,
    /// In the new source. For lines that are only removed, the one after them.
    lines: RangeInclusive<u32>,
}

/// What is applied or undone as one.
#[derive(Clone, Copy)]
pub(super) enum Unit {
    File,
    Hunk,
    Line,
    Edit,
}

impl Patch {
    pub(super) fn new(mut files: Vec<File>) -> Self {
        moves::find(&mut files);
        let mut edits = Vec::new();
        for (file, it) in files.iter().enumerate() {
            let hunks = match it.texts() {
                Some([old, new]) => {
                    it.moved_from.iter().map(|_| vec![(0..0, 0..0)]).chain(align::hunks(old, new)).collect()
                }
                None => vec![vec![(0..it.old_text().len(), 0..it.new_text().len())]],
            };
            let text = it.new_text();
            let ends: Vec<_> = (0..text.len().saturating_sub(1)).filter(|&at| text[at] == b'\n').collect();
            let line_at = |byte: usize| 1 + ends.partition_point(|end| *end < byte) as u32;
            for own in hunks {
                let hunk = edits.len();
                for (old, new) in own {
                    let lines = line_at(new.start)..=line_at(new.end.saturating_sub(1).max(new.start));
                    edits.push(Edit { file, hunk, rename: None, old, new, lines });
                }
            }
        }
        let mut patch = Self { files, edits, own_names: Vec::new() };
        patch.find_names();
        patch
    }

    pub(super) fn all(&self) -> Edits {
        (0..self.edits.len()).collect()
    }

    pub(super) fn path_of(&self, edit: usize) -> &Path {
        &self.files[self.edits[edit].file].path
    }

    /// The files that are not the same with these two sets of edits.
    pub(super) fn files_between(&self, a: &Edits, b: &Edits) -> BTreeSet<usize> {
        a.symmetric_difference(b).map(|&edit| self.edits[edit].file).collect()
    }

    /// `None` if there is no such file then.
    pub(super) fn version(&self, file: usize, applied: &Edits) -> Option<Version> {
        let (it, mut own) = (&self.files[file], self.edits_of(file).peekable());
        let (Some([old, new]), Some(Version::Bytes(_, permissions))) = (it.texts(), &it.new) else {
            return if applied.contains(&own.peek()?.0) { it.new.clone() } else { it.old.clone() };
        };
        if it.moved_from.is_some() && !applied.contains(&own.peek()?.0) {
            return None;
        }
        let (mut text, mut end) = (Vec::new(), 0);
        for (_, edit) in own.filter(|(at, _)| applied.contains(at)) {
            text.extend([&old[end..edit.old.start], &new[edit.new.clone()]].concat());
            end = edit.old.end;
        }
        text.extend(&old[end..]);
        Some(Version::Bytes(text, permissions.clone()))
    }

    /// In their order. A rename is never taken apart.
    pub(super) fn units(&self, edits: &Edits, unit: Unit) -> Vec<Edits> {
        let mut units = BTreeMap::<_, Edits>::new();
        for &at in edits {
            let Edit { file, hunk, rename, .. } = self.edits[at];
            let key = match (rename, unit) {
                (Some(first), _) => (usize::MAX, first),
                (None, Unit::File) => (file, 0),
                (None, Unit::Hunk) => (file, hunk),
                (None, Unit::Line) => (file, *self.lines(at).start() as usize),
                (None, Unit::Edit) => (file, self.first_of_a_rewritten_line(at).unwrap_or(at)),
            };
            units.entry(key).or_default().insert(at);
        }
        units.into_values().collect()
    }

    /// Some of the many edits of such a line would make nonsense of it.
    fn first_of_a_rewritten_line(&self, edit: usize) -> Option<usize> {
        let Edit { hunk, lines, .. } = &self.edits[edit];
        let of_the_hunk = (*hunk..)
            .zip(&self.edits[*hunk..])
            .take_while(|(_, it)| it.hunk == *hunk && it.lines.start() <= lines.start());
        let own: Vec<_> = of_the_hunk.filter(|(_, it)| it.lines == *lines && it.rename.is_none()).collect();
        (own.len() > MOST_EDITS_OF_A_LINE).then(|| own[0].0)
    }

    pub(super) fn moves_a_file(&self, edits: &Edits) -> bool {
        edits.iter().any(|&at| self.files[self.edits[at].file].moved_from.is_some())
    }

    /// Whether they are too much for one slip, and so may hold two changes that undoing cannot part.
    pub(super) fn are_coarse(&self, edits: &Edits) -> bool {
        let is_a_block = |&at: &usize| {
            let (edit, file) = (&self.edits[at], &self.files[self.edits[at].file]);
            file.texts().is_none()
                || line_ends(&file.old_text()[edit.old.clone()])
                    .max(line_ends(&file.new_text()[edit.new.clone()]))
                    > 1
        };
        self.units(edits, Unit::Line).len() > 1 || edits.iter().any(is_a_block)
    }

    pub(super) fn lines(&self, edit: usize) -> RangeInclusive<u32> {
        self.edits[edit].lines.clone()
    }

    /// The changed lines that the applied edits give: each with its edit, its number there and in the new source, and its text.
    pub(super) fn changed_lines(&self, file: usize, applied: &Edits) -> Vec<(usize, u32, u32, &[u8])> {
        let (it, mut lines, mut shift) = (&self.files[file], Vec::new(), 0);
        let texts: Vec<_> = it.new_text().split(|byte| *byte == b'\n').collect();
        for (at, edit) in self.edits_of(file) {
            let [old, new] = [&it.old_text()[edit.old.clone()], &it.new_text()[edit.new.clone()]];
            if !applied.contains(&at) {
                shift += line_ends(old) as i32 - line_ends(new) as i32;
            } else if !new.is_empty() || line_ends(old) == 0 && !old.is_empty() {
                lines.extend(
                    self.lines(at)
                        .map(|line| (at, line.saturating_add_signed(shift), line, texts[line as usize - 1])),
                );
            } else if let Some(removed) = old.split(|byte| *byte == b'\n').find(|it| !is_a_comment(it)) {
                // Lines that are gone would have run with a neighbour in their block.
                let after = *edit.lines.start() + u32::from(edit.new.start == it.new_text().len());
                let is_of_its_block = |line: &u32| {
                    texts
                        .get((*line as usize).wrapping_sub(1))
                        .is_some_and(|it| !is_a_comment(it) && indent(it) == indent(removed))
                };
                let neighbour = [after, after - 1].into_iter().find(is_of_its_block);
                lines.extend(
                    neighbour
                        .map(|line| (at, line.saturating_add_signed(shift), line, texts[line as usize - 1])),
                );
            }
        }
        lines
    }

    fn edits_of(&self, file: usize) -> impl Iterator<Item = (usize, &Edit)> {
        let first = self.edits.partition_point(|edit| edit.file < file);
        (first..).zip(&self.edits[first..]).take_while(move |(_, edit)| edit.file == file)
    }
}

impl File {
    /// Both, if it is text on both sides.
    fn texts(&self) -> Option<[&[u8]; 2]> {
        let are_files =
            matches!((&self.old, &self.new), (Some(Version::Bytes(..)), Some(Version::Bytes(..))))
                || self.moved_from.is_some();
        Some([self.old_text(), self.new_text()])
            .filter(|both| are_files && !both.iter().any(|it| it.contains(&0)))
    }

    pub(super) fn old_text(&self) -> &[u8] {
        self.moved_from.as_deref().or(self.old.as_ref().map(Version::bytes)).unwrap_or_default()
    }

    pub(super) fn new_text(&self) -> &[u8] {
        self.new.as_ref().map_or(&[], Version::bytes)
    }
}

impl Version {
    pub(super) fn bytes(&self) -> &[u8] {
        match self {
            Self::Bytes(bytes, _) => bytes,
            Self::Link(target) => target.as_os_str().as_encoded_bytes(),
        }
    }
}

fn indent(line: &[u8]) -> usize {
    line.len() - line.trim_ascii_start().len()
}

fn line_ends(text: &[u8]) -> u32 {
    text.iter().filter(|byte| **byte == b'\n').count() as u32
}

#[cfg(test)]
mod tests;
