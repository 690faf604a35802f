//! A side refuses just the illegal plays, and a refusal changes nothing.

use crate::executor::Side;
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{Description, DynGame, Play, PlayList, Refusal, Who};
use crate::text;

kinds! {
    /// An illegal play was accepted.
    AcceptedIllegal = "accepted-illegal";
    /// A legal play was refused.
    RefusedLegal = "refused-legal";
    /// A play was refused, and yet something changed.
    RefusalChangedState = "refusal-changed-state";
}

impl Side<'_> {
    /// Offers a play, and notes any refusal. With `watch`, a refusal must leave the view alone.
    #[inline]
    pub(crate) fn try_play(&mut self, game: DynGame<'_>, play: &Play, watch: bool) -> Result<(), Stop> {
        let Self { who, rules, refusal, .. } = self;
        let changes = who.guard(|| {
            let before = watch.then(|| rules.view());
            *refusal = rules.play(play).err();
            before
                .filter(|_| refusal.is_some())
                .map(|before| before.differences(&rules.view(), game.within_a_side()))
        })?;
        let Some(changes) = changes.filter(|changes| !changes.is_empty()) else { return Ok(()) };
        Err(changed_by_refusal(*who, &game.describe(play)).differences(["before", "after"], changes).into())
    }

    /// Holds its answer to what is known of the play, if anything is.
    #[inline]
    pub(crate) fn check_answer(
        &self,
        game: DynGame<'_>,
        play: &Play,
        legal: Option<bool>,
    ) -> Result<(), Stop> {
        if legal == Some(self.refusal.is_some()) {
            Err(wrong_answer(self.who, &game.describe(play), self.refusal.as_ref()))
        } else {
            Ok(())
        }
    }
}

#[cold]
fn wrong_answer(who: Who, play: &Description, refusal: Option<&Refusal>) -> Stop {
    let Some(refusal) = refusal else {
        return about_play(Kind::AcceptedIllegal, who, play, "accepts an illegal `{}`").into();
    };
    // What the model refuses is more likely a slip in a written case than a fault.
    let did = if who == Who::Model {
        "refuses a `{}` that is not marked as illegal"
    } else {
        "refuses a legal `{}`"
    };
    about_play(Kind::RefusedLegal, who, play, did).detail(format!("the {who} says: {}", refusal.why())).into()
}

/// For a play that the engine has accepted, and that a simplified model refuses.
#[cold]
pub(super) fn refused_by_a_follower(play: &Description, why: &str) -> Stop {
    wrong_answer(Who::Engine, play, None).map(|it| it.detail(format!("the model says: {why}")))
}

/// Adds to a wrong answer of the model's what the engine made of the same play. One side's mistake and both
/// sides' are two faults.
#[cold]
pub(crate) fn quote_the_engine(failure: Failure, engine: &Side<'_>) -> Failure {
    let advice = "a play that is not in a complete list must be refused; if this side does not validate \
        plays, set `refuses_illegal` to false";
    match (failure.kind, &engine.refusal) {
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
pub(crate) fn quote_the_model(
    game: DynGame<'_>,
    mut failure: Failure,
    model: Option<&Side<'_>>,
    play: &Play,
    legal: &dyn PlayList,
) -> Failure {
    let Some(refusal) = model.and_then(|model| model.refusal.as_ref()) else { return failure };
    let (why, play) = (refusal.why(), game.describe(play));
    // A play at the wrong moment is one fault, however it is refused. At the right moment, the reason names
    // the rule that went unchecked.
    if legal
        .iter()
        .map(|other| game.describe(&other))
        .any(|other| other.seat == play.seat && other.verb == play.verb)
    {
        failure.reason = gist(&why, &play);
        failure.cause = format!("{}: {}", failure.cause, failure.reason);
    }
    failure.detail(format!("the model says: {why}"))
}

/// The start of a reason for refusing `play`, without the parts of the play.
fn gist(reason: &str, play: &Description) -> String {
    let is_own = |word: &str| {
        play.verb == word || play.arguments.iter().any(|own| own.split(' ').any(|own| own == word))
    };
    text::gist(reason, is_own)
}

pub(super) fn changed_by_refusal(who: Who, play: &Description) -> Failure {
    about_play(Kind::RefusalChangedState, who, play, "refuses `{}`, but its state changes")
}

/// A failure whose cause is what `who` made of this play's verb.
#[cold]
fn about_play(kind: Kind, who: Who, Description { verb, .. }: &Description, did: &str) -> Failure {
    Failure::new(kind, format!("the {who} {}", did.replace("{}", verb)))
        .cause(format!("{who} {verb}"))
        .by(who)
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn each_answer_must_be_the_one_that_is_due() {
        assert_eq!(Flaw::Lends.fails(&case(1, &["!spend"])), Some((Kind::AcceptedIllegal, 1)));
        assert_eq!(Flaw::None.fails(&case(1, &["spend"])), Some((Kind::RefusedLegal, 1)));
        assert_eq!(Flaw::None.fails(&case(1, &["!spend"])), None);
    }

    #[test]
    fn a_search_finds_both_flaws_from_any_seed() {
        Flaw::Lends.is_always_found_as(Kind::AcceptedIllegal);
        Flaw::ChargesForRefusing.is_always_found_as(Kind::RefusalChangedState);
    }
}
