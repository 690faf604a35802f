//! Turns names into Domination's rule sets and bots.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use misplay::text;
use misplay_domination::lab::{self, BuyList, Variant};
use misplay_domination::{Card, Domination, Ending, Setup};
use misplay_lab::{Bot, Experiment, Listed};

use super::CustomRules;
use super::lab_names::{self, Rules, STANDARD};
use crate::lab::{BotFile, Catalogue, Defaults, Games, RuleSet, limits};
use crate::subject::Subject;

const ENDINGS: [&str; 2] = ["short", "long"];

struct Preset {
    name: &'static str,
    summary: &'static str,
    kingdom: Option<&'static str>,
    ending: &'static str,
}

const PRESETS: [Preset; 4] = [
    Preset {
        name: STANDARD,
        summary: "The cards that the bots buy, and the short ending",
        kingdom: None,
        ending: "short",
    },
    Preset {
        name: "long",
        summary: "The cards that the bots buy, and the long ending",
        kingdom: None,
        ending: "long",
    },
    Preset {
        name: "first-game",
        summary: "Ten simple cards, with Militia as the only attack",
        kingdom: Some("Cellar,Market,Merchant,Militia,Mine,Moat,Remodel,Smithy,Village,Workshop"),
        ending: "short",
    },
    Preset {
        name: "attacks",
        summary: "Six attacks, both reactions, Smithy and Village",
        kingdom: Some("Bandit,Margrave,Militia,Moat,Mountebank,Secret Chamber,Smithy,Torturer,Village,Witch"),
        ending: "short",
    },
];

/// Domination's rule sets, with the built-in bots and those of some files.
pub(crate) struct Arena {
    lists: Vec<BuyList>,
    files: Vec<BotFile>,
}

impl Arena {
    pub(crate) fn open(files: &[PathBuf]) -> anyhow::Result<Self> {
        let lists = buy_lists(files)?;
        let file = |(list, path): (&BuyList, &PathBuf)| BotFile {
            name: list.name().to_owned(),
            path: path.clone(),
            edition: BuildHasherDefault::<DefaultHasher>::new().hash_one(format!("{list:?}")).to_string(),
        };
        Ok(Self { files: lists[lists.len() - files.len()..].iter().zip(files).map(file).collect(), lists })
    }
}

impl Games for Arena {
    fn catalogue(&self) -> anyhow::Result<Catalogue> {
        Ok(catalogue(&self.lists))
    }

    fn experiment(&self, rule_sets: &[RuleSet], bots: &[String]) -> anyhow::Result<Experiment> {
        experiment(&self.lists, rule_sets, bots)
    }

    fn labels(&self, rule_sets: &[RuleSet]) -> anyhow::Result<BTreeMap<String, String>> {
        Ok(lab_names::labels(&read_all(rule_sets)?))
    }

    // Bots play on the built-in engine alone, so only lockstep brings a planted fault or a program in.
    fn needs_lockstep(&self, subject: &Subject) -> bool {
        subject.built_in().is_none()
    }

    fn bot_files(&self) -> &[BotFile] {
        &self.files
    }
}

/// The built-in bots, and then those of the files.
fn buy_lists(files: &[PathBuf]) -> anyhow::Result<Vec<BuyList>> {
    let mut lists = BuyList::built_in();
    for file in files {
        let list = BuyList::load(file)?;
        ensure!(
            Listed::find("bot", list.name(), &bots(&lists))
                .ok()
                .is_none_or(|at| bots(&lists)[at] == Listed::search()),
            "{}: there is a bot called `{}` already; give this one another `name`",
            file.display(),
            list.name()
        );
        lists.push(list);
    }
    Ok(lists)
}

fn catalogue(lists: &[BuyList]) -> Catalogue {
    Catalogue {
        game: Domination::NAME.to_owned(),
        rule_sets: presets(),
        bots: bots(lists),
        counters: lab::counters().into_iter().map(Into::into).collect(),
        cards: lab::kingdom_cards().map(Card::name).collect(),
        endings: ENDINGS.into(),
        defaults: Defaults::new(vec!["big-money".into(), "smithy".into()], vec![STANDARD.into()], 10_000),
        limits: limits(Setup::MAX_PLAYERS),
    }
}

