//! What a program has said of the lines that it has, and of those that it ran.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::path::{Path, PathBuf};

use rustc_hash::{FxHashMap, FxHashSet};
use serde::Deserialize;
use serde::de::{self, Deserializer, SeqAccess, Visitor};

use crate::error::Error;
use crate::game::Point;
use crate::random::hash;

/// The reply to `cover`.
#[derive(Deserialize)]
pub(super) struct Reply {
    ran: FxHashMap<String, Vec<Place>>,
    #[serde(default)]
    lines: FxHashMap<String, Vec<u32>>,
}

/// `12`, or `[12, 1]` for a branch of that line.
struct Place(u32, u32);

/// What the programs of a run have reported.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Covered {
    /// The real paths of what was to be covered.
    pub roots: Vec<PathBuf>,
    /// For each file that was loaded: each line that can run, and whether it did.
    pub files: BTreeMap<PathBuf, BTreeMap<u32, bool>>,
    /// Whether a process ended before it could say what it last ran.
    pub has_gaps: bool,
}

struct File {
    path: PathBuf,
    /// `None` until the program lists them.
    lines: Option<BTreeSet<u32>>,
    ran: FxHashSet<u32>,
}

#[derive(Default)]
pub(super) struct Tally {
    pub(super) roots: Vec<PathBuf>,
    folder: PathBuf,
    /// The key of each name that the program has used, if that is of a covered file.
    keys: FxHashMap<String, Option<u64>>,
    files: FxHashMap<u64, File>,
    /// Why the program could not answer. It is kept for the end of the run, so that it cannot cost a failure.
    pub(super) trouble: Option<Error>,
    pub(super) has_gaps: bool,
}

impl Tally {
    pub(super) fn new(paths: &[PathBuf], folder: Option<&Path>) -> Result<Self, Error> {
        let root = |path: &PathBuf| {
            dunce::canonicalize(path)
                .map_err(|why| Error::new(format_args!("cannot cover {}: {why}", path.display())))
        };
        let roots = paths.iter().map(root).collect::<Result<_, _>>()?;
        Ok(Self { roots, folder: folder.map(Path::to_owned).unwrap_or_default(), ..Self::default() })
    }

    /// Returns what the reply says has run.
    pub(super) fn add(&mut self, Reply { ran, lines }: Reply, is_the_models: bool) -> Vec<Point> {
        for (name, lines) in lines {
            if let Some((_, file)) = self.file(name) {
                file.lines.get_or_insert_default().extend(lines);
            }
        }
        let mut points = Vec::new();
        for (name, places) in ran {
            let Some((key, file)) = self.file(name) else { continue };
            for Place(line, branch) in places {
                file.ran.insert(line);
                points.push(Point { is_the_models, file: key, line, branch });
            }
        }
        points
    }

    pub(super) fn path_of(&self, key: u64) -> Option<PathBuf> {
        self.files.get(&key).map(|file| file.path.clone())
    }

    /// The error is a file that ran and whose lines were never listed, which would pass for wholly covered.
    pub(super) fn add_to(&self, covered: &mut Covered) -> Result<(), &Path> {
        covered.roots.clone_from(&self.roots);
        covered.has_gaps |= self.has_gaps;
        for File { path, lines, ran } in self.files.values() {
            let all = covered.files.entry(path.clone()).or_default();
            for line in lines.as_ref().ok_or(path.as_path())? {
                *all.entry(*line).or_default() |= ran.contains(line);
            }
        }
        Ok(())
    }

    fn file(&mut self, name: String) -> Option<(u64, &mut File)> {
        let key = (*self.keys.entry(name).or_insert_with_key(|name| {
            let path = dunce::canonicalize(self.folder.join(name)).ok()?;
            let mut roots = self.roots.iter().enumerate();
            let key = roots.find_map(|(at, root)| Some(hash((at, path.strip_prefix(root).ok()?))))?;
            self.files.entry(key).or_insert(File { path, lines: None, ran: FxHashSet::default() });
            Some(key)
        }))?;
        Some((key, self.files.get_mut(&key)?))
    }
}

// By hand, since an untagged enum would copy each of the hundreds in a reply.
impl<'de> Deserialize<'de> for Place {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Place(0, 0))
    }
}

impl<'de> Visitor<'de> for Place {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a line, or a list of a line and a branch")
    }

    fn visit_u64<E: de::Error>(self, line: u64) -> Result<Self, E> {
        Ok(Self(line.try_into().map_err(E::custom)?, 0))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Self, A::Error> {
        let (line, branch) = Deserialize::deserialize(de::value::SeqAccessDeserializer::new(items))?;
        Ok(Self(line, branch))
    }
}
