//! The checks that concern one side alone, be it the model or the engine.

use crate::diff::{differences, to_json};
use crate::{Broken, Failure, Game, Kind, Refusal, Rules, Stop, guard, text};

/// A model or an engine, with the name that failures call it by.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Side<R> {
    pub(crate) rules: R,
    pub(crate) who: &'static str,
}

impl<R> Side<R> {
    /// Takes small steps up to the next decision, checking the invariants before and after each.
    pub(crate) fn settle<G: Game>(&mut self, limit: u64) -> Result<(), Stop>
    where
        R: Rules<G>,
    {
        let Self { rules, who } = self;
        guard(who, || {
            for _ in 0..=limit {
                rules.invariants().map_err(|invariant| broken(who, invariant))?;
                if !rules.step() {
                    return Ok(());
                }
            }
            let summary = format!("the {who} takes small steps without reaching a decision");
            Err(Failure::new(Kind::Endless, summary)
                .cause(*who)
                .detail(format!("stopped after {limit}"))
                .into())
        })?
    }

    /// Offers a play, and returns the refusal if there is one. With `watch`, a refusal must leave the view alone.
    pub(crate) fn offer<G: Game>(
        &mut self,
        game: &G,
        play: &G::Play,
        watch: bool,
    ) -> Result<Option<Refusal>, Stop>
    where
        R: Rules<G>,
    {
        let Self { rules, who } = self;
        guard(who, || {
            let before = watch.then(|| rules.view());
            let Err(refusal) = rules.play(play) else { return Ok(None) };
            if let Some((before, after)) = before.map(|before| (before, rules.view()))
                && before != after
            {
                let changes = differences(game, &to_json(&before), &to_json(&after));
                if !changes.is_empty() {
                    return Err(changed_by_refusal(who, play)
                        .differences(["before", "after"], changes)
                        .into());
                }
            }
            Ok(Some(refusal))
        })?
    }

    pub(crate) fn round_trip<G: Game>(&self) -> Result<(), Stop>
    where
        R: Rules<G>,
    {
        guard(self.who, || self.rules.round_trip())?.map_err(|lost| {
            let summary = format!("the {}'s state does not survive encoding", self.who);
            Failure::new(Kind::RoundTrip, summary).cause(self.who).detail(lost).into()
        })
    }
}

#[cold]
fn broken(who: &str, invariant: Broken) -> Stop {
    Failure::new(Kind::Invariant, format!("the {who} breaks an invariant: {}", invariant.name))
        .cause(invariant.name)
        .detail(invariant.detail)
        .into()
}

/// A failure whose cause is what `who` made of this play's verb.
#[cold]
fn about_play(kind: Kind, who: &str, play: &impl ToString, did: &str) -> Failure {
    let play = play.to_string();
    let verb = text::verb(&play);
    Failure::new(kind, format!("the {who} {}", did.replace("{}", verb))).cause(format!("{who} {verb}"))
}

pub(crate) fn changed_by_refusal(who: &str, play: &impl ToString) -> Failure {
    about_play(Kind::RefusalChangedState, who, play, "refuses `{}`, but its state changes")
}

pub(crate) fn accepted_illegal(who: &str, play: &impl ToString) -> Failure {
    about_play(Kind::AcceptedIllegal, who, play, "accepts an illegal `{}`")
}

pub(crate) fn refused_legal(who: &str, play: &impl ToString, refusal: &Refusal) -> Failure {
    // What the model refuses is more likely a slip in a written case than a fault.
    let did =
        if who == "model" { "refuses a `{}` that is not marked as illegal" } else { "refuses a legal `{}`" };
    about_play(Kind::RefusedLegal, who, play, did).detail(format!("the {who} says: {}", refusal.why()))
}