fn experiment(lists: &[BuyList], rule_sets: &[RuleSet], names: &[String]) -> anyhow::Result<Experiment> {
    let known = bots(lists);
    let places = names.iter().map(|name| Listed::find("bot", name, &known)).collect::<Result<Vec<_>, _>>()?;
    // `random` and `search` are listed last, and have no buy list.
    let chosen: Vec<_> = places.iter().map(|&at| lists.get(at)).collect();
    let bought: Vec<_> = chosen.iter().flatten().flat_map(|list| list.kingdom()).collect();

    let (mut variants, mut notes) = (Vec::new(), Vec::new());
    let rule_sets = read_all(rule_sets)?;
    for (name, Rules { kingdom, ending, players, .. }) in
        lab_names::names(&rule_sets).into_iter().zip(rule_sets)
    {
        let kingdom = kingdom.unwrap_or_else(|| bought.clone());
        for list in chosen.iter().flatten() {
            for card in list.kingdom().into_iter().filter(|card| !kingdom.contains(card)) {
                let note = format!("`{}` buys {}, which has no pile in `{name}`", list.name(), card.name());
                notes.extend(Some(note).filter(|note| !notes.contains(note)));
            }
        }
        let ending = if ending == Some("long") { Ending::Long } else { Ending::Short };
        let variant = Variant::new(name, players.unwrap_or(names.len()), &kingdom, ending);
        variants.push(variant.context("cannot seat the bots; set the number of players")?);
    }
    let bot = |at: usize| match lists.get(at) {
        Some(list) => list.bot(),
        None if known[at] == Listed::search() => Bot::search(),
        None => Bot::random(),
    };
    Ok(notes
        .into_iter()
        .fold(lab::experiment(variants, places.into_iter().map(bot).collect())?, Experiment::note))
}

fn presets() -> Vec<Listed> {
    PRESETS.iter().map(|preset| Listed::new(preset.name, preset.summary)).collect()
}

fn bots(lists: &[BuyList]) -> Vec<Listed> {
    let listed = lists.iter().map(|list| Listed::new(list.name(), list.summary()));
    // A bot file may be called `search`, and then takes that one's place.
    let is_free = |bot: &Listed| *bot == Listed::random() || lists.iter().all(|list| list.name() != bot.name);
    listed.chain([Listed::random(), Listed::search()].into_iter().filter(is_free)).collect()
}

fn read_all(rule_sets: &[RuleSet]) -> anyhow::Result<Vec<Rules>> {
    let read = |rule_set| {
        let custom = spelt_out(rule_set)?;
        let kingdom = custom.kingdom.as_deref().map(cards).transpose()?;
        let ending = custom.ending.as_deref().map(ending).transpose()?;
        Ok(Rules { name: custom.name, kingdom, ending, players: custom.players })
    };
    rule_sets.iter().map(read).collect()
}

fn spelt_out(rule_set: &RuleSet) -> anyhow::Result<CustomRules> {
    match rule_set {
        RuleSet::Custom(custom) => Ok(custom.clone()),
        RuleSet::Named(name) => {
            let preset = &PRESETS[Listed::find("rule set", name, &presets())?];
            let kingdom = preset.kingdom.map(|cards| cards.split(',').map(str::to_owned).collect());
            Ok(CustomRules {
                name: Some(preset.name.into()),
                kingdom,
                ending: Some(preset.ending.into()),
                players: None,
            })
        }
    }
}

fn cards(names: &[String]) -> anyhow::Result<Vec<Card>> {
    Ok(names.iter().map(|name| name.parse()).collect::<Result<_, _>>()?)
}

fn ending(typed: &str) -> anyhow::Result<&'static str> {
    text::find(typed, ENDINGS.into_iter()).with_context(|| text::unknown("ending", typed, ENDINGS))
}
