//! A side refuses just the illegal plays, and a refusal changes nothing.

use crate::failure::{Comparison, Failure, Kind, Stop, guard};
use crate::game::{Description, Game, Refusal, Rules};
use crate::lockstep::Side;
use crate::text;

impl<R> Side<R> {
    /// Makes a play, and returns the refusal if there is one. With `watch`, a refusal must leave the view alone.
    #[inline]
    pub(crate) fn try_play<G: Game>(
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
                let changes = Comparison::of_one_side(game).view_differences(&before, &after);
                if !changes.is_empty() {
                    let failure = changed_by_refusal(who, &game.describe(play));
                    return Err(failure.differences(["before", "after"], changes).into());
                }
            }
            Ok(Some(refusal))
        })?
    }
}

/// Holds a side's answer to what is known of the play, if anything is.
pub(crate) fn check<G: Game>(
    game: &G,
    who: &str,
    play: &G::Play,
    legal: Option<bool>,
    refusal: Option<&Refusal>,
) -> Result<(), Box<Failure>> {
    if legal == Some(refusal.is_some()) {
        Err(wrong_answer(who, &game.describe(play), refusal))
    } else {
        Ok(())
    }
}

#[cold]
fn wrong_answer(who: &str, play: &Description, refusal: Option<&Refusal>) -> Box<Failure> {
    let Some(refusal) = refusal else {
        return about_play(Kind::AcceptedIllegal, who, play, "accepts an illegal `{}`").into();
    };
    // What the model refuses is more likely a slip in a written case than a fault.
    let did =
        if who == "model" { "refuses a `{}` that is not marked as illegal" } else { "refuses a legal `{}`" };
    about_play(Kind::RefusedLegal, who, play, did).detail(format!("the {who} says: {}", refusal.why())).into()
}

/// Adds to a wrong answer of the model's what the engine made of the same play. One side's mistake and both
/// sides' are two faults.
#[cold]
pub(crate) fn quote_the_engine(failure: Failure, refusal: Option<&Refusal>) -> Failure {
    let advice = "a play that a complete list lacks must be refused; a side that trusts its caller says \
                  `refuses_illegal: false`";
    match (failure.kind, refusal) {
        (Kind::RefusedLegal, Some(refusal)) => {
            failure.site("both").noting(format_args!("the engine refuses it too: {}", refusal.why()))
        }
        (Kind::RefusedLegal, None) => failure.site("model").noting("the engine accepts it"),
        (Kind::AcceptedIllegal, None) => {
            failure.site("both").noting("the engine accepts it too").noting(advice)
        }
        (Kind::AcceptedIllegal, Some(_)) => {
            failure.site("model").noting("the engine refuses it").noting(advice)
        }
        _ => failure,
    }
}

/// Adds to an accepted illegal play the model's reason for refusing it.
#[cold]
pub(crate) fn quote_the_model<G: Game>(
    game: &G,
    failure: &mut Failure,
    refusal: &Refusal,
    play: &G::Play,
    legal: &[G::Play],
) {
    let (why, play) = (refusal.why(), game.describe(play));
    // A play at the wrong moment is one fault, however it is refused. At the right moment, the reason names
    // the rule that went unchecked.
    if legal
        .iter()
        .map(|other| game.describe(other))
        .any(|other| other.seat == play.seat && other.verb == play.verb)
    {
        failure.cause = format!("{}: {}", failure.cause, gist(&why, &play));
    }
    failure.detail = format!("the model says: {why}");
}

/// The start of a reason for refusing `play`, without the parts of the play.
fn gist(reason: &str, play: &Description) -> String {
    let is_own = |word: &str| {
        play.verb == word || play.arguments.iter().any(|own| own.split(' ').any(|own| own == word))
    };
    text::gist(reason, is_own)
}

pub(super) fn changed_by_refusal(who: &str, play: &Description) -> Failure {
    about_play(Kind::RefusalChangedState, who, play, "refuses `{}`, but its state changes")
}

/// A failure whose cause is what `who` made of this play's verb.
#[cold]
fn about_play(kind: Kind, who: &str, Description { verb, .. }: &Description, did: &str) -> Failure {
    Failure::new(kind, format!("the {who} {}", did.replace("{}", verb))).cause(format!("{who} {verb}"))
}
