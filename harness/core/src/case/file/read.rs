//! Reads a case file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::Deserialize;
use serde_json::{Map, Value};

use super::moves::Entry;
use super::store::toml_files;
use super::toml_text::{parse_toml, read_text};
use super::{FORMAT, moves};
use crate::case::data::Twin;
use crate::case::{Case, Earlier, Move, Settings, Step, expect};
use crate::error::{Error, Invalid};
use crate::failure::Signature;
use crate::game::{DynGame, Setup};
use crate::json::Lenient;
use crate::{json, text};

#[derive(Deserialize)]
struct Document {
    #[serde(rename = "format")]
    _format: u64,
    game: String,
    #[serde(default)]
    title: String,
    known: Option<Value>,
    #[serde(default)]
    generated: bool,
    #[serde(default)]
    invented: bool,
    signature: Option<Signature>,
    #[serde(default)]
    settings: Settings,
    #[serde(default)]
    test: String,
    setup: Option<Value>,
    setup_json: Option<String>,
    #[serde(default)]
    earlier: Vec<EarlierEntry>,
    expect: Option<Map<String, Value>>,
    #[serde(default)]
    step: Vec<Entry>,
    twin: Option<TwinEntry>,
}

#[derive(Deserialize)]
struct EarlierEntry {
    setup: Option<Value>,
    setup_json: Option<String>,
    #[serde(default)]
    plays: Vec<String>,
}

#[derive(Deserialize)]
struct TwinEntry {
    setup: Option<Value>,
    setup_json: Option<String>,
    #[serde(default)]
    step: Vec<Entry>,
}

impl Case {
    pub(crate) fn read_file(game: DynGame<'_>, path: &Path) -> Result<Self, Error> {
        Self::read_text(game, path, &read_text(path)?)
    }

    pub(crate) fn read_record(game: DynGame<'_>, setup: &Value, plays: &[String]) -> Result<Self, Error> {
        let setup = game
            .read_valid_setup(setup)
            .map_err(|why| Error::new(format_args!("this is not a setup of {}: {why}", game.name())))?;
        let steps = plays.iter().map(|play| game.read_play(&setup, play).map(Step::legal));
        let steps = steps.collect::<Result<_, _>>().map_err(Error::new)?;
        Ok(Self::new(setup, steps))
    }

    pub(crate) fn read_text(game: DynGame<'_>, name: &Path, text: &str) -> Result<Self, Error> {
        let (origin, tree) = parse_toml(name, text)?;
        let case = Self::from_tree(game, &tree).map_err(|invalid| origin.error(&invalid))?;
        Ok(Self { origin: Some(Arc::new(origin)), ..case })
    }

    /// Those that are marked as known. With a `test`, the cases that another test saved are passed over.
    pub(crate) fn read_known(game: DynGame<'_>, path: &Path, test: Option<&str>) -> Result<Vec<Self>, Error> {
        let mut known = Vec::new();
        for (path, text) in perhaps_known(game.name(), test, path)? {
            known.extend(Some(Self::read_text(game, &path, &text)?).filter(|case| case.known.is_some()));
        }
        Ok(known)
    }

    fn from_tree(game: DynGame<'_>, tree: &Value) -> Result<Self, Invalid> {
        let document = Document::read(tree, game.name())?;
        let setup = read_either_setup(game, document.setup, document.setup_json)?;
        let moves = moves::read(game, &setup, &document.step)?;
        let mut case = Self::of_moves(setup, &moves);
        if let Some(twin) = document.twin {
            case.twin = Some(Box::new(twin.read(game, &case).map_err(|error| error.under("twin"))?));
        }
        for (index, entry) in document.earlier.into_iter().enumerate() {
            case.earlier.push(entry.read(game).map_err(|error| error.under(index).under("earlier"))?);
        }
        (case.signature, case.test) = (document.signature, document.test);
        (case.title, case.settings) = (document.title, document.settings);
        if case.settings.tolerance.is_some_and(|it| it < 0.0)
            || case.settings.timeout.is_some_and(|it| it <= 0.0)
        {
            return Err(Invalid::new("settings", "`tolerance` must be from 0 up, and `timeout` above 0"));
        }
        (case.generated, case.invented) = (document.generated, document.invented);
        case.known = match document.known {
            None | Some(Value::Bool(false)) => None,
            Some(Value::Bool(true)) => Some(String::new()),
            Some(Value::String(why)) => Some(why),
            Some(_) => return Err(Invalid::new("known", "this must be a reason in quotes, or true")),
        };
        case.read_expect(game, 0, document.expect)?;
        for (index, (entry, (before, _))) in document.step.into_iter().zip(case.placed_moves()).enumerate() {
            case.read_expect(game, before + 1, entry.expect)
                .map_err(|error| error.under(index).under("step"))?;
        }
        case.drop_stray_spaces(game);
        Ok(case)
    }

