//! A small game for the library's own tests, with one flaw for each check to find.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use arbitrary::Unstructured;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::case::{Case, Step};
use crate::failure::Kind;
use crate::game::{Broken, Game, Listing, Refusal, Rules, Start};
use crate::search::Check;

/// Most show at four coins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Flaw {
    None,
    Overcharges,
    HidesAPlay,
    Lends,
    ChargesForRefusing,
    BreaksAnInvariant,
    LosesASave,
    TellsNoEvent,
    HasOtherOdds,
    Drifts,
    UndoForgetsTheStreak,
    ShowsTheDeck,
    LoadsNonsense,
    Traps,
    PositionForgetsTheStreak,
}

/// `earn` gives a coin, or two if the last play did too. `spend` takes two, and `quit` ends the game.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Purse {
    pub(crate) coins: u32,
    is_on_a_streak: bool,
    /// Nobody may see it.
    pub(crate) deck: Vec<String>,
}

pub(crate) struct Specimen {
    flaw: Flaw,
    games: AtomicU32,
    pub(crate) whole_position: bool,
}

#[derive(Clone)]
pub(crate) struct Side {
    flaw: Flaw,
    purse: Purse,
    is_over: bool,
    past: Vec<Purse>,
}

impl Side {
    fn new(flaw: Flaw, purse: Purse) -> Self {
        Self { flaw, purse, is_over: false, past: Vec::new() }
    }

    fn shows(&self, flaw: Flaw) -> bool {
        self.flaw == flaw && self.purse.coins == 4
    }

    fn allows(&self, play: &str) -> bool {
        match play {
            _ if self.is_over => false,
            _ if self.shows(Flaw::Traps) => play == "wait",
            "earn" => self.purse.coins < 9,
            "spend" => self.purse.coins >= 2,
            other => other == "quit",
        }
    }
}

impl Rules<Specimen> for Side {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        let is_listed =
            |play: &&str| self.allows(play) && !(self.shows(Flaw::HidesAPlay) && *play == "spend");
        plays.extend(["earn", "spend", "quit", "wait"].into_iter().filter(is_listed).map(String::from));
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let is_a_loan = self.flaw == Flaw::Lends && play == "spend" && !self.is_over;
        if !self.allows(play) && !is_a_loan {
            self.purse.coins += u32::from(self.flaw == Flaw::ChargesForRefusing);
            return Err("not now".into());
        }
        self.past.push(self.purse.clone());
        match play.as_str() {
            "earn" => self.purse.coins += 1 + u32::from(self.purse.is_on_a_streak),
            "spend" => {
                self.purse.coins =
                    self.purse.coins.saturating_sub(2 + u32::from(self.shows(Flaw::Overcharges)))
            }
            other => self.is_over = other == "quit",
        }
        self.purse.is_on_a_streak = play == "earn";
        Ok(())
    }

    fn view(&self) -> Value {
        json!({"coins": self.purse.coins})
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.is_over)
    }

    fn invariants(&self) -> Result<(), Broken> {
        if self.shows(Flaw::BreaksAnInvariant) || self.purse.coins > 99 {
            Err(Broken::new("the purse holds"))
        } else {
            Ok(())
        }
    }

    fn round_trip(&self) -> Result<(), String> {
        if self.shows(Flaw::LosesASave) { Err("a coin is lost".into()) } else { Ok(()) }
    }

    fn position(&self) -> Option<Purse> {
        let is_on_a_streak = self.purse.is_on_a_streak && self.flaw != Flaw::PositionForgetsTheStreak;
        (!self.is_over).then(|| Purse { is_on_a_streak, ..self.purse.clone() })
    }

    fn undo(&mut self) -> bool {
        let Some(before) = self.past.pop() else { return false };
        let is_on_a_streak = before.is_on_a_streak && self.flaw != Flaw::UndoForgetsTheStreak;
        (self.purse, self.is_over) = (Purse { is_on_a_streak, ..before }, false);
        true
    }

    fn knows(&self) -> Vec<Value> {
        vec![json!([self.purse.coins, self.purse.is_on_a_streak])]
    }

    fn shown(&self) -> Vec<Value> {
        vec![json!({"top": self.purse.deck.first().filter(|_| self.flaw == Flaw::ShowsTheDeck)})]
    }

    fn to_act(&self) -> Option<usize> {
        Some(0)
    }

    fn odds(&self) -> Vec<(String, f64)> {
        let mut plays = Vec::new();
        self.plays(&mut plays);
        let odds = |play: String| (play.clone(), if play == "earn" { 0.5 } else { 0.25 });
        plays.into_iter().filter(|_| self.shows(Flaw::HasOtherOdds)).map(odds).collect()
    }

    fn view_from_events(&mut self) -> Result<Option<Value>, String> {
        Ok(Some(if self.shows(Flaw::TellsNoEvent) { json!({"coins": 3}) } else { self.view() }))
    }

    fn load_damaged(&self, u: &mut Unstructured<'_>) -> Option<Self> {
        let coins =
            u.int_in_range(0..=200).ok().filter(|coins| *coins < 10 || self.flaw == Flaw::LoadsNonsense)?;
        Some(Self::new(Flaw::None, Purse { coins, ..self.purse.clone() }))
    }
}

