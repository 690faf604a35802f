//! An engine's events, drawn over an earlier view, give its view.

use crate::failure::{Comparison, Difference, Failure, Kind, Stop, guard};
use crate::game::{Game, Rules};
use crate::lockstep::Side;
use crate::text;

impl<R> Side<R> {
    pub(crate) fn check_events<G: Game>(&mut self, game: &G) -> Result<(), Stop>
    where
        R: Rules<G>,
    {
        let Self { rules, who } = self;
        guard(who, || {
            let Some(told) = rules.view_from_events().map_err(impossible)? else { return Ok(()) };
            let view = rules.view();
            if told == view {
                return Ok(());
            }
            let found = Comparison::of_one_side(game).view_differences(&view, &told);
            if found.is_empty() { Ok(()) } else { Err(differ(found)) }
        })?
    }
}

#[cold]
fn impossible(why: String) -> Stop {
    Failure::new(Kind::Events, "the engine tells an event that cannot be drawn")
        .cause(text::gist(&why, |_| false))
        .detail(why)
        .into()
}

#[cold]
fn differ(found: Vec<Difference>) -> Stop {
    let summary = match found[0].path.as_str() {
        "" => "the engine's events do not give its view".to_owned(),
        path => format!("the engine's events do not give its view at {path}"),
    };
    Failure::new(Kind::Events, summary).differences(["view", "events"], found).into()
}
