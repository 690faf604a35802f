//! A game as a user's first adapter offers it: openings, a view and the legal plays, all as JSON and text.

use misplay::arbitrary::{self, Unstructured};
use misplay::{Game, Invalid, Listing, Refusal, Rules, Start};
use misplay_bench_games::{DEEP_SUBJECTS, SUBJECTS, Table};
use misplay_domination::{Domination, Fault};
use serde_json::Value;

use super::domination::{AND_MORE, any_kingdom, start_domination};

/// What a subject offers beside openings, a view and the legal plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aid {
    Nothing,
    Position,
    Invent,
}

type Started = Result<Box<dyn Table>, String>;

pub struct Subject {
    pub name: &'static str,
    /// Each with whether it is held out from tuning.
    pub faults: Vec<(&'static str, bool)>,
    /// Whether its faults were written to take a random loop some seconds.
    pub is_deep: bool,
    pub opening: fn(u32) -> Value,
    start: fn(&Value, Option<&str>) -> Started,
}

pub fn all() -> Vec<Subject> {
    // Later faults need a twin or a detour, which these subjects do not offer.
    let faults =
        Fault::EVERY.iter().take(25).enumerate().map(|(at, fault)| (fault.name(), at % 2 == 1)).collect();
    let domination = Subject {
        name: Domination::NAME,
        faults,
        is_deep: false,
        opening: any_kingdom,
        start: start_domination,
    };
    [domination].into_iter().chain(SUBJECTS.iter().map(|it| Subject::of(it, false))).collect()
}

/// Those of the race. Domination's lists and views are in no fixed order, so a plain loop cannot compare them.
pub fn raced() -> Vec<Subject> {
    let shallow = SUBJECTS.iter().map(|it| Subject::of(it, false));
    shallow.chain(DEEP_SUBJECTS.iter().map(|it| Subject::of(it, true))).collect()
}

impl Subject {
    fn of(game: &misplay_bench_games::Subject, is_deep: bool) -> Self {
        let faults = game.faults.iter().map(|fault| (fault.name, fault.held_out)).collect();
        Self { name: game.name, faults, is_deep, opening: game.opening, start: game.start }
    }
}

pub struct Unaided<'s> {
    pub subject: &'s Subject,
    pub faults: Vec<&'static str>,
    pub aid: Aid,
}

/// The sound game, and a copy for each fault. It shows the first copy that has parted from the sound one.
pub struct Side {
    tables: Vec<Box<dyn Table>>,
    aid: Aid,
}

impl<'s> Unaided<'s> {
    pub fn with_the_fault(subjects: &'s [Subject], name: &str, aid: Aid) -> Option<Self> {
        let mut faults = subjects.iter().flat_map(|it| it.faults.iter().map(move |(fault, _)| (it, *fault)));
        faults.find(|(_, fault)| *fault == name).map(|(subject, fault)| Self {
            subject,
            faults: vec![fault],
            aid,
        })
    }

    fn side(&self, setup: &Value, faults: impl Iterator<Item = Option<&'static str>>) -> Side {
        let start =
            |fault| (self.subject.start)(setup, fault).expect("setups are checked before a game starts");
        Side { tables: faults.map(start).collect(), aid: self.aid }
    }
}

impl Game for Unaided<'_> {
    type Setup = Value;
    type Play = String;
    type View = Value;
    type Model = Side;
    type Engine = Side;

    fn name(&self) -> &str {
        self.subject.name
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Value> {
        Ok((self.subject.opening)(u.arbitrary()?))
    }

    fn model(&self, setup: &Value) -> Option<Side> {
        Some(self.side(setup, [None].into_iter()))
    }

    fn engine(&self, setup: &Value) -> Side {
        let sound = (self.faults.len() != 1).then_some(None);
        self.side(setup, sound.into_iter().chain(self.faults.iter().copied().map(Some)))
    }

    fn check_setup(&self, setup: &Value) -> Result<(), Invalid> {
        (self.subject.start)(setup, None).map(drop).map_err(|why| Invalid::new("", why))
    }

    fn any_order(&self, key: &str) -> bool {
        self.name() == Domination::NAME
            && ["hand", "discard", "in_play", "aside", "reactions", "trash"].contains(&key)
    }

    fn strict(&self) -> bool {
        true
    }

    fn invent(&self) -> bool {
        self.aid == Aid::Invent
    }
}

fn odd_one_out<T: PartialEq>(mut answers: impl Iterator<Item = T>) -> T {
    let first = answers.next().expect("a side has a table");
    answers.find(|answer| *answer != first).unwrap_or(first)
}

impl Rules<Unaided<'_>> for Side {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        plays.extend(odd_one_out(self.tables.iter().map(|table| table.plays())));
        match plays.pop_if(|last| last == AND_MORE) {
            Some(_) => Listing::Sample,
            None => Listing::All,
        }
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let answers: Vec<_> = self.tables.iter_mut().map(|table| table.play(play)).collect();
        let other = answers.iter().find(|answer| answer.is_ok() != answers[0].is_ok());
        Ok(other.unwrap_or(&answers[0]).clone()?)
    }

    fn view(&self) -> Value {
        odd_one_out(self.tables.iter().map(|table| table.view()))
    }

    fn position(&self) -> Option<Value> {
        (self.aid != Aid::Nothing).then(|| self.tables[0].position())?
    }
}
