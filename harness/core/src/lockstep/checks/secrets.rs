//! A seat cannot tell two games apart in which it has always known the same, and has made the same plays.

use super::plays;
use super::sitting::{Owner, Sitting};
use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard};
use crate::game::{Case, Game, Listing, Rules, Snapshot, Step};
use crate::json::Segment;
use crate::lockstep::{Claim, Fixed, Found, Lead, Lockstep, Next, Runner, Source, engine_after};

const COLUMNS: [&str; 2] = ["game", "twin"];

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
            let (mut shown, replayed) = (&ours.shown, &mut Vec::new());
            if shown.get(seat).is_some_and(|it| it.is_a_digest() && Some(it) != theirs.shown.get(seat)) {
                *replayed = engine_after(
                    self.game,
                    (&self.first.setup, &self.first.steps()[..at]),
                    Rules::shown_typed,
                )?;
                shown = replayed;
            }
            guard("engine", || compare_shown(self.game, seat, shown, &theirs.shown))??;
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

/// Some steps, and then a play that may or may not be legal.
struct Probing<'p, P>(&'p [Step<P>], &'p P);

impl<G: Game> Source<G> for Probing<'_, G::Play> {
    fn next(&mut self, lead: &Lead<'_, G>, so_far: &[Step<G::Play>]) -> Next<G> {
        let probe = (so_far.len() == self.0.len()).then(|| (self.1.clone(), Claim::Probe));
        Ok(Fixed(self.0).next(lead, so_far)?.or(probe))
    }
}

impl<G: Game> Runner<'_, G> {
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
            self.untried = Some("no side gives `knows`".into());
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

fn compare_shown<G: Game>(game: &G, seat: usize, ours: &[Snapshot], theirs: &[Snapshot]) -> Result<(), Stop> {
    if ours.get(seat) == theirs.get(seat) {
        return Ok(());
    }
    let [ours, theirs] = [ours, theirs].map(|shown| Snapshot::json_of(shown, seat));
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