impl Game for Specimen {
    type Setup = Purse;
    type Play = String;
    type View = Value;
    type Model = Side;
    type Engine = Side;

    fn name(&self) -> &str {
        "purse"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Purse> {
        let mut deck = ["Ace", "King", "Queen"].map(String::from).to_vec();
        deck.rotate_left(u.int_in_range(0..=2)?);
        Ok(Purse { coins: u.int_in_range(0..=3)?, is_on_a_streak: false, deck })
    }

    fn model(&self, purse: &Purse) -> Option<Side> {
        (![Flaw::Traps, Flaw::Drifts].contains(&self.flaw)).then(|| Side::new(Flaw::None, purse.clone()))
    }

    fn engine(&self, purse: &Purse) -> Side {
        let drift = if self.flaw == Flaw::Drifts { self.games.fetch_add(1, Relaxed) % 2 } else { 0 };
        Side::new(self.flaw, Purse { coins: purse.coins + drift, ..purse.clone() })
    }

    fn check_setup(&self, purse: &Purse) -> Result<(), crate::Invalid> {
        if purse.coins > 10 { Err(crate::Invalid::new("coins", "no purse holds so many")) } else { Ok(()) }
    }

    fn must_end(&self) -> bool {
        true
    }

    fn whole_position(&self) -> bool {
        self.whole_position
    }
}

/// The same inputs in every run.
pub(crate) fn for_all<S: Strategy>(cases: u32, inputs: S, holds: impl Fn(S::Value)) {
    let config =
        Config { cases, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..Config::default() };
    let passes = |input| {
        holds(input);
        Ok(())
    };
    TestRunner::new(config).run(&inputs, passes).unwrap();
}

/// A case from so many coins. A play that starts with `!` must be refused.
pub(crate) fn case(coins: u32, plays: &[&str]) -> Case<Specimen> {
    let step =
        |play: &&str| Step { play: play.trim_start_matches('!').to_owned(), illegal: play.starts_with('!') };
    Case::new(Purse { coins, ..Purse::default() }, plays.iter().map(step).collect())
}

/// Legal cases that never quit.
pub(crate) fn legal_cases() -> impl Strategy<Value = Case<Specimen>> {
    (0..4u32, prop::collection::vec(prop::sample::select(&["earn", "spend"][..]), 0..40)).prop_map(
        |(coins, mut plays)| {
            let mut side = Side::new(Flaw::None, case(coins, &[]).setup);
            plays.retain(|play| side.play(&play.to_string()).is_ok());
            case(coins, &plays)
        },
    )
}

impl Flaw {
    pub(crate) fn game(self) -> Specimen {
        Specimen { flaw: self, games: AtomicU32::new(0), whole_position: true }
    }

    /// The kind of failure in a replay, and after how many steps it comes.
    pub(crate) fn fails(self, case: &Case<Specimen>) -> Option<(Kind, usize)> {
        let replay = case.replay(&self.game()).unwrap();
        replay.failure.map(|failure| (failure.kind, replay.steps))
    }

    /// From any seed, a search finds the flaw as this kind. The file of its case fails so too, and passes without the flaw.
    pub(crate) fn is_always_found_as(self, kind: Kind) {
        for_all(8, any::<u64>(), |seed| {
            let game = &self.game();
            let report = Check::new(game).seed(seed).cases(1_000).run().unwrap();
            let finding = report.findings.first().expect("the flaw is found");
            let text = finding.case.to_toml(game).unwrap();
            let saved = Case::parse(game, "saved", &text).unwrap();
            assert_eq!(
                (finding.failure.kind, self.fails(&saved).map(|(kind, _)| kind)),
                (kind, Some(kind)),
                "{text}"
            );
            // A trap has plays of its own, which the sound game refuses.
            assert_ne!(Self::None.fails(&saved).map(|(kind, _)| kind), Some(kind), "{text}");
        });
    }
}

#[test]
fn no_check_fails_the_sound_game() {
    for_all(8, any::<u64>(), |seed| {
        let report = Check::new(&Flaw::None.game()).seed(seed).cases(300).run().unwrap();
        assert!(report.findings.is_empty() && report.untested.is_empty(), "{report}");
        assert!(report.detours > 0 && report.twins > 0, "{report}");
    });
    for_all(64, legal_cases(), |case| assert_eq!(Flaw::None.fails(&case), None));
}
