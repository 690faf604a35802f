//! Which edits belong together, going by the names in them. It knows no language.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use misplay::text::words;

use super::{Edits, Patch, Unit, indent};

/// A shorter name is more likely a keyword or a loop's variable.
const SHORTEST_OWN_NAME: usize = 4;
const DECLARING: &str =
    "async bool class const def export fn func function int let local private pub public static var void";

impl Patch {
    pub(super) fn find_names(&mut self) {
        let texts = || self.files.iter().filter_map(|file| file.texts());
        let old_words: HashSet<_> = texts().flat_map(|[old, _]| words(old)).collect();
        let mut renames = BTreeMap::<_, Vec<usize>>::new();
        for (at, edit) in self.edits.iter().enumerate() {
            let file = &self.files[edit.file];
            let pair = [&file.old_text()[edit.old.clone()], &file.new_text()[edit.new.clone()]];
            if pair.iter().all(|it| is_a_name(it) && words(it).nth(1).is_none())
                && !old_words.contains(pair[1])
            {
                renames.entry(pair).or_default().push(at);
            }
        }
        let renames: Vec<_> = renames.into_values().filter(|edits| edits.len() > 1).collect();

        let (mut unchanged, all) = (HashSet::new(), self.all());
        for (at, file) in self.files.iter().enumerate().filter(|(_, file)| file.texts().is_some()) {
            let changed: HashSet<_> = self.changed_lines(at, &all).into_iter().map(|line| line.1).collect();
            let lines = (1..)
                .zip(file.new_text().split(|byte| *byte == b'\n'))
                .filter(|(line, _)| !changed.contains(line));
            unchanged.extend(lines.flat_map(|(_, line)| names(line)));
        }
        let own_names = (0..self.edits.len()).map(|at| {
            let both = self.whole_lines(at).into_iter().filter(|text| !text.contains(&0));
            both.flat_map(names).filter(|name| !unchanged.contains(name)).map(<[u8]>::to_vec).collect()
        });
        self.own_names = own_names.collect();
        for edits in renames {
            edits.iter().for_each(|&at| self.edits[at].rename = Some(edits[0]));
        }
    }

    /// Whether they share a name of which the patch touches every use, as when a function gains a parameter.
    pub(in crate::diff) fn are_linked(&self, a: &Edits, b: &Edits) -> bool {
        let names: BTreeSet<_> = a.iter().flat_map(|&at| &self.own_names[at]).collect();
        b.iter().flat_map(|&at| &self.own_names[at]).any(|name| names.contains(name))
    }

    /// The hunks of these edits, each joined with all that it is linked with. Half of such a group seldom runs.
    pub(in crate::diff) fn linked_hunks(&self, edits: &Edits) -> Vec<Edits> {
        let mut groups = Vec::<(Edits, BTreeSet<&Vec<u8>>)>::new();
        for mut hunk in self.units(edits, Unit::Hunk) {
            let mut names: BTreeSet<_> = hunk.iter().flat_map(|&at| &self.own_names[at]).collect();
            for (mut its, mut its_names) in
                Vec::from_iter(groups.extract_if(.., |(_, its)| !its.is_disjoint(&names)))
            {
                hunk.append(&mut its);
                names.append(&mut its_names);
            }
            groups.push((hunk, names));
        }
        groups.into_iter().map(|(edits, _)| edits).collect()
    }

    /// With the added lines that define what they name, and so on: the helpers of a new rule, though one case may not need them.
    pub(in crate::diff) fn with_helpers(&self, mut edits: Edits) -> Edits {
        let is_added = |at: &usize| self.whole_lines(*at)[0].is_empty();
        let mut added: Vec<_> = self
            .all()
            .into_iter()
            .filter(is_added)
            .map(|at| (at, defined_in(self.whole_lines(at)[1])))
            .collect();
        let mut names: BTreeSet<_> =
            edits.iter().flat_map(|&at| &self.own_names[at]).map(Vec::as_slice).collect();
        while let Some(at) = added.iter().position(|(_, defined)| !defined.is_disjoint(&names)) {
            let (helper, _) = added.swap_remove(at);
            names.extend(self.own_names[helper].iter().map(Vec::as_slice));
            edits.insert(helper);
        }
        edits
    }

    /// Those whose lines have one of these words.
    pub(in crate::diff) fn that_name(&self, edits: &Edits, wanted: &[&str]) -> Edits {
        let is_wanted = |word: &[u8]| wanted.iter().any(|it| it.as_bytes().eq_ignore_ascii_case(word));
        let units = self.units(edits, Unit::Hunk).into_iter();
        units
            .filter(|hunk| {
                hunk.iter().any(|&at| self.whole_lines(at).into_iter().flat_map(words).any(is_wanted))
            })
            .flatten()
            .collect()
    }

    /// A rename that is only needed so that some edits run is no part of what they do.
    pub(in crate::diff) fn without_renames(&self, edits: &Edits) -> Edits {
        edits.iter().copied().filter(|&at| self.edits[at].rename.is_none()).collect()
    }
}

/// Whether it is blank or only a comment, as the usual languages write those.
pub(in crate::diff) fn is_a_comment(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    line.is_empty() || ["#", "//", "/*", "* ", "*/"].iter().any(|mark| line.starts_with(mark.as_bytes()))
}

/// The name with which each of its outermost lines begins, after any words that declare one.
fn defined_in(block: &[u8]) -> BTreeSet<&[u8]> {
    let code = || block.split(|byte| *byte == b'\n').filter(|line| !is_a_comment(line));
    let outermost = code().map(indent).min();
    let first_name = |line| {
        words(line)
            .filter(|it| is_a_name(it))
            .find(|word| !DECLARING.split(' ').any(|it| it.as_bytes() == *word))
    };
    code().filter(|line| Some(indent(line)) == outermost).filter_map(first_name).collect()
}

fn names(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let code = text.split(|byte| *byte == b'\n').filter(|line| !is_a_comment(line));
    code.flat_map(words).filter(|word| is_a_name(word) && word.len() >= SHORTEST_OWN_NAME)
}

fn is_a_name(word: &[u8]) -> bool {
    word.first().is_some_and(|byte| byte.is_ascii_alphabetic() || *byte == b'_')
}
