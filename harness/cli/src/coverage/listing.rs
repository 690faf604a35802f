//! Some lines of a source file, with those around them.

use serde::Serialize;

const LINES_AROUND: u32 = 2;
const WIDEST_LINE: usize = 160;
/// A page must stay small enough to open, however much of a large project a run leaves out.
const MOST_LINES_OF_A_FILE: usize = 1_000;
const MOST_LINES: usize = 10_000;

/// The lines of one file that a run never reached.
#[derive(Serialize)]
pub(crate) struct Listing {
    file: String,
    /// Of a file that no program loaded, no source is shown.
    loaded: bool,
    never_reached: Vec<u32>,
    /// It lacks the last of them if there are very many, and is empty if the file cannot be read.
    source: Vec<(u32, String)>,
}

impl Listing {
    /// From each file's name, whether it was loaded, and its lines that were never reached, ascending.
    pub(crate) fn all(files: impl Iterator<Item = (String, bool, Vec<u32>)>) -> Vec<Self> {
        let (mut all, mut room) = (Vec::new(), MOST_LINES);
        for (file, loaded, never_reached) in files.filter(|(.., lines)| !lines.is_empty()) {
            let mut source = if loaded { source_around(&file, &never_reached) } else { Vec::new() };
            source.truncate(room.min(MOST_LINES_OF_A_FILE));
            room -= source.len();
            all.push(Self { file, loaded, never_reached, source });
        }
        all.sort_by_key(|it| !it.loaded);
        all
    }
}

/// Each with its number. The `lines` must be ascending. Empty if the file cannot be read.
pub(super) fn source_around(file: &str, lines: &[u32]) -> Vec<(u32, String)> {
    let is_near = |number: u32| {
        let next = lines.get(lines.partition_point(|line| line.saturating_add(LINES_AROUND) < number));
        next.is_some_and(|line| line.abs_diff(number) <= LINES_AROUND)
    };
    let fitted = |line: &str| line.trim_end().replace('\t', "    ").chars().take(WIDEST_LINE).collect();
    let text = super::text_of(file);
    (1u32..)
        .zip(text.lines())
        .filter(|(number, _)| is_near(*number))
        .map(|(number, line)| (number, fitted(line)))
        .collect()
}
