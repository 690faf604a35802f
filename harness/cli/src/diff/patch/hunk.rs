//! Edits as whole lines, which is how a review shows them and how an accepted change holds them.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Edits, Patch};

/// Lines of the new source.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub(in crate::diff) struct Hunk {
    pub(in crate::diff) file: String,
    pub(in crate::diff) first: u32,
    pub(in crate::diff) last: u32,
}

/// It has no line numbers, so it stays the same as other lines come and go.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(in crate::diff) struct HunkText {
    pub(in crate::diff) file: String,
    pub(in crate::diff) old: String,
    pub(in crate::diff) new: String,
}

impl Patch {
    /// `name` says how a file is shown.
    pub(in crate::diff) fn hunks(
        &self,
        edits: &Edits,
        name: &dyn Fn(&std::path::Path) -> String,
    ) -> Vec<Hunk> {
        let mut hunks = Vec::<Hunk>::new();
        for &at in edits {
            let (file, (first, last)) = (name(self.path_of(at)), self.lines(at).into_inner());
            match hunks.last_mut().filter(|it| it.file == file && first <= it.last + 1) {
                Some(hunk) => hunk.last = hunk.last.max(last),
                None => hunks.push(Hunk { file, first, last }),
            }
        }
        hunks
    }

    /// The same on every system, whatever its line ends.
    pub(in crate::diff) fn texts(&self, edits: &Edits) -> Vec<HunkText> {
        let text = |bytes: &[u8]| match str::from_utf8(bytes) {
            Ok(text) if !text.contains('\0') => text.replace('\r', ""),
            _ => format!("(bytes with the checksum {:08x})", crc32fast::hash(bytes)),
        };
        let of = |&at: &usize| {
            let [old, new] = self.whole_lines(at).map(text);
            HunkText { file: self.path_of(at).to_string_lossy().replace('\\', "/"), old, new }
        };
        let mut texts: Vec<_> = edits.iter().map(of).collect();
        texts.dedup();
        texts
    }

    /// The old and the new lines that an edit touches.
    pub(super) fn whole_lines(&self, edit: usize) -> [&[u8]; 2] {
        let (edit, file) = (&self.edits[edit], &self.files[self.edits[edit].file]);
        let sides = [(file.old_text(), &edit.old), (file.new_text(), &edit.new)];
        let is_a_boundary = |text: &[u8], at: usize| at == 0 || at == text.len() || text[at - 1] == b'\n';
        let is_of_lines = sides
            .iter()
            .all(|(text, Range { start, end })| is_a_boundary(text, *start) && is_a_boundary(text, *end));
        sides.map(|(text, &Range { start, end })| {
            if is_of_lines {
                return &text[start..end];
            }
            let first = text[..start].iter().rposition(|byte| *byte == b'\n').map_or(0, |at| at + 1);
            &text[first
                ..text[start..]
                    .iter()
                    .position(|byte| *byte == b'\n')
                    .map_or(text.len(), |at| start + at + 1)]
        })
    }
}

impl std::fmt::Display for Hunk {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { file, first, last } = self;
        if first == last { write!(f, "{file}:{first}") } else { write!(f, "{file}:{first}-{last}") }
    }
}
