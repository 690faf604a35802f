//! Compares a second game with a first.

use super::seat_log::{Owner, SeatLog, of_a_seat};
use crate::case::{Case, Step};
use crate::checks::observation::shown_after;
use crate::checks::{Found, plays};
use crate::executor::{Claim, Executor, Fixed, Next, Options, Pair, Source, Trace};
use crate::failure::{Difference, Failure, Kind, Stop};
use crate::game::{DynGame, Listing, Play, Setup, Snapshot, Who};
use crate::json::Segment;

const COLUMNS: [&str; 2] = ["game", "twin"];

/// Compares a second game with a first, as it is played.
pub(super) struct Twins<'t> {
    game: DynGame<'t>,
    first: &'t SeatLog,
    pub(crate) second: SeatLog,
    /// Those for which the games are twins so far.
    pub(crate) seats: Vec<usize>,
    /// Whether the games differ at all so far, and whether a seat has been compared since they do.
    have_parted: bool,
    pub(crate) were_compared: bool,
    /// A seat's play that only one game's sample listed, after so many steps.
    doubt: Option<(usize, Play)>,
}

impl<'t> Twins<'t> {
    pub(crate) fn new(game: DynGame<'t>, first: &'t SeatLog, setup: Setup) -> Self {
        let seats = (0..first.moments.first().map_or(0, |start| start.knows.len())).collect();
        let have_parted = setup.json() != first.setup.json();
        Self {
            game,
            first,
            second: SeatLog::new(setup),
            seats,
            have_parted,
            were_compared: false,
            doubt: None,
        }
    }

    /// Takes in the second game's next moment.
    pub(crate) fn note(&mut self, pair: &Pair<'_>, steps: &[Step]) -> Result<(), Stop> {
        let at = self.second.moments.len();
        let Some(ours) = self.first.moments.get(at).filter(|_| !self.seats.is_empty()) else {
            self.seats.clear();
            return Ok(());
        };
        self.second.note(self.game, pair, steps)?;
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
            return Err(leak(seat, format!("a refusal tells seat {seat} a secret"), vec![reasons]));
        }
        for &seat in &self.seats {
            let is_lost =
                ours.shown.get(seat).is_some_and(|it| it.is_a_digest() && Some(it) != theirs.shown.get(seat));
            let replayed = is_lost
                .then(|| {
                    shown_after(self.game, Who::Engine, &self.first.setup, &self.first.steps()[..at], |it| {
                        it.shown()
                    })
                })
                .flatten();
            Who::Engine.guard(|| {
                compare_shown(self.game, seat, replayed.as_ref().unwrap_or(&ours.shown), &theirs.shown)
            })??;
            if (&ours.plays, ours.turn) == (&theirs.plays, theirs.turn) {
                continue;
            }
            let (own, its) = (ours.plays_of(self.game, seat), theirs.plays_of(self.game, seat));
            let lists = [(&own[..], Listing::All), (&its[..], Listing::All)];
            let Some((_, difference)) = pair.ask(|_| plays::differ(self.game, Some(pair.leader()), lists))?
            else {
                continue;
            };
            if (ours.listing, theirs.listing) == (Listing::All, Listing::All) {
                return Err(by_plays(seat, difference));
            } else if self.doubt.is_none() && ours.can_be_probed {
                self.doubt = plays::listed_by_one(&own, &its).map(|play| (at, play.clone()));
            }
        }
        Ok(())
    }

    /// Both games, up to the moment after so many steps.
    fn as_a_case(&self, steps: usize) -> Case {
        let [ours, theirs] = [self.first, &self.second].map(|game| game.steps()[..steps].to_vec());
        Case {
            twin: Some(Box::new((self.second.setup.clone(), theirs))),
            ..Case::new(self.first.setup.clone(), ours)
        }
    }
}

/// Some steps, and then a play that may or may not be legal.
struct Asking<'p>(&'p [Step], &'p Play);

impl Source for Asking<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let probe = (so_far.len() == self.0.len()).then(|| (self.1.clone(), Claim::Probe));
        Ok(Fixed(self.0).next(lead, so_far)?.or(probe))
    }
}

