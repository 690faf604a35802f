//! Holds the engine's position to one outcome of a simplified model.

use serde_json::Value;

use crate::checks::{invariants, plays, views};
use crate::executor::Pair;
use crate::failure::{Difference, Failure, Kind, Stop, Watcher, failure_of};
use crate::game::{DynGame, Listing, Outcome, Who};
use crate::json::Path;

pub(super) struct Verdict {
    pub(super) failure: Option<Failure>,
    pub(super) compared_a_value: bool,
    pub(super) compared_a_list: bool,
}

#[derive(Default)]
struct Walked {
    differences: Vec<Difference>,
    has_compared: bool,
}

impl Watcher<Value> for Walked {
    fn differs(&mut self, path: &Path<'_>, expected: Option<&Value>, actual: Option<&Value>) {
        self.differences.differs(path, expected, actual);
    }

    fn compared(&mut self) {
        self.has_compared = true;
    }
}

impl Verdict {
    /// An outcome whose view agrees is nearer than any whose view does not.
    pub(super) fn distance(&self) -> Option<(bool, usize)> {
        self.failure.as_ref().map(|it| (it.kind == Kind::ViewsDiffer, it.differences.len()))
    }
}

pub(super) fn of(
    game: DynGame<'_>,
    pair: &Pair<'_>,
    view: &Value,
    outcome: &Outcome,
) -> Result<Verdict, Stop> {
    let Some(engine) = &pair.engine else { unreachable!("a simplified model follows an engine") };
    let mut walked = Walked::default();
    game.between_sides().walk(&Path::Top, &outcome.view, view, &mut walked);
    let (is_over, (offered, listing)) = engine.ask(|rules| (rules.is_over(), rules.plays()))?;
    if let Some((ours, its)) = outcome.is_over.zip(is_over).filter(|(ours, its)| ours != its) {
        walked.differences.push(Difference::beside_the_views("game over", ours, its));
    }
    let lists = [(&*outcome.plays, outcome.listing), (&*offered, listing)];
    let failure = if let Some(broken) = &outcome.broken {
        failure_of::<()>(Err(invariants::broken(Who::Model, broken.clone())))?
    } else if !walked.differences.is_empty() {
        Some(views::differ(walked.differences))
    } else if let Some(play) = outcome.illegal.iter().find(|play| offered.contains(play)) {
        Some(plays::offered_in_spite_of_the_model(game, &play))
    } else {
        failure_of(engine.ask(|_| plays::compare(game, engine, lists))?)?
    };
    let wants_a_play = !outcome.plays.is_empty() && listing == Listing::All;
    Ok(Verdict {
        failure,
        compared_a_value: walked.has_compared || outcome.is_over.zip(is_over).is_some(),
        compared_a_list: wants_a_play || outcome.listing == Listing::All || !outcome.illegal.is_empty(),
    })
}
