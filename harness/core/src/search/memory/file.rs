//! The memory's folder. Each run writes one file under a name of its own, and then removes those that it took in.
//!
//! So two runs at once need no lock, a kill leaves whole files, and folders merge by copying.

use std::collections::HashSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::cover::MOST_LINES;
use super::vocabulary::{Change, Vocabulary, Words};
use super::{Line, Settings};
use crate::case::{save_uniquely, slug};
use crate::error::Error;
use crate::game::DynGame;
use crate::json;
use crate::text::counted;

const FORMAT: u64 = 1;
const SUFFIX: &str = "memory";
const MOST_BYTES: usize = 8 << 20;

/// The first row of a file. Any format has its `format`.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Header {
    format: u64,
    game: String,
    test: String,
    words: Words,
}

/// Each further row.
#[derive(Serialize, Deserialize)]
struct Row {
    setup: Value,
    plays: Vec<String>,
    opening: bool,
    invented: bool,
}

/// A line as its file has it. It is read only when its turn comes, since a short run wants few.
pub(super) struct Stored {
    json: String,
    change: Arc<Change>,
}

pub(super) struct Folder {
    path: PathBuf,
    game: String,
    test: String,
    /// The files that the next one takes the place of.
    taken_in: Vec<PathBuf>,
}

impl Stored {
    /// `None` if it no longer fits the game. It ends before a play that the game cannot read.
    pub(super) fn line(&self, game: DynGame<'_>) -> Option<Line> {
        let row = decoded::<Row>(&self.json).filter(|row| self.change.spares(&row.setup, row.opening))?;
        let setup = game.read_edited_setup(&row.setup)?;
        let plays = row.plays.iter().map_while(|play| game.read_made_up_play(&setup, play)).collect();
        Some(Line { setup, plays, is_an_opening: row.opening, is_invented: row.invented })
    }
}

impl Folder {
    pub(super) fn new(settings: &Settings, game: &str, test: &str) -> Result<Self, Error> {
        let path = settings.folder.clone();
        if !settings.is_read_only {
            fs::create_dir_all(&path)
                .map_err(|error| Error::at(&path, format_args!("cannot keep a memory here: {error}")))?;
        }
        Ok(Self { path, game: game.into(), test: test.into(), taken_in: Vec::new() })
    }

    /// The lines of this game's files, taking one from each in turn, and what was wrong with any file.
    pub(super) fn read(&mut self, today: &Vocabulary) -> Result<(Vec<Stored>, Vec<String>), Error> {
        let (mut lines, mut warnings) = (Vec::new(), Vec::new());
        for (file, bytes) in files_in(&self.path).map_err(|error| Error::at(&self.path, error))? {
            let mut warn = |what: String| warnings.push(format!("{}: {what}", file.display()));
            let text = String::from_utf8_lossy(&bytes);
            let mut rows =
                text.trim_start_matches('\u{feff}').lines().filter(|it| !it.is_empty()).map(checked);
            let header = match rows.next().flatten().and_then(decoded::<Header>) {
                Some(header) if header.format == FORMAT => header,
                Some(Header { format, .. }) => {
                    warn(format!(
                        "this memory has format {format}, which needs a later misplay; it was not read"
                    ));
                    continue;
                }
                None => {
                    warn("this memory is damaged, and was not read; you may delete it".into());
                    continue;
                }
            };
            if (&header.game, &header.test) != (&self.game, &self.test) {
                continue;
            }
            let (rows, change) = (Vec::from_iter(rows), Arc::new(today.since(&header.words)));
            match rows.iter().filter(|row| row.is_none()).count() {
                0 => {}
                damaged => warn(format!("left out {}", counted(damaged as u64, "damaged line"))),
            }
            let stored = |json: &str| Stored { json: json.into(), change: change.clone() };
            lines.extend(rows.into_iter().flatten().map(stored).enumerate());
            self.taken_in.push(file);
        }
        // By their text, and not by the files' names, so that the same lines give the same run.
        lines.sort_by(|a, b| (a.0, &a.1.json).cmp(&(b.0, &b.1.json)));
        let mut seen = HashSet::new();
        lines.retain(|(_, line)| seen.insert(line.json.clone()));
        Ok((lines.into_iter().map(|(_, line)| line).collect(), warnings))
    }

    /// Keeps as many of the first `lines` as a file may hold, and says how many that is.
    pub(super) fn write<'l>(
        &mut self,
        vocabulary: &Vocabulary,
        lines: impl Iterator<Item = &'l Line>,
    ) -> Result<u64, Error> {
        let (game, test, words) = (self.game.clone(), self.test.clone(), vocabulary.words.clone());
        let (mut text, mut kept) = (encoded(&Header { format: FORMAT, game, test, words }), HashSet::new());
        for Line { setup, plays, is_an_opening, is_invented } in lines.take(MOST_LINES) {
            let plays = plays.iter().map(ToString::to_string).collect();
            let row = encoded(&Row {
                setup: setup.written(),
                plays,
                opening: *is_an_opening,
                invented: *is_invented,
            });
            if text.len() + row.len() > MOST_BYTES {
                break;
            } else if kept.insert(row.clone()) {
                text += &row;
            }
        }
        let file = save_uniquely(&self.path, &slug(&self.game), SUFFIX, &text)
            .map_err(|error| Error::at(&self.path, error))?;
        // Another run may have removed one already.
        std::mem::replace(&mut self.taken_in, vec![file]).iter().for_each(|old| _ = fs::remove_file(old));
        Ok(kept.len() as u64)
    }
}

fn files_in(folder: &Path) -> io::Result<Vec<(PathBuf, Vec<u8>)>> {
    let entries = match fs::read_dir(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        entries => entries?,
    };
    let mut files = Vec::new();
    for entry in entries {
        let entry = entry?;
        // macOS leaves hidden files beside the real ones.
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if is_hidden || entry.path().extension().is_none_or(|it| it != SUFFIX) {
            continue;
        }
        match fs::read(entry.path()) {
            // Another run has just put its own in this one's place.
            Err(_) if entry.path().symlink_metadata().is_err() => return files_in(folder),
            bytes => files.push((entry.path(), bytes?)),
        }
    }
    Ok(files)
}

/// A row starts with a checksum, since a changed digit would give a position that no game reaches.
fn encoded(row: &impl Serialize) -> String {
    let json = serde_json::to_string(row).expect("a row serializes into memory");
    format!("{:08x} {json}\n", crc32fast::hash(json.as_bytes()))
}

fn checked(row: &str) -> Option<&str> {
    let (checksum, json) = row.split_once(' ')?;
    (u32::from_str_radix(checksum, 16) == Ok(crc32fast::hash(json.as_bytes()))).then_some(json)
}

fn decoded<T: DeserializeOwned>(json: &str) -> Option<T> {
    serde_json::from_value(json::parse(json.as_bytes()).ok()?).ok()
}
