//! Where a case starts, what chooses its plays, and how long it may run.

mod guided;
mod invented;
mod lengths;
mod remembered;

use std::sync::Arc;

pub(crate) use self::guided::{STEPS_AFTER_A_RETURN, what_the_generator_does};
pub(crate) use self::lengths::Lengths;
use super::corpus::Entry;
use super::invent::Edit;
use super::knowledge::Knowledge;
use crate::case::Case;
use crate::checks::Provenance;
use crate::error::Error;
use crate::executor::Executor;
use crate::game::{DynGame, Play, Setup, Start};
use crate::policy::{Parts, Swarm, Weights, Word};
use crate::random::Dice;

/// Stopping a little short of an entry gives other answers to the same questions.
const SHORT_OF_AN_ENTRY: [usize; 8] = [0, 0, 0, 1, 1, 2, 3, 6];
const PLAYS_FROM_A_POSITION: [usize; 8] = [8, 8, 12, 12, 12, 20, 30, 80];
/// What a case costs beside its plays, so that dropped positions cannot take all the time.
const COST_OF_A_START: f64 = 3.0;
/// The share of the cases that are uniform, and as many are audits: in a run's first so many plays, and after those. They find what
/// they can early, and deep faults need swarms.
const PLAIN_CASES: (f64, f64) = (0.25, 0.08);
const EARLY_PLAYS: f64 = 10_000.0;
const SETUPS_TO_CHOOSE_FROM: usize = 24;
const TOO_SHORT_FOR_A_SWARM: usize = 12;
const EVEN_SWARM: f64 = 0.1;
const PLAYS_OF_A_FIRST_LOOK: usize = 12;
/// The share of the cases that have a theme: of those that are observed, and of rollouts.
const HAS_A_THEME: (f64, f64) = (0.5, 0.15);

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Beginning {
    Opening,
    /// A position that the game draws, or that the caller gave.
    Drawn,
    /// An entry, by replaying the way there.
    Replayed,
    /// An entry, by the position that the leader gave.
    Saved,
    Invented,
    /// A line of the memory.
    Remembered,
}

pub(crate) const BEGINNINGS: [Beginning; 6] = [
    Beginning::Opening,
    Beginning::Drawn,
    Beginning::Replayed,
    Beginning::Saved,
    Beginning::Invented,
    Beginning::Remembered,
];

/// How a case chooses its plays.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Manner {
    /// A verb first, by what is rare and by the likes of a swarm.
    Swarm,
    /// Each listed play is as likely. A rare verb then comes late in a game too, and not only at its first chance.
    Uniform,
    /// So as to hold the list of plays to the validator.
    Audit,
}

pub(crate) struct Plan {
    pub(crate) beginning: Beginning,
    /// The setup, and the plays that come first.
    pub(crate) case: Case,
    pub(crate) most_steps: usize,
    pub(crate) entry: Option<usize>,
    pub(crate) moment: Option<usize>,
    pub(crate) line: Option<usize>,
    /// Whether the setup is one.
    pub(crate) is_an_opening: bool,
    /// Plays to make in turn, each where it is legal.
    pub(crate) script: Vec<Play>,
    /// Plays that were legal before the edits.
    pub(crate) once_legal: Vec<Arc<Parts>>,
    pub(crate) edits: Vec<Edit>,
    /// How many positions the game declined on the way to this one.
    pub(crate) declined: u64,
    /// Names that the case keeps to from start to end.
    pub(crate) loved: Vec<Word>,
    /// Whether its setup was chosen for those, so that no other would do as well.
    pub(crate) names_the_theme: bool,
    pub(crate) provenance: Provenance,
    pub(crate) manner: Manner,
    /// If the game's own generator is to choose the plays: the bytes that it draws from.
    pub(crate) bytes: Option<Vec<u8>>,
}