    fn read_expect(
        &mut self,
        game: DynGame<'_>,
        steps: usize,
        expect: Option<Map<String, Value>>,
    ) -> Result<(), Invalid> {
        if let Some(mut expect) = expect.map(Value::Object) {
            expect::respell(&|key, text| game.native.spell(key, text), "", &mut expect)
                .map_err(|error| error.under("expect"))?;
            self.expect.insert(steps, expect);
        }
        Ok(())
    }
}

fn read_either_setup(game: DynGame<'_>, toml: Option<Value>, json: Option<String>) -> Result<Setup, Invalid> {
    let (key, tree) = match (toml, json) {
        (toml, None) => ("setup", Ok(toml.unwrap_or_else(|| Map::new().into()))),
        (None, Some(text)) => ("setup_json", json::parse(text.as_bytes())),
        _ => ("setup_json", Err("there is a `setup` too; keep one of them".into())),
    };
    tree.map_err(Invalid::here)
        .and_then(|tree| game.read_valid_setup(&tree))
        .map_err(|error| error.under(key))
}

impl EarlierEntry {
    fn read(self, game: DynGame<'_>) -> Result<Earlier, Invalid> {
        let setup = read_either_setup(game, self.setup, self.setup_json)?;
        let plays = self.plays.iter().map(|play| game.read_play(&setup, play)).collect::<Result<_, _>>();
        Ok((setup, plays.map_err(|why| Invalid::new("plays", why))?))
    }
}

impl TwinEntry {
    /// With no setup of its own, it starts as the case does.
    fn read(self, game: DynGame<'_>, case: &Case) -> Result<Twin, Invalid> {
        let setup = match (self.setup, self.setup_json) {
            (None, None) => case.setup.clone(),
            (toml, json) => read_either_setup(game, toml, json)?,
        };
        let mut steps = Vec::new();
        for (index, (one, entry)) in
            moves::read(game, &setup, &self.step)?.into_iter().zip(&self.step).enumerate()
        {
            match one {
                Move::Play(step) if entry.expect.is_none() => steps.push(step),
                _ => {
                    return Err(Invalid::here("a twin has no detour and no `expect`")
                        .under(index)
                        .under("step"));
                }
            }
        }
        if steps.len() != case.steps.len() {
            let (its, ours) = (text::counted(steps.len() as u64, "step"), case.steps.len());
            return Err(Invalid::here(format!(
                "the twin has {its}, and must have as many as the case: {ours}"
            )));
        }
        Ok((setup, steps))
    }
}

impl Document {
    fn read(tree: &Value, game: &str) -> Result<Self, Invalid> {
        check_format(tree)?;
        let document = Self::deserialize(Lenient(tree))?;
        if !is_same_name(&document.game, game) {
            let theirs = text::shorten(&document.game, 60);
            let why =
                format!("this is a case of `{theirs}`, not of `{game}`; another game needs its --engine");
            return Err(Invalid::new("game", why));
        }
        Ok(document)
    }
}

/// The path and text of each file of this game under `path` that may be marked as known.
fn perhaps_known(game: &str, test: Option<&str>, path: &Path) -> Result<Vec<(PathBuf, String)>, Error> {
    let mut files = Vec::new();
    for path in toml_files(path)? {
        let Ok(text) = read_text(&path) else { continue };
        if !text.lines().any(|line| text::fold(line).starts_with("known")) {
            continue;
        }
        let (_, tree) = parse_toml(&path, &text)?;
        let text_of = |key| entry(&tree, key).and_then(Value::as_str);
        if text_of("game").is_none_or(|name| is_same_name(name, game))
            && text_of("test").zip(test).is_none_or(|(its, ours)| its == ours)
        {
            files.push((path, text));
        }
    }
    Ok(files)
}

fn is_same_name(a: &str, b: &str) -> bool {
    text::fold(a) == text::fold(b)
}

fn entry<'t>(tree: &'t Value, name: &str) -> Option<&'t Value> {
    tree.as_object()?.iter().find(|(key, _)| text::fold(key) == name).map(|(_, value)| value)
}

/// Before all else, since a newer format may have keys that would otherwise be reported as misspelt.
fn check_format(tree: &Value) -> Result<(), Invalid> {
    let why = match entry(tree, "format").map(Value::as_u64) {
        None | Some(Some(1..=FORMAT)) => return Ok(()),
        Some(Some(newer @ 1..)) => {
            format!("format {newer} is newer than this misplay, which reads format {FORMAT}; upgrade misplay")
        }
        Some(_) => format!("this must be a number from 1 to {FORMAT}"),
    };
    Err(Invalid::new("format", why))
}
