//! One game as its seats saw it: what each knew and was sent at every decision.

use crate::failure::{Stop, guard};
use crate::game::{Game, Listing, Rules, Snapshot, Step};
use crate::lockstep::{Allowance, Lead, Lockstep, Next, Runner, Side, Source};

/// For how many seats there is a `knows`, and a `shown`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Secrets {
    pub(crate) known: usize,
    pub(crate) shown: usize,
}

/// What the seats know and are sent at one decision.
pub(crate) struct Moment<G: Game> {
    pub(crate) knows: Vec<Snapshot>,
    pub(crate) shown: Vec<Snapshot>,
    /// The step that led here, whose it was, and the engine's reason if it refused it.
    pub(crate) step: Option<(Step<G::Play>, Owner)>,
    pub(crate) refusal: Option<String>,
    /// The engine's.
    pub(super) plays: Vec<G::Play>,
    pub(super) listing: Listing,
    /// Who makes all the plays here, unless each play says so itself.
    pub(super) turn: Option<Owner>,
    /// The leader's.
    pub(crate) offered: Vec<G::Play>,
    pub(super) can_be_probed: bool,
}

/// Who makes a play.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Owner {
    Seat(usize),
    Chance,
    /// It counts as every seat's.
    Unknown,
}

/// One game, as its seats saw it.
pub(crate) struct Sitting<G: Game> {
    pub(crate) setup: G::Setup,
    pub(crate) moments: Vec<Moment<G>>,
    /// Past it, only the last moment keeps more than digests of what is known and shown.
    allowance: Allowance,
}

/// What the rules let each seat know: by the model, or by the engine if the model does not say.
fn knows<G: Game>(pair: &Lockstep<G>) -> Result<Vec<Snapshot>, Stop> {
    let of_the_leader = pair.lead().ask(|leader| leader.knows_typed())?;
    match pair.engine.as_ref().filter(|_| of_the_leader.is_empty() && pair.model.is_some()) {
        Some(engine) => guard(engine.who, || engine.rules.knows_typed()),
        None => Ok(of_the_leader),
    }
}

impl Secrets {
    /// A panic counts as an answer, so that twins will report it.
    pub(crate) fn of<G: Game>(pair: &Lockstep<G>) -> Self {
        let shows =
            |engine: &Side<G::Engine>| guard(engine.who, || engine.rules.shown_typed().len()).unwrap_or(1);
        Self {
            known: knows(pair).map_or(1, |seats| seats.len()),
            shown: pair.engine.as_ref().map_or(0, shows),
        }
    }

    /// A built-in model's `knows` says nothing of a program that has not asked for the check.
    pub(crate) fn call_for_twins<G: Game>(self, game: &G) -> bool {
        self.known > 0 && (self.shown > 0 || !game.hosting().plans_ahead)
    }
}

impl Owner {
    pub(crate) fn may_be(self, seat: usize) -> bool {
        self == Self::Seat(seat) || self == Self::Unknown
    }
}

impl<G: Game> Moment<G> {
    pub(crate) fn owner(&self, game: &G, play: &G::Play) -> Owner {
        match self.turn.or_else(|| game.describe(play).seat.map(Owner::Seat)) {
            Some(Owner::Seat(seat)) if seat >= self.knows.len() => Owner::Unknown,
            owner => owner.unwrap_or(Owner::Unknown),
        }
    }

    pub(crate) fn plays_of(&self, game: &G, seat: usize) -> Vec<G::Play> {
        self.plays.iter().filter(|play| self.owner(game, play) == Owner::Seat(seat)).cloned().collect()
    }
}

impl<G: Game> Sitting<G> {
    pub(crate) fn new(setup: G::Setup) -> Self {
        Self { setup, moments: Vec::new(), allowance: Allowance::default() }
    }

    pub(crate) fn steps(&self) -> Vec<Step<G::Play>> {
        self.moments.iter().filter_map(|moment| Some(moment.step.as_ref()?.0.clone())).collect()
    }

    /// Notes where the pair stands after `play`, or as it starts.
    pub(crate) fn note(&mut self, game: &G, pair: &Lockstep<G>, play: Option<G::Play>) -> Result<(), Stop> {
        let (lead, mut plays) = (pair.lead(), Vec::new());
        let knows = knows(pair)?;
        let (to_act, is_chance) = lead.ask(|leader| (leader.to_act(), !leader.odds().is_empty()))?;
        let engine = &pair.engine.as_ref().expect("twins are played with the engine").rules;
        let (shown, listing, to_act) =
            guard("engine", || (engine.shown_typed(), engine.plays(&mut plays), to_act.or(engine.to_act())))?;
        // Plays that all start with the seat to act have seats, so one with another seat is that seat's.
        let says_whose = |seat| lead.plays.iter().all(|play| game.describe(play).seat == Some(seat));
        let turn = if is_chance {
            Some(Owner::Chance)
        } else {
            to_act.filter(|&seat| !says_whose(seat)).map(Owner::Seat)
        };
        let step = play.zip(self.moments.last()).map(|(play, before)| {
            let owner = before.owner(game, &play);
            (Step { play, illegal: pair.last_was_illegal }, owner)
        });
        let refusal = pair.refusal.as_ref().filter(|_| pair.last_was_illegal).map(|refusal| refusal.why());
        let (offered, can_be_probed) =
            (lead.plays.to_vec(), lead.can_be_probed() && engine.refuses_illegal());
        if let Some(Moment { knows, shown, .. }) = self.moments.last_mut()
            && !self.allowance.takes_bytes(|| knows.iter().chain(&*shown).map(|it| it.text().len()).sum())
        {
            knows.iter_mut().chain(shown).for_each(Snapshot::keep_only_its_digest);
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

/// Tells a run's `look` which play was just made.
struct Telling<'t, G: Game> {
    source: &'t mut dyn Source<G>,
    last: &'t std::cell::Cell<Option<G::Play>>,
}

impl<G: Game> Source<G> for Telling<'_, G> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let next = self.source.next(lead, so_far)?;
        self.last.set(next.as_ref().map(|(play, _)| play.clone()));
        Ok(next)
    }

    fn foreseen(&self) -> &[Step<G::Play>] {
        self.source.foreseen()
    }
}

type Noting<'n, G> = dyn FnMut(&Lockstep<G>, Option<<G as Game>::Play>) -> Result<(), Stop> + 'n;

impl<G: Game> Runner<'_, G> {
    /// Runs both sides, whichever leads, and has each moment noted with the play that led to it.
    pub(crate) fn run_noting(
        &mut self,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        note: &mut Noting<'_, G>,
    ) -> Result<(), Stop> {
        let last = &std::cell::Cell::new(None);
        self.drive(setup, &mut Telling { source, last }, crate::lockstep::Depth::Quick, &mut |pair, _| {
            note(pair, last.take())
        })
    }

    /// Plays a first game, and keeps what its seats saw as far as it got.
    pub(crate) fn sit(
        &mut self,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
    ) -> (Sitting<G>, Result<(), Stop>) {
        let (game, mut sitting) = (self.game, Sitting::new(setup.clone()));
        let outcome = self.run_noting(setup, source, &mut |pair, play| sitting.note(game, pair, play));
        (sitting, outcome)
    }
}