impl Knowledge {
    /// `None` if the generator gives no setup.
    pub(crate) fn plan(
        &self,
        executor: &mut Executor<'_>,
        dice: &mut Dice,
        ordinal: u64,
    ) -> Result<Option<Plan>, Error> {
        let game = executor.game;
        if let remembered @ Some(_) = self.remembered(game, ordinal, dice) {
            return Ok(remembered);
        } else if self.is_guided {
            return self.guided(game, dice);
        }
        let odds = BEGINNINGS.map(|it| {
            let (cases, plays) = self.spent[it as usize];
            // Batches are all of one size.
            self.share(it)
                / if self.pace.rolls_out { 1.0 } else { COST_OF_A_START + (plays + 30.0) / (cases + 1.0) }
        });
        let beginning = BEGINNINGS[dice.weighted(odds.into_iter()).unwrap_or(0)];
        let mut plan = match beginning {
            Beginning::Opening | Beginning::Remembered => None,
            Beginning::Drawn => self.given(dice),
            Beginning::Replayed => self.replayed(dice),
            Beginning::Saved => self.saved(dice),
            Beginning::Invented => self.invented(executor, dice),
        };
        if plan.is_none() {
            let is_drawn = beginning == Beginning::Drawn || self.start == Some(Start::Position);
            let (beginning, start, most_steps) = match is_drawn && self.draws_positions {
                true => (Beginning::Drawn, Start::Position, dice.among(PLAYS_FROM_A_POSITION) * 3 / 2),
                false => (Beginning::Opening, Start::Opening, self.lengths.of_a_game(self.max_plays, dice)),
            };
            let has_a_theme = dice.chance(if self.pace.rolls_out { HAS_A_THEME.1 } else { HAS_A_THEME.0 });
            let theme = if has_a_theme { self.theme(game, dice) } else { Vec::new() };
            let loved = theme.iter().flat_map(|play| play.names.iter().copied()).collect();
            let names_a_word = theme.iter().any(|play| play.description.words().next().is_some());
            plan = setup_for(game, start, &theme, dice)?.map(|(setup, names_the_theme)| Plan {
                loved,
                names_the_theme,
                provenance: if names_a_word { Provenance::Chosen } else { Provenance::Drawn },
                ..Plan::new(beginning, Case::new(setup, Vec::new()), most_steps, None)
            });
        }
        let most = if self.pace.is_the_first_look() { PLAYS_OF_A_FIRST_LOOK } else { usize::MAX };
        Ok(plan.map(|plan| Plan {
            most_steps: plan.most_steps.min(self.max_plays).min(most),
            manner: if plan.script.is_empty() { self.manner(dice) } else { Manner::Swarm },
            ..plan
        }))
    }

    /// For a case whose plays are all chosen by one set of weights.
    pub(crate) fn weights(&self, plan: &Plan, swarm: &Swarm, dice: &mut Dice) -> Weights {
        if plan.manner == Manner::Uniform {
            return Weights::default();
        }
        let (usage, length) = (&self.usage, self.lengths.usual());
        // How much seldom played words are preferred, and how far verbs with many plays are held back.
        let (rarity, evenness) = (dice.among([0.5, 1.0, 1.5]), dice.among([0.5, 1.0]));
        let worth = |play: &Parts| {
            usage.rarity(play).powf(rarity) * usage.keeps_a_game_going(play, length)
                / usage.crowd(play).powf(evenness)
        };
        Weights::of(swarm, self.phrasebook.all(), &worth)
    }

    fn manner(&self, dice: &mut Dice) -> Manner {
        if self.pace.rolls_out {
            return if dice.chance(self.pace.uniform_share()) { Manner::Uniform } else { Manner::Swarm };
        }
        let is_early = self.spent.iter().map(|(_, plays)| plays).sum::<f64>() < EARLY_PLAYS;
        let share = if is_early { PLAIN_CASES.0 } else { PLAIN_CASES.1 };
        if dice.chance(2.0 * share) { dice.among([Manner::Uniform, Manner::Audit]) } else { Manner::Swarm }
    }

    /// Of the run's plays, relative to the other beginnings. A position forgets its history, so replays keep a share.
    fn share(&self, beginning: Beginning) -> f64 {
        let has_positions = self.has_positions && self.start != Some(Start::Opening);
        match beginning {
            Beginning::Opening if self.draws_positions && self.start == Some(Start::Position) => 0.0,
            Beginning::Opening => 1.0,
            Beginning::Drawn if !self.given.is_empty() => 6.0,
            Beginning::Drawn if self.draws_positions && self.start != Some(Start::Opening) => 6.0,
            // Rollouts that go back were measured to find less than fresh ones.
            Beginning::Replayed if self.pace.rolls_out => 0.1,
            _ if self.pace.rolls_out => 0.0,
            Beginning::Replayed if has_positions => 0.45,
            Beginning::Replayed => 0.6,
            Beginning::Saved if has_positions => 0.4,
            Beginning::Invented if has_positions && self.invents && self.may_invent => 2.2,
            _ => 0.0,
        }
    }

