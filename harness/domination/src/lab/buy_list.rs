//! A bot file, and how it is read.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use domination_engine::Label;
use domination_model::Card;
use misplay::{Error, text};
use misplay_lab::Bot;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::rule::Rule;
use super::{Variant, kingdom_cards};
use crate::translate;

const FORMAT: &str = "1";
const MOST_BYTES: usize = 64 << 10;
const KEYS: [&str; 8] = ["format", "name", "summary", "buy", "play", "trash", "decline", "choose"];
const BUILT_IN: [&str; 4] = [
    include_str!("../../bots/big-money.toml"),
    include_str!("../../bots/smithy.toml"),
    include_str!("../../bots/witch.toml"),
    include_str!("../../bots/moat.toml"),
];

/// A bot that takes the first entry of a list whose card is on offer and whose conditions hold.
#[derive(Clone, Debug)]
pub struct BuyList {
    name: String,
    summary: String,
    pub(super) buy: Vec<Rule>,
    pub(super) play: Vec<Rule>,
    pub(super) trash: Vec<Rule>,
    pub(super) decline: Vec<Rule>,
    pub(super) choose: Vec<Label>,
}

/// What is wrong, and at which bytes of the file.
type Flaw = Spanned<String>;

fn flaw(span: Range<usize>, why: impl Display) -> Flaw {
    Spanned::new(span, why.to_string())
}

impl BuyList {
    /// `big-money`, `smithy`, `witch` and `moat`.
    pub fn built_in() -> Vec<Self> {
        BUILT_IN.iter().map(|text| Self::parse("", text).expect("the built-in bots are valid")).collect()
    }

    /// Reads a bot file of at most 64 KiB.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let (path, mut bytes) = (path.as_ref(), Vec::new());
        let at_path = |why: &dyn Display| Error::new(format_args!("{}: {why}", path.display()));
        let read = File::open(path).and_then(|file| file.take(MOST_BYTES as u64 + 1).read_to_end(&mut bytes));
        if read.map_err(|error| at_path(&error))? > MOST_BYTES {
            return Err(at_path(&format_args!("the limit for a bot file is {MOST_BYTES} bytes")));
        }
        Self::parse(
            path,
            &String::from_utf8(bytes).map_err(|_| at_path(&"this is not UTF-8; save it as UTF-8"))?,
        )
    }

    /// Reads the text of a bot file. Errors call it by `path`, and so does a bot with no `name`.
    pub fn parse(path: impl AsRef<Path>, text: &str) -> Result<Self, Error> {
        let path = path.as_ref();
        Self::read(&path.file_stem().unwrap_or_default().to_string_lossy(), text).map_err(|flaw| {
            let line = text.bytes().take(flaw.span().start).filter(|&byte| byte == b'\n').count() + 1;
            Error::new(format_args!("{}:{line}: {}", path.display(), flaw.get_ref()))
        })
    }

    /// What reports call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A line about it. May be empty.
    pub fn summary(&self) -> &str {
        &self.summary
    }

    /// The kingdom cards that it buys.
    pub fn kingdom(&self) -> Vec<Card> {
        kingdom_cards()
            .filter(|&card| self.buy.iter().any(|rule| translate::card(rule.card) == card))
            .collect()
    }

    /// The bot that follows it.
    pub fn bot(&self) -> Bot<Variant> {
        let (list, same) = (self.clone(), self.clone());
        Bot::<Variant>::new(&self.name, move |sight, plays, _| list.answer(sight, plays).clone())
            .with_shortcut(move |sight| same.play_or_buy(sight))
    }

    fn read(default_name: &str, text: &str) -> Result<Self, Flaw> {
        let table =
            DeTable::parse(text).map_err(|error| flaw(error.span().unwrap_or_default(), error.message()))?;
        let document = Document(table.get_ref());
        document.check_format()?;
        document.check_keys()?;
        let missing =
            || flaw(0..0, "`buy` is missing; a bot needs a list such as `buy = [\"Province\", \"Gold\"]`");
        let buy: Vec<Rule> = document.list("buy", str::parse)?.ok_or_else(missing)?;
        let bought_actions = buy.iter().map(|rule| rule.card).filter(|card| card.is_action());
        let name = document.text("name")?.filter(|name| !name.is_empty());
        Ok(Self {
            name: name.unwrap_or_else(|| default_name.to_owned()),
            summary: document.text("summary")?.unwrap_or_default(),
            play: document
                .list("play", action)?
                .unwrap_or_else(|| bought_actions.map(Rule::always).collect()),
            trash: document.list("trash", str::parse)?.unwrap_or_default(),
            decline: document.list("decline", action)?.unwrap_or_default(),
            choose: document.list("choose", label)?.unwrap_or_default(),
            buy,
        })
    }
}

