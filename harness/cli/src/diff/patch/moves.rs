//! Finds the files that were renamed or split off from another.

use std::collections::HashSet;

use super::{File, Version, is_a_comment};

/// Sets `moved_from` for each added file of which at least half the lines have left one other file.
pub(super) fn find(files: &mut [File]) {
    let gone = |file: &File| {
        let old = file.old.as_ref().map_or(&[][..], Version::bytes);
        Vec::from_iter(lines(old).difference(&lines(file.new_text())).map(|line| line.to_vec()))
    };
    let gone: Vec<_> = files.iter().map(gone).collect();
    for at in 0..files.len() {
        let File { old: None, new: Some(Version::Bytes(text, _)), path, .. } = &files[at] else { continue };
        let own = lines(text);
        let of_its_kind = (0..files.len()).filter(|&other| files[other].path.extension() == path.extension());
        let moved = of_its_kind
            .map(|other| (gone[other].iter().filter(|line| own.contains(&line[..])).count(), other));
        let origin = moved.max().filter(|(count, _)| *count > 0 && 2 * count >= own.len());
        files[at].moved_from = origin.map(|(_, other)| files[other].old_text().to_vec());
    }
}

/// Those of code, however they are indented. What is no text has none.
fn lines(text: &[u8]) -> HashSet<&[u8]> {
    let text = if text.contains(&0) { &[] } else { text };
    text.split(|byte| *byte == b'\n').filter(|line| !is_a_comment(line)).map(<[u8]>::trim_ascii).collect()
}