    /// A few plays whose names are to meet: some that led to an entry, and some others.
    fn theme(&self, game: DynGame<'_>, dice: &mut Dice) -> Vec<Arc<Parts>> {
        let mut theme = Vec::new();
        if dice.chance(0.75)
            && let Some((_, Entry { route, steps, .. })) =
                self.corpus.draw(false, |entry| entry.feature.is_an_event, dice)
        {
            let recent = route.steps[..*steps].iter().rev().take(dice.among([1, 2, 3, 4]));
            theme.extend(
                recent.map(|step| Arc::new(Parts::new(step.play.to_string(), game.describe(&step.play)))),
            );
            theme.retain(|play| play.description.words().next().is_some());
        }
        let more = if theme.is_empty() { 2 + dice.below(3) } else { dice.among([0, 1, 1, 2]) };
        theme.extend(self.phrasebook.that_name_something(more, &self.usage.played, dice));
        theme
    }

    fn given(&self, dice: &mut Dice) -> Option<Plan> {
        let case = Case::new(dice.any(&self.given)?.clone(), Vec::new());
        Some(Plan::new(Beginning::Drawn, case, dice.among(PLAYS_FROM_A_POSITION), None))
    }

    fn replayed(&self, dice: &mut Dice) -> Option<Plan> {
        let (number, Entry { route, steps, .. }) = self.corpus.draw(true, |_| true, dice)?;
        let steps = &route.steps[..steps.saturating_sub(dice.among(SHORT_OF_AN_ENTRY))];
        let case = Case { invented: route.is_invented, ..Case::new(route.setup.clone(), steps.to_vec()) };
        // A long way there is worth a long stay.
        let most_steps = steps.len() + dice.among(PLAYS_FROM_A_POSITION) + dice.below(steps.len());
        let plan = Plan::new(Beginning::Replayed, case, most_steps, Some(number));
        Some(Plan { is_an_opening: route.is_an_opening, ..plan })
    }

    fn saved(&self, dice: &mut Dice) -> Option<Plan> {
        let (number, Entry { route, steps, .. }) = self.corpus.draw(false, has_a_position, dice)?;
        let end = steps.saturating_sub(dice.among(SHORT_OF_AN_ENTRY));
        let (at, position) = route.position_by(end).or(route.position_by(*steps))?;
        let case = Case {
            invented: route.is_invented,
            ..Case::new(position.clone(), route.steps[*at..end.max(*at)].to_vec())
        };
        let most_steps = case.steps.len() + dice.among(PLAYS_FROM_A_POSITION);
        Some(Plan::new(Beginning::Saved, case, most_steps, Some(number)))
    }
}

impl Plan {
    pub(crate) fn swarm(&self, dice: &mut Dice) -> Swarm {
        match &self.loved[..] {
            [] if dice.chance(EVEN_SWARM) => Swarm::even(),
            [] if self.most_steps <= TOO_SHORT_FOR_A_SWARM && dice.chance(0.7) => Swarm::even(),
            [] => Swarm::draw(dice),
            loved => Swarm::loving(loved.to_vec(), dice),
        }
    }

    fn new(beginning: Beginning, case: Case, most_steps: usize, entry: Option<usize>) -> Self {
        Self {
            beginning,
            case,
            most_steps,
            entry,
            moment: None,
            line: None,
            is_an_opening: beginning == Beginning::Opening,
            script: Vec::new(),
            once_legal: Vec::new(),
            edits: Vec::new(),
            declined: 0,
            loved: Vec::new(),
            names_the_theme: false,
            provenance: Provenance::Revisited,
            manner: Manner::Swarm,
            bytes: None,
        }
    }
}

fn has_a_position(entry: &Entry) -> bool {
    entry.route.position_by(entry.steps).is_some()
}

/// Of several setups, the one that names most of the theme, and whether it names any.
fn setup_for(
    game: DynGame<'_>,
    start: Start,
    theme: &[Arc<Parts>],
    dice: &mut Dice,
) -> Result<Option<(Setup, bool)>, Error> {
    let mut words: Vec<_> = theme.iter().flat_map(|play| play.description.words()).collect();
    words.sort_unstable();
    words.dedup();
    let mut best = None;
    for drawn in 1..=if words.is_empty() { 1 } else { SETUPS_TO_CHOOSE_FROM } {
        let Some(setup) = game.roll_setup(dice, start)? else {
            break;
        };
        let text = setup.json().to_string();
        let named = words.iter().filter(|word| text.contains(**word)).count();
        best = best.filter(|(most, _)| *most >= named).or(Some((named, setup)));
        // Many games have setups that name nothing.
        if named == words.len() || drawn == 3 && matches!(best, Some((0, _))) {
            break;
        }
    }
    Ok(best.map(|(named, setup)| (setup, named > 0)))
}