fn action(entry: &str) -> Result<Rule, String> {
    let rule: Rule = entry.parse()?;
    if rule.card.is_action() { Ok(rule) } else { Err(format!("{} is not an Action", rule.card)) }
}

fn label(entry: &str) -> Result<Label, String> {
    let found = Label::ALL.into_iter().find(|label| label.name().eq_ignore_ascii_case(entry.trim()));
    found.ok_or_else(|| text::unknown("option", entry, Label::ALL.map(Label::name)))
}

/// A TOML table whose keys may be in any letter case.
struct Document<'d>(&'d DeTable<'d>);

impl<'d> Document<'d> {
    fn get(&self, key: &str) -> Option<&'d Spanned<DeValue<'d>>> {
        self.0.iter().find(|(typed, _)| typed.get_ref().eq_ignore_ascii_case(key)).map(|(_, value)| value)
    }

    fn check_format(&self) -> Result<(), Flaw> {
        let missing =
            || flaw(0..0, format_args!("`format` is missing; start the file with `format = {FORMAT}`"));
        let format = self.get("format").ok_or_else(missing)?;
        if format.get_ref().as_integer().is_some_and(|version| version.as_str() == FORMAT) {
            return Ok(());
        }
        Err(flaw(
            format.span(),
            format_args!("this misplay reads only bot files with `format = {FORMAT}`, a bare number"),
        ))
    }

    fn check_keys(&self) -> Result<(), Flaw> {
        let mut seen = Vec::new();
        for typed in self.0.keys() {
            let unknown = || flaw(typed.span(), text::unknown("key", typed.get_ref(), KEYS));
            let key =
                KEYS.iter().find(|key| key.eq_ignore_ascii_case(typed.get_ref())).ok_or_else(unknown)?;
            if seen.contains(&key) {
                return Err(flaw(typed.span(), format_args!("`{key}` is given twice")));
            }
            seen.push(key);
        }
        Ok(())
    }

    fn text(&self, key: &str) -> Result<Option<String>, Flaw> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let text = value.get_ref().as_str();
        let text = text.ok_or_else(|| flaw(value.span(), format_args!("`{key}` must be text in quotes")))?;
        Ok(Some(text.split_whitespace().collect::<Vec<_>>().join(" ")))
    }

    fn list<T>(&self, key: &str, read: impl Fn(&str) -> Result<T, String>) -> Result<Option<Vec<T>>, Flaw> {
        let Some(value) = self.get(key) else { return Ok(None) };
        let malformed =
            |span| flaw(span, format_args!("`{key}` must be a list of texts, as in `[\"…\", \"…\"]`"));
        let entry = |entry: &Spanned<DeValue<'_>>| {
            let text = entry.get_ref().as_str().ok_or_else(|| malformed(entry.span()))?;
            read(text).map_err(|why| flaw(entry.span(), why))
        };
        let entries = value.get_ref().as_array().ok_or_else(|| malformed(value.span()))?;
        entries.iter().map(entry).collect::<Result<_, _>>().map(Some)
    }
}