/// The case's steps must have passed.
pub(super) fn verify(executor: &mut Executor<'_>, case: &Case, untried: &mut Option<String>) -> Found {
    let Some((setup, steps)) = case.twin.as_deref() else { return Ok(None) };
    let (game, (first, trace)) = (executor.game, SeatLog::of(executor, &case.setup, &mut Fixed(&case.steps)));
    if let Some((found, failure)) = trace.found()? {
        return Ok(Some((found.beside_itself(), failure.of_a_follow_up(game))));
    }
    let was_shown = case.signature.iter().flat_map(|it| &it.places).any(|place| place.starts_with("shown"));
    if first.moments.iter().all(|moment| moment.knows.is_empty()) {
        *untried = Some("no side gives `knows`".into());
    } else if was_shown && first.moments.iter().all(|moment| moment.shown.is_empty()) {
        *untried = Some("the engine gives no `shown`".into());
    }
    let (twins, trace) = Twins::play(executor, &first, setup, &mut Fixed(steps));
    Ok(twins.judge(executor, &trace)?.map(|(found, failure)| match failure.kind {
        Kind::Leak => (found, failure),
        _ => (
            case.clone(),
            Failure { summary: format!("in the twin, {}", failure.summary), ..failure }.of_a_follow_up(game),
        ),
    }))
}

impl<'t> Twins<'t> {
    fn play<'g: 't>(
        executor: &mut Executor<'g>,
        first: &'t SeatLog,
        setup: &Setup,
        source: &mut dyn Source,
    ) -> (Self, Trace) {
        let mut twins = Self::new(executor.game, first, setup.clone());
        let trace =
            executor.execute(setup, source, Options::default(), &mut |pair, steps| twins.note(pair, steps));
        (twins, trace)
    }

    /// What came of the run of the second game. If that fails by itself, it is the case.
    pub(super) fn judge(&self, executor: &mut Executor<'_>, trace: &Trace) -> Found {
        let leak_in = |trace: &Trace| trace.failure().filter(|failure| failure.kind == Kind::Leak).cloned();
        let leak = match &self.doubt {
            Some((steps, play)) if trace.outcome.is_ok() => {
                // Samples may differ, but a seat's play must be legal in both games or in neither.
                let (first, asked) = SeatLog::of(
                    executor,
                    &self.first.setup,
                    &mut Asking(&self.first.steps()[..*steps], play),
                );
                let source = &mut Asking(&trace.steps[..*steps], play);
                let again =
                    asked.outcome.is_ok().then(|| Twins::play(executor, &first, &trace.setup, source).1);
                again.as_ref().and_then(leak_in).map(|leak| (*steps, leak))
            }
            _ => leak_in(trace).map(|leak| (self.second.moments.len() - 1, leak)),
        };
        leak.map_or_else(
            || trace.found(),
            |(steps, leak)| Ok(Some((self.as_a_case(steps), leak.of_a_follow_up(self.game)))),
        )
    }
}

impl Case {
    /// Only a case with a twin asks for `knows` and `shown`, so one that fails in those needs a twin.
    pub(crate) fn beside_itself(self) -> Self {
        Self { twin: Some(Box::new((self.setup.clone(), self.steps.clone()))), ..self }
    }
}

fn compare_shown(game: DynGame<'_>, seat: usize, ours: &[Snapshot], theirs: &[Snapshot]) -> Result<(), Stop> {
    if ours.get(seat) == theirs.get(seat) {
        return Ok(());
    }
    let [ours, theirs] = [ours, theirs].map(|shown| of_a_seat(shown, seat));
    let found = game.within_a_side().differences(&ours, &theirs);
    let Some(first) = found.first() else { return Ok(()) };
    let summary = format!("seat {seat} is shown a secret{}", first.whereabouts());
    let in_full = |it: Difference| {
        let segments = [vec![Segment::Key("shown".into()), Segment::Index(seat)], it.segments].concat();
        Difference { lacking: it.lacking, ..Difference::at(segments, it.expected, it.actual) }
    };
    Err(leak(seat, summary, found.into_iter().map(in_full).collect()))
}

fn by_plays(seat: usize, difference: Difference) -> Stop {
    leak(seat, format!("the legal plays tell seat {seat} a secret"), vec![difference])
}

#[cold]
fn leak(seat: usize, summary: String, differences: Vec<Difference>) -> Stop {
    Failure { seat: Some(seat), ..Failure::new(Kind::Leak, summary) }
        .differences(COLUMNS, differences)
        .detail("that seat knows the same in both games; if the rules let it know this, add it to `knows`")
        .into()
}
