//! The lines of the covered files, and which of them a run never reached.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use misplay::protocol::Covered;
use serde::{Deserialize, Serialize};

use super::{shown, text_of};
use crate::output::{GOOD, NOTICE, Output, counted, grouped};

/// A file that was never loaded counts as source if it ends as one of these does, or as one that was loaded.
pub(crate) const LANGUAGES: [&[&str]; 2] = [&["py"], &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"]];
const MOST_FILES_SHOWN: usize = 20;
const MOST_RANGES_SHOWN: usize = 30;

/// Every file that was to be covered.
pub(crate) struct Lines {
    pub(super) files: BTreeMap<PathBuf, File>,
    pub(crate) warnings: Vec<String>,
    pub(crate) untested: Vec<String>,
}

pub(super) struct File {
    is_loaded: bool,
    /// Whether each ran. Only a program knows which lines can, so for a file that none loaded, all that have text.
    pub(super) lines: BTreeMap<u32, bool>,
}

/// The same, as the JSON report has it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Unreached(Vec<Entry>);

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    file: String,
    loaded: bool,
    lines: u64,
    never_reached: Vec<u32>,
}

impl Lines {
    pub(crate) fn of(covered: Covered) -> Self {
        let (untested, mut warnings) = (Self::unheard_of(&covered), Vec::new());
        let Covered { roots, files, has_gaps, .. } = covered;
        let endings: BTreeSet<_> = files.keys().filter_map(|path| path.extension()).collect();
        let mut all = BTreeMap::new();
        for root in &roots {
            let is_unheard_of = !files.keys().any(|path| path.starts_with(root));
            let is_in_use = |language: &&[&str]| language.iter().any(|it| endings.contains(OsStr::new(it)));
            let usual =
                LANGUAGES.into_iter().filter(|language| is_unheard_of || is_in_use(language)).flatten();
            let endings: BTreeSet<_> = usual.map(OsStr::new).chain(endings.iter().copied()).collect();
            for path in sources(root, &endings).filter(|path| !files.contains_key(path)) {
                let lines = lines_with_text(&path).into_iter().map(|line| (line, false)).collect();
                all.insert(path, File { is_loaded: false, lines });
            }
        }
        all.extend(files.into_iter().map(|(path, lines)| (path, File { is_loaded: true, lines })));
        all.retain(|_, file| !file.lines.is_empty());
        if has_gaps {
            warnings.push(
                "a process died before it reported its coverage, so some lines that ran may be listed as never reached"
                    .into(),
            );
        }
        Self { files: all, warnings, untested }
    }

    /// A line for each path of which nothing was loaded, and so nothing tested.
    pub(crate) fn unheard_of(Covered { roots, files, .. }: &Covered) -> Vec<String> {
        let roots = roots.iter().filter(|root| !files.keys().any(|path| path.starts_with(root)));
        roots
            .map(|root| {
                format!(
                    "--cover: no program reported loading anything of {}; check that the engine loads its \
 code from there, and not from an installed copy",
                    named(root)
                )
            })
            .collect()
    }

    pub(crate) fn unreached(&self) -> Unreached {
        let entry = |(path, file): (&PathBuf, &File)| Entry {
            file: shown(path),
            loaded: file.is_loaded,
            lines: file.lines.len() as u64,
            never_reached: file.lines.iter().filter(|(_, ran)| !**ran).map(|(line, _)| *line).collect(),
        };
        Unreached(self.files.iter().map(entry).collect())
    }
}

impl Unreached {
    /// What neither shard reached.
    pub(crate) fn merged(mut self, shard: Self) -> Self {
        for its in shard.0 {
            match self.0.iter_mut().find(|own| own.file == its.file) {
                Some(own) if own.loaded == its.loaded => {
                    own.never_reached.retain(|line| its.never_reached.contains(line));
                }
                Some(own) if its.loaded => *own = its,
                Some(_) => {}
                None => self.0.push(its),
            }
        }
        self
    }

    pub(crate) fn print(&self, output: Output) {
        let lines: u64 = self.0.iter().map(|file| file.lines).sum();
        let missed: u64 = self.0.iter().map(|file| file.never_reached.len() as u64).sum();
        let (reached, files) = (grouped(lines.saturating_sub(missed)), counted(self.0.len() as u64, "file"));
        let style = if lines > 0 && missed == 0 { GOOD } else { NOTICE };
        output.labelled(
            style,
            "coverage",
            format_args!("{reached} of {} reached, in {files}", counted(lines, "line")),
        );
        let mut wanting: Vec<_> = self.0.iter().filter(|file| !file.never_reached.is_empty()).collect();
        wanting.sort_by_key(|file| !file.loaded);
        for Entry { file, loaded, never_reached, .. } in wanting.iter().take(MOST_FILES_SHOWN) {
            match loaded {
                true => output.labelled(
                    NOTICE,
                    "never reached",
                    format_args!("{file}: {}", ranges(never_reached)),
                ),
                false => output.labelled(NOTICE, "never loaded", file),
            }
        }
        if let more @ 1.. = wanting.len().saturating_sub(MOST_FILES_SHOWN) {
            output.labelled(NOTICE, "never reached", format_args!("lines of {more} more; --json lists all"));
        }
    }
}

/// `3, 7-9`
pub(crate) fn ranges(lines: &[u32]) -> String {
    let runs = lines.chunk_by(|a, b| a.saturating_add(1) == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let mut runs: Vec<_> = runs.collect();
    if let more @ 1.. = runs.len().saturating_sub(MOST_RANGES_SHOWN) {
        runs.splice(MOST_RANGES_SHOWN.., [format!("and {more} more; --json lists all")]);
    }
    runs.join(", ")
}

fn named(root: &Path) -> String {
    Some(shown(root)).filter(|name| !name.is_empty()).unwrap_or_else(|| "this folder".into())
}

/// It passes over what the adapter libraries do: hidden files, and installed packages.
fn sources(root: &Path, endings: &BTreeSet<&OsStr>) -> impl Iterator<Item = PathBuf> {
    let is_the_projects = |name: &str| {
        !name.starts_with('.')
            && !name.ends_with(".d.ts")
            && !["node_modules", "site-packages"].contains(&name)
    };
    let entries = walkdir::WalkDir::new(root)
        .into_iter()
        .filter_entry(move |it| it.depth() == 0 || is_the_projects(&it.file_name().to_string_lossy()));
    let files = entries.flatten().filter(|it| it.file_type().is_file());
    files
        .filter(|it| it.depth() == 0 || it.path().extension().is_some_and(|ending| endings.contains(ending)))
        .map(walkdir::DirEntry::into_path)
}

fn lines_with_text(path: &Path) -> Vec<u32> {
    (1..)
        .zip(text_of(path).lines())
        .filter(|(_, line)| !line.trim().is_empty())
        .map(|(number, _)| number)
        .collect()
}
