//! What a search found.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use crate::case::{Case, Finding};
use crate::error::Error;
use crate::failure::Failure;
use crate::game::Testable;
use crate::protocol::Outside;
use crate::text::counted;

/// The result of a [`Check`](crate::Check).
#[non_exhaustive]
pub struct Report<G: Testable = Outside> {
    /// The seed that repeats this run.
    pub seed: u64,
    /// Cases run, skipped ones included.
    pub cases: u64,
    /// Cases that a side did not support.
    pub skipped: u64,
    /// Plays tried, refused ones included.
    pub plays: u64,
    /// Nearly legal plays that both sides refused.
    pub refused: u64,
    /// Cases that played their game until its leader said that it [is over](crate::Rules::is_over).
    pub ended: u64,
    /// The most legal plays in one case.
    pub longest: u64,
    /// Cases from an [invented](crate::Game::invent) position that both sides took.
    pub invented: u64,
    /// Invented positions that a side declined, or that were nonsense as they started.
    pub dropped: u64,
    /// Cases that played a line of the [memory](crate::Check::memory) again.
    pub remembered: u64,
    /// Undos, reloads and copies that the engine took.
    pub detours: u64,
    /// Pairs of games that were compared because some seat could not tell them apart.
    pub twins: u64,
    /// Games that were compared with another under a [symmetry](crate::Symmetry).
    pub mirrored: u64,
    /// Draws that were tested for fairness.
    pub draws: u64,
    /// The verbs, and verbs with a name, that were offered and never played.
    pub unplayed: Vec<String>,
    /// The paths of the view that no play of an observed case changed, with `*` for every entry of a list or table.
    pub never_changed: Vec<String>,
    /// How many plays had been made when real play last showed something new. `None` for a game that guides the
    /// search itself, whose `unplayed` and `never_changed` are not counted either.
    pub last_novelty: Option<u64>,
    /// The names of the checks that it made, of those that not every run does: `model`, `rules`, `undo` and so on.
    pub checked: Vec<&'static str>,
    /// Each reason why the run proves less than it seems to.
    pub warnings: Vec<String>,
    /// Each check that the game asked for and that could not run, with the reason. Such a run is no pass.
    pub untested: Vec<String>,
    /// What the run noticed that is no failure, and which option would test more.
    pub notes: Vec<String>,
    /// How long it took, shrinking included.
    pub elapsed: Duration,
    /// Whether a [`Monitor`](crate::Monitor) stopped it.
    pub interrupted: bool,
    /// The game's goals in its own order, then any others that were marked, by name.
    pub goals: Vec<Goal>,
    /// The stated [rules](crate::Rule), each with the number of plays that it applied to. They are among the `goals` too.
    pub rules: Vec<Goal>,
    /// By verb, how much a [simplified model](crate::SimplifiedModel) compared.
    pub modelled: BTreeMap<String, Modelled>,
    /// Each new fault, in the order found.
    pub findings: Vec<Finding<G>>,
    /// Each known case that still fails, with how often the search met its fault.
    pub known: Vec<Finding<G>>,
    /// Each fault that two releases have alike, with its shortest case. That is not shrunk.
    #[doc(hidden)]
    pub shared: Vec<Finding<G>>,
    /// Each known case that no longer fails.
    pub fixed: Vec<Case<G>>,
    /// Why a finding has no file, though a folder was given.
    pub save_error: Option<Error>,
}

/// A named goal, and how often a run met it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Goal {
    /// Its name.
    pub name: String,
    /// How many plays met it.
    pub count: u64,
}

/// How many plays of one verb were accepted, and how many of those a simplified model had an opinion on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Modelled {
    /// All of them.
    pub plays: u64,
    /// Those after which the model was compared with the engine.
    pub compared: u64,
}

