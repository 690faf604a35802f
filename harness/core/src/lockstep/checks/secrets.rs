//! A seat cannot tell two games apart in which it has always known the same, and has made the same plays.

use super::plays;
use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard};
use crate::game::{Case, Game, Listing, Rules, Snapshot, Step};
use crate::json::Segment;
use crate::lockstep::{Claim, Fixed, Found, Lead, Lockstep, Next, Runner, Side, Source};

const COLUMNS: [&str; 2] = ["game", "twin"];

/// For how many seats the leader gives `knows`, and the engine `shown`.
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
    plays: Vec<G::Play>,
    listing: Listing,
    /// Who makes all the plays here, unless each play says so itself.
    turn: Option<Owner>,
    /// The leader's.
    pub(crate) offered: Vec<G::Play>,
    can_be_probed: bool,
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
}

/// Compares a second game with a first, as it is played.
pub(crate) struct Twins<'t, G: Game> {
    game: &'t G,
    first: &'t Sitting<G>,
    pub(crate) second: Sitting<G>,
    /// Those for which the games are twins so far.
    pub(crate) seats: Vec<usize>,
    /// Whether the games differ at all so far, and whether a seat has been compared since they do.
    have_parted: bool,
    pub(crate) were_compared: bool,
    /// A seat's play that only one game's sample listed, after so many steps.
    doubt: Option<(usize, G::Play)>,
}

