//! One game as its seats saw it: what each knew and was sent at every decision.

use serde_json::Value;

use crate::case::Step;
use crate::executor::{Executor, Options, Pair, Source, Trace};
use crate::failure::{Comparison, Stop};
use crate::game::{Allowance, DynGame, Listing, Play, Refusal, Setup, Snapshot};

/// What the seats know and are sent at one decision.
pub(super) struct Moment {
    pub(super) knows: Vec<Snapshot>,
    pub(super) shown: Vec<Snapshot>,
    /// The step that led here, whose it was, and the engine's reason if it refused it.
    pub(super) step: Option<(Step, Owner)>,
    pub(super) refusal: Option<String>,
    /// The engine's.
    pub(super) plays: Vec<Play>,
    pub(super) listing: Listing,
    /// Who makes all the plays here, unless each play says so itself.
    pub(super) turn: Option<Owner>,
    /// The leader's.
    pub(super) offered: Vec<Play>,
    pub(super) can_be_probed: bool,
}

/// Who makes a play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Owner {
    Seat(usize),
    Chance,
    /// It counts as every seat's.
    Unknown,
}

/// One game, as its seats saw it.
pub(super) struct SeatLog {
    pub(super) setup: Setup,
    pub(super) moments: Vec<Moment>,
    /// Past it, only the last moment keeps more than digests of what is known and shown.
    allowance: Allowance,
}

/// What the rules let each seat know: by the model, or by the engine if the model does not say.
pub(super) fn knows(pair: &Pair<'_>) -> Result<Vec<Snapshot>, Stop> {
    let of_the_leader = pair.ask(|leader| leader.knows())?;
    match pair.engine.as_ref().filter(|_| of_the_leader.is_empty() && pair.model.is_some()) {
        Some(engine) => engine.ask(|engine| engine.knows()),
        None => Ok(of_the_leader),
    }
}

/// That of one `seat`, or null if there is none.
pub(super) fn of_a_seat(seats: &[Snapshot], seat: usize) -> Value {
    seats.get(seat).map(|it| it.json().into_owned()).unwrap_or_default()
}

impl Owner {
    pub(super) fn may_be(self, seat: usize) -> bool {
        self == Self::Seat(seat) || self == Self::Unknown
    }
}

impl Moment {
    pub(super) fn owner(&self, game: DynGame<'_>, play: &Play) -> Owner {
        match self.turn.or_else(|| game.describe(play).seat.map(Owner::Seat)) {
            Some(Owner::Seat(seat)) if seat >= self.knows.len() => Owner::Unknown,
            owner => owner.unwrap_or(Owner::Unknown),
        }
    }

    pub(super) fn plays_of(&self, game: DynGame<'_>, seat: usize) -> Vec<Play> {
        self.plays.iter().filter(|play| self.owner(game, play) == Owner::Seat(seat)).cloned().collect()
    }
}

impl SeatLog {
    pub(super) fn new(setup: Setup) -> Self {
        Self { setup, moments: Vec::new(), allowance: Allowance::default() }
    }

    pub(super) fn steps(&self) -> Vec<Step> {
        self.moments.iter().filter_map(|moment| Some(moment.step.as_ref()?.0.clone())).collect()
    }

    /// Plays a game, and keeps what its seats saw as far as it got.
    pub(super) fn of(executor: &mut Executor<'_>, setup: &Setup, source: &mut dyn Source) -> (Self, Trace) {
        let (game, mut log) = (executor.game, Self::new(setup.clone()));
        let trace = executor
            .execute(setup, source, Options::default(), &mut |pair, steps| log.note(game, pair, steps));
        (log, trace)
    }

    /// Notes where the pair stands after these steps.
    pub(super) fn note(&mut self, game: DynGame<'_>, pair: &Pair<'_>, steps: &[Step]) -> Result<(), Stop> {
        let (knows, offered) = (knows(pair)?, pair.plays().to_vec());
        let (to_act, is_chance) = pair.ask(|leader| (leader.to_act(), !leader.odds().is_empty()))?;
        let engine = pair.engine.as_ref().expect("twins are played with the engine");
        let (shown, (plays, listing), to_act) =
            engine.ask(|it| (it.shown(), it.plays(), to_act.or(it.to_act())))?;
        // Plays that all start with the seat to act have seats, so one with another seat is that seat's.
        let says_whose = |seat| offered.iter().all(|play| game.describe(play).seat == Some(seat));
        let turn = if is_chance {
            Some(Owner::Chance)
        } else {
            to_act.filter(|&seat| !says_whose(seat)).map(Owner::Seat)
        };
        let step = steps
            .last()
            .zip(self.moments.last())
            .map(|(step, before)| (step.clone(), before.owner(game, &step.play)));
        let refusal = engine.refusal.as_ref().map(Refusal::why);
        let (plays, can_be_probed) = (plays.to_vec(), pair.can_be_probed() && engine.rules.refuses_illegal());
        if let Some(Moment { knows, shown, .. }) = self.moments.last_mut()
            && !self.allowance.takes(|| knows.iter().chain(&*shown).map(|it| it.text().len()).sum())
        {
            knows.iter_mut().chain(shown).for_each(|it| it.keep_only_its_digest(Comparison::EXACT));
        }
        self.moments.push(Moment {
            knows,
            shown,
            step,
            refusal,
            plays,
            listing,
            turn,
            offered,
            can_be_probed,
        });
        Ok(())
    }
}