impl Report {
    pub(super) fn new(seed: u64) -> Self {
        Self {
            seed,
            cases: 0,
            skipped: 0,
            plays: 0,
            refused: 0,
            ended: 0,
            longest: 0,
            invented: 0,
            dropped: 0,
            remembered: 0,
            detours: 0,
            twins: 0,
            mirrored: 0,
            draws: 0,
            notes: Vec::new(),
            unplayed: Vec::new(),
            never_changed: Vec::new(),
            last_novelty: None,
            checked: Vec::new(),
            warnings: Vec::new(),
            untested: Vec::new(),
            elapsed: Duration::ZERO,
            interrupted: false,
            goals: Vec::new(),
            rules: Vec::new(),
            modelled: BTreeMap::new(),
            findings: Vec::new(),
            known: Vec::new(),
            shared: Vec::new(),
            fixed: Vec::new(),
            save_error: None,
        }
    }

    /// Says that a check fell short. Unless it `could_run`, the run is then no pass.
    pub(crate) fn tell(&mut self, could_run: bool, why: String) {
        if could_run { self.warnings.push(why) } else { self.untested.push(why) }
    }

    pub(super) fn share(&mut self, case: Case, failure: Failure) {
        let new = Finding { found_after_plays: self.plays, ..Finding::new(case, failure) };
        match self.shared.iter_mut().find(|it| it.failure.has_the_cause_of(&new.failure)) {
            Some(old) if old.case.steps.len() <= new.case.steps.len() => old.count += 1,
            Some(old) => {
                *old = Finding { count: old.count + 1, found_after_plays: old.found_after_plays, ..new }
            }
            None => self.shared.push(new),
        }
    }

    pub(crate) fn retyped<G: Testable>(self) -> Report<G> {
        let [findings, known, shared] =
            [self.findings, self.known, self.shared].map(|all| all.iter().map(Finding::retyped).collect());
        macro_rules! with {
        ($($field:ident),+) => { Report { findings, known, shared, fixed: self.fixed.iter().map(Case::retyped).collect(), $($field: self.$field),+ } };
    }
        with!(
            seed,
            cases,
            skipped,
            plays,
            refused,
            ended,
            longest,
            invented,
            dropped,
            remembered,
            detours,
            twins,
            mirrored,
            draws,
            unplayed,
            never_changed,
            last_novelty,
            checked,
            warnings,
            untested,
            notes,
            elapsed,
            interrupted,
            goals,
            rules,
            modelled,
            save_error
        )
    }
}

impl<G: Testable> Report<G> {
    /// The goals that no case met.
    pub fn unreached(&self) -> Vec<&str> {
        self.goals.iter().filter(|goal| goal.count == 0).map(|goal| goal.name.as_str()).collect()
    }
}

/// The counts on one line, and then a line for each warning.
impl<G: Testable> fmt::Display for Report<G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { seed, skipped, refused, ended, .. } = self;
        let [faults, cases, plays, longest] = [
            (self.findings.len() as u64, "fault"),
            (self.cases, "case"),
            (self.plays, "play"),
            (self.longest, "play"),
        ]
        .map(|(number, noun)| counted(number, noun));
        write!(f, "{faults} and {} known in {cases} ({skipped} skipped) ", self.known.len())?;
        write!(f, "and {plays} ({refused} refused); {ended} ended, the longest had {longest}; seed {seed}")?;
        let more = [
            (self.detours, "detour"),
            (self.twins, "twin"),
            (self.mirrored, "mirrored game"),
            (self.draws, "draw"),
        ];
        more.iter()
            .filter(|it| it.0 > 0)
            .try_for_each(|(count, noun)| write!(f, "; {}", counted(*count, noun)))?;
        f.write_str(if self.interrupted { "; interrupted" } else { "" })?;
        if !self.modelled.is_empty() {
            let (compared, plays) =
                self.modelled.values().fold((0, 0), |(a, b), it| (a + it.compared, b + it.plays));
            write!(f, "; the model compared {compared} of {}", counted(plays, "accepted play"))?;
        }
        if !self.never_changed.is_empty() && self.findings.is_empty() {
            write!(f, "\nnever changed: {}", self.never_changed.join(", "))?;
        }
        self.warnings.iter().try_for_each(|warning| write!(f, "\nwarning: {warning}"))?;
        self.notes.iter().try_for_each(|note| write!(f, "\nnote: {note}"))?;
        self.untested.iter().try_for_each(|why| write!(f, "\nuntested: {why}"))
    }
}
