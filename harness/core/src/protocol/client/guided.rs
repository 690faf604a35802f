//! Games in which the caller chooses each play, as the lab does.

use arbitrary::Unstructured;
use serde_json::Value;

use super::Outside;
use crate::case::Step;
use crate::error::Error;
use crate::executor::{Claim, Executor, Fixed, Next, Options, Pair, Sides, Source};
use crate::failure::Stop;
use crate::game::{Description, DynGame, Start, Testable, names_the_mover};
use crate::policy::CasePolicy;

/// How a game begins, before the caller is asked for a play.
#[derive(Clone, Copy)]
pub struct Course<'c> {
    /// Where it starts.
    pub setup: &'c Value,
    /// Legal plays to make first.
    pub plays: &'c [String],
    /// A seed and a number of plays. A program that takes whole cases then makes so many at random by itself.
    pub onward: Option<(u32, usize)>,
    /// Whether the checks of a search run at each play.
    pub is_checked: bool,
}

/// A game at rest, which may have ended.
pub struct Turn<'t, 's>(&'t Pair<'s>);

/// Is given the number of plays so far. Returns the next, or `None` to end the run.
pub type Guide<'g> = dyn FnMut(&Turn<'_, '_>, usize) -> Result<Option<String>, Stop> + 'g;

struct Guided<'g, 'c> {
    game: DynGame<'g>,
    beginning: &'g [Step],
    guide: &'g mut Guide<'c>,
}

impl Outside {
    /// The opening that `seed` gives.
    #[doc(hidden)]
    pub fn opening(&self, seed: u32) -> Result<Value, Error> {
        let bytes = u64::from(seed).to_le_bytes();
        let setup = self.as_dyn().draw_setup(&mut Unstructured::new(&bytes), Start::Opening)?;
        Ok(setup.ok_or_else(|| Error::new("the generator gave no setup"))?.json())
    }

    /// What the play with this text is made of.
    #[doc(hidden)]
    pub fn describe(&self, text: &str) -> Description {
        let game = self.as_dyn();
        game.parse_play(text).map_or_else(|_| Description::guess(text), |play| game.describe(&play))
    }

    /// Plays on the leader alone. Returns every play, up to and with one that failed, and how the run ended.
    #[doc(hidden)]
    pub fn play_guided(&self, course: Course<'_>, guide: &mut Guide<'_>) -> (Vec<String>, Result<(), Stop>) {
        let game = self.as_dyn();
        let steps = course.plays.iter().map(|text| game.parse_play(text).map(Step::legal));
        let (Some(setup), Ok(steps)) =
            (game.read_edited_setup(course.setup), steps.collect::<Result<Vec<_>, _>>())
        else {
            return (Vec::new(), Err(Stop::Unsupported("the game cannot read this setup or a play".into())));
        };
        let policy = course.onward.map(|(seed, most)| CasePolicy { seed, most, ..CasePolicy::default() });
        let options = Options {
            sides: if course.is_checked { Sides::Leader } else { Sides::Alone(game.leader()) },
            lean: policy.is_some(),
            policy: policy.as_ref(),
            ..Options::default()
        };
        let source = &mut Guided { game, beginning: &steps, guide };
        let trace = Executor::new(game).execute(&setup, source, options, &mut |_, _| Ok(()));
        (trace.steps.iter().map(|step| step.play.to_string()).collect(), trace.outcome)
    }
}

impl Source for Guided<'_, '_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let Some(further) = so_far.len().checked_sub(self.beginning.len()) else {
            return Fixed(self.beginning).next(lead, so_far);
        };
        if let Some(play) = lead.chosen.get(further) {
            return Ok(Some((play.clone(), Claim::Legal)));
        }
        let Some(text) = (self.guide)(&Turn(lead), so_far.len())? else { return Ok(None) };
        Ok(Some((self.game.parse_play(&text).map_err(Error::new)?, Claim::Legal)))
    }

    fn beginning(&self) -> &[Step] {
        self.beginning
    }
}

impl Turn<'_, '_> {
    /// The listed plays.
    pub fn plays(&self) -> Result<Vec<String>, Stop> {
        self.0.ask(|side| side.plays().0.iter().map(|play| play.to_string()).collect())
    }

    /// Beside the plays, where they are the outcomes of chance.
    pub fn odds(&self) -> Result<Option<Vec<f64>>, Stop> {
        self.0.ask(|side| crate::game::odds_beside(&side.plays().0.to_vec(), &side.odds()))
    }

    /// Whether the game says that it goes on. With no plays, it is then stuck.
    pub fn goes_on(&self) -> Result<bool, Stop> {
        self.0.ask(|side| side.is_over() == Some(false))
    }

    /// The seat that the game says is to play.
    pub fn to_act(&self) -> Result<Option<usize>, Stop> {
        self.0.ask(|side| side.to_act())
    }

    /// The whole view.
    pub fn view(&self) -> Result<Value, Stop> {
        self.0.leader().view_json()
    }

    /// The keys of the view whose names suggest the seat that is to play, each with its number.
    pub fn likely_movers(&self) -> Result<Vec<(String, usize)>, Stop> {
        let Value::Object(view) = self.view()? else { return Ok(Vec::new()) };
        let named = view.into_iter().filter(|(key, _)| names_the_mover(key));
        Ok(named.filter_map(|(key, value)| Some((key, value.as_u64()? as usize))).collect())
    }

    /// By seat, what it knows, or else what it is shown. Empty for a game that tells neither.
    pub fn sights(&self) -> Result<Vec<Value>, Stop> {
        self.0.ask(|side| {
            let sights = Some(side.knows()).filter(|it| !it.is_empty()).unwrap_or_else(|| side.shown());
            sights.iter().map(|sight| sight.json().into_owned()).collect()
        })
    }

    /// A setup that starts a game from right here.
    pub fn position(&self) -> Result<Option<Value>, Stop> {
        self.0.ask(|side| side.position().map(|position| position.json()))
    }
}
