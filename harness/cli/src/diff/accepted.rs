//! Changes that are meant, as files that are committed and reviewed with the branch.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};
use misplay::protocol::Outside;
use misplay::{Case, Difference, Finding, case_files, releases};
use serde::{Deserialize, Serialize};

use super::change::Change;
use super::patch::HunkText;
use crate::{config, destination};

const FOLDER: &str = "misplay-changes";
const FORMAT: i64 = 1;
const HEADER: &str =
    "# `misplay diff` takes this change as meant, for as long as its hunks and its case both hold.\n";

pub(super) struct Accepted {
    pub(super) file: PathBuf,
    pub(super) case: Case,
    document: Document,
}

#[derive(Serialize, Deserialize)]
struct Document {
    format: i64,
    title: String,
    /// So that a change which is made again after a revert gets a new file.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    base: String,
    kind: String,
    /// The text of a case file.
    case: String,
    #[serde(default, rename = "difference", skip_serializing_if = "Vec::is_empty")]
    differences: Vec<Values>,
    #[serde(default, rename = "hunk", skip_serializing_if = "Vec::is_empty")]
    hunks: Vec<HunkText>,
}

/// Both as JSON, since TOML cannot hold every value.
#[derive(PartialEq, Serialize, Deserialize)]
struct Values {
    path: String,
    old: String,
    new: String,
}

/// Beside `misplay.toml`, if there is one.
pub(super) fn folder() -> PathBuf {
    config::file().unwrap_or("".as_ref()).with_file_name(FOLDER)
}

impl Accepted {
    /// Those that `are_spent` are not read.
    pub(super) fn read_all(game: &Outside, are_spent: impl Fn(&Path) -> bool) -> anyhow::Result<Vec<Self>> {
        let files = if config::may_hold_cases(&folder()) { case_files(folder())? } else { Vec::new() };
        let read = |file: PathBuf| Self::read(game, &file).with_context(|| file.display().to_string());
        files.into_iter().filter(|file| !are_spent(file)).map(read).collect()
    }

    fn read(game: &Outside, file: &Path) -> anyhow::Result<Self> {
        let table: toml::Table = fs::read_to_string(file)?.parse()?;
        let format = table
            .get("format")
            .and_then(toml::Value::as_integer)
            .context("it has no `format`, so it is no accepted change; move it out of this folder")?;
        ensure!(format == FORMAT, "it has format {format}, and this misplay reads format {FORMAT}");
        let mut document: Document = table.try_into()?;
        for HunkText { old, new, .. } in &mut document.hunks {
            (*old, *new) = (old.replace('\r', ""), new.replace('\r', ""));
        }
        Ok(Self { file: file.into(), case: Case::parse(game, "its case", &document.case)?, document })
    }

    pub(super) fn holds(&self, texts: &[HunkText]) -> bool {
        texts.iter().all(|it| self.document.hunks.contains(it))
    }

    /// `game` has just that change between its sides.
    pub(super) fn excuses(&self, game: &Outside, Change { finding, texts, .. }: &Change) -> bool {
        let Document { kind, differences, hunks, .. } = &self.document;
        let shows_it = |it: &Finding| {
            let now = Vec::from_iter(it.failure.differences.iter().map(Values::of));
            it.failure.kind.to_string() == *kind && differences.iter().all(|it| now.contains(it))
        };
        if !self.holds(texts) || texts.is_empty() != hunks.is_empty() {
            return false;
        } else if is_the_same(&self.case, &finding.case) {
            return shows_it(finding) && finding.failure.differences.len() == differences.len();
        }
        let own = releases::run(game, &self.case).ok().flatten().filter(shows_it);
        !hunks.is_empty() && own.is_some_and(|own| own.failure.resembles(&finding.failure))
    }

    pub(super) fn write(change: &Change, name: &str, base: &str) -> anyhow::Result<PathBuf> {
        let Finding { case: Case { title, .. }, failure, .. } = &change.finding;
        let document = Document {
            format: FORMAT,
            title: title.clone(),
            base: base.into(),
            kind: failure.kind.to_string(),
            case: change.case.clone(),
            differences: failure.differences.iter().map(Values::of).collect(),
            hunks: change.texts.clone(),
        };
        let file = folder().join(format!("{name}.toml"));
        destination::write(&file, &format!("{HEADER}{}", toml::to_string(&document)?))?;
        Ok(file)
    }
}

impl Values {
    fn of(Difference { path, expected, actual, .. }: &Difference) -> Self {
        Self { path: path.clone(), old: expected.to_string(), new: actual.to_string() }
    }
}

pub(super) fn is_the_same(a: &Case, b: &Case) -> bool {
    a.steps == b.steps && serde_json::json!(a.setup) == serde_json::json!(b.setup)
}