impl Secrets {
    /// A panic counts as an answer, so that twins will report it.
    pub(crate) fn of<G: Game>(pair: &Lockstep<G>) -> Self {
        let shows =
            |engine: &Side<G::Engine>| guard(engine.who, || engine.rules.shown_typed().len()).unwrap_or(1);
        Self {
            known: pair.lead().ask(|leader| leader.knows_typed().len()).unwrap_or(1),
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
        Self { setup, moments: Vec::new() }
    }

    pub(crate) fn steps(&self) -> Vec<Step<G::Play>> {
        self.moments.iter().filter_map(|moment| Some(moment.step.as_ref()?.0.clone())).collect()
    }

    /// Notes where the pair stands after `play`, or as it starts.
    pub(crate) fn note(&mut self, game: &G, pair: &Lockstep<G>, play: Option<G::Play>) -> Result<(), Stop> {
        let (lead, mut plays) = (pair.lead(), Vec::new());
        let (knows, to_act, is_chance) =
            lead.ask(|leader| (leader.knows_typed(), leader.to_act(), !leader.odds().is_empty()))?;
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

impl<'t, G: Game> Twins<'t, G> {
    pub(crate) fn new(game: &'t G, first: &'t Sitting<G>, setup: G::Setup) -> Self {
        let seats = (0..first.moments.first().map_or(0, |start| start.knows.len())).collect();
        let have_parted = crate::json::to_value(&setup).ok() != crate::json::to_value(&first.setup).ok();
        Self {
            game,
            first,
            second: Sitting::new(setup),
            seats,
            have_parted,
            were_compared: false,
            doubt: None,
        }
    }

    /// Takes in the second game's next moment.
    pub(crate) fn note(&mut self, pair: &Lockstep<G>, play: Option<G::Play>) -> Result<(), Stop> {
        let at = self.second.moments.len();
        let Some(ours) = self.first.moments.get(at).filter(|_| !self.seats.is_empty()) else {
            self.seats.clear();
            return Ok(());
        };
        self.second.note(self.game, pair, play)?;
        let theirs = &self.second.moments[at];
        let mut asker = None;
        if let Some(((a, of_a), (b, of_b))) = ours.step.as_ref().zip(theirs.step.as_ref()) {
            if (&a.play, of_a) != (&b.play, of_b) {
                self.seats.retain(|&seat| !of_a.may_be(seat) && !of_b.may_be(seat));
                self.have_parted = true;
            }
            asker = self.seats.iter().copied().find(|&seat| *of_a == Owner::Seat(seat));
            match asker {
                _ if a.illegal == b.illegal => {}
                Some(seat) => {
                    let [ours, theirs] =
                        [a, b].map(|step| Vec::from_iter((!step.illegal).then(|| step.play.to_string())));
                    return Err(by_plays(
                        seat,
                        Difference::beside_the_views(plays::ONLY_ONE_LISTS, ours, theirs),
                    ));
                }
                None => self.seats.clear(),
            }
        }
        self.seats
            .retain(|&seat| ours.knows.get(seat).is_some_and(|known| theirs.knows.get(seat) == Some(known)));
        self.were_compared |= self.have_parted && !self.seats.is_empty();
        if let Some(seat) = asker.filter(|seat| self.seats.contains(seat) && ours.refusal != theirs.refusal) {
            let reasons =
                Difference::beside_the_views("reason", ours.refusal.clone(), theirs.refusal.clone());
            return Err(leak(format!("a refusal tells seat {seat} a secret"), vec![reasons]));
        }
        for &seat in &self.seats {
            guard("engine", || compare_shown(self.game, seat, ours, theirs))??;
            if (&ours.plays, ours.turn) == (&theirs.plays, theirs.turn) {
                continue;
            }
            let (own, its) = (ours.plays_of(self.game, seat), theirs.plays_of(self.game, seat));
            let Err(Stop::Failed(mut unequal)) =
                pair.lead().ask(|leader| plays::check(self.game, leader, &own, &its))?
            else {
                continue;
            };
            if (ours.listing, theirs.listing) == (Listing::All, Listing::All) {
                return Err(by_plays(seat, unequal.differences.remove(0)));
            } else if self.doubt.is_none() && ours.can_be_probed {
                self.doubt = plays::listed_by_one(&own, &its).map(|play| (at, play.clone()));
            }
        }
        Ok(())
    }

    /// Both games, up to the moment after so many steps.
    fn as_a_case(&self, steps: usize) -> Case<G> {
        let [ours, theirs] = [self.first, &self.second].map(|game| game.steps()[..steps].to_vec());
        Case {
            twin: Some(Box::new((self.second.setup.clone(), theirs))),
            ..Case::new(self.first.setup.clone(), ours)
        }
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

/// Some steps, and then a play that may or may not be legal.
struct Probing<'p, P>(&'p [Step<P>], &'p P);

impl<G: Game> Source<G> for Probing<'_, G::Play> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let probe = (so_far.len() == self.0.len()).then(|| (self.1.clone(), Claim::Probe));
        Ok(Fixed(self.0).next(lead, so_far)?.or(probe))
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

    /// The case's steps must have passed.
    pub(crate) fn check_twin(&mut self, case: &Case<G>) -> Found<G> {
        let Some((setup, steps)) = case.twin.as_deref() else { return Ok(None) };
        let (game, (first, outcome)) = (self.game, self.sit(&case.setup, &mut Fixed(&case.steps)));
        if let Some((mut found, failure)) = self.found(&case.setup, outcome)? {
            // Only a case with a twin asks for `knows` and `shown`.
            found.twin = Some(Box::new((found.setup.clone(), found.steps.clone())));
            return Ok(Some((found, failure.of_a_follow_up(game))));
        }
        let was_shown =
            case.signature.iter().flat_map(|it| &it.places).any(|place| place.starts_with("shown"));
        if first.moments.iter().all(|moment| moment.knows.is_empty()) {
            self.untried = Some("the leader gives no `knows`".into());
        } else if was_shown && first.moments.iter().all(|moment| moment.shown.is_empty()) {
            self.untried = Some("the engine gives no `shown`".into());
        }
        let mut twins = Twins::new(game, &first, setup.clone());
        let outcome = self.run_noting(setup, &mut Fixed(steps), &mut |pair, play| twins.note(pair, play));
        Ok(self.judge_twins(&twins, outcome)?.map(|(found, failure)| match failure.kind {
            Kind::Leak => (found, failure),
            _ => (
                case.clone(),
                Failure { summary: format!("in the twin, {}", failure.summary), ..failure }
                    .of_a_follow_up(game),
            ),
        }))
    }

    /// What came of the run of a second game. If that fails by itself, it is the case.
    pub(crate) fn judge_twins(&mut self, twins: &Twins<'_, G>, outcome: Result<(), Stop>) -> Found<G> {
        let (steps, leak) = match (outcome, &twins.doubt) {
            (Err(Stop::Failed(leak)), _) if leak.kind == Kind::Leak => {
                (twins.second.moments.len() - 1, *leak)
            }
            (Ok(()), Some((steps, play))) => match self.probe_both(&twins.as_a_case(*steps), play) {
                Err(Stop::Failed(leak)) if leak.kind == Kind::Leak => (*steps, *leak),
                _ => return Ok(None),
            },
            (outcome, _) => return self.found(&twins.second.setup, outcome),
        };
        Ok(Some((twins.as_a_case(steps), leak.of_a_follow_up(self.game))))
    }

    /// Samples may differ, but a seat's play must be legal in both games or in neither.
    fn probe_both(&mut self, case: &Case<G>, play: &G::Play) -> Result<(), Stop> {
        let Some((setup, steps)) = case.twin.as_deref() else { return Ok(()) };
        let (first, outcome) = self.sit(&case.setup, &mut Probing(&case.steps, play));
        outcome?;
        let mut twins = Twins::new(self.game, &first, setup.clone());
        self.run_noting(setup, &mut Probing(steps, play), &mut |pair, play| twins.note(pair, play))
    }
}

fn compare_shown<G: Game>(game: &G, seat: usize, ours: &Moment<G>, theirs: &Moment<G>) -> Result<(), Stop> {
    if ours.shown.get(seat) == theirs.shown.get(seat) {
        return Ok(());
    }
    let [ours, theirs] = [ours, theirs].map(|moment| Snapshot::json_of(&moment.shown, seat));
    let found = Comparison::of_one_side(game).differences(&ours, &theirs);
    let Some(first) = found.first() else { return Ok(()) };
    let place = if first.path.is_empty() { String::new() } else { format!(" at {}", first.path) };
    let in_full = |it: Difference| {
        let segments = [vec![Segment::Key("shown".into()), Segment::Index(seat)], it.segments].concat();
        Difference { lacking: it.lacking, ..Difference::at(segments, it.expected, it.actual) }
    };
    Err(leak(format!("seat {seat} is shown a secret{place}"), found.into_iter().map(in_full).collect()))
}

fn by_plays(seat: usize, difference: Difference) -> Stop {
    leak(format!("the legal plays tell seat {seat} a secret"), vec![difference])
}

#[cold]
fn leak(summary: String, differences: Vec<Difference>) -> Stop {
    Failure::new(Kind::Leak, summary)
        .differences(COLUMNS, differences)
        .detail("that seat knows the same in both games; if the rules let it know this, add it to `knows`")
        .into()
}
