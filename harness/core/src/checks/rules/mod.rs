//! Each rule that the user has stated holds after every accepted play.

use super::Check;
use crate::case::unmet;
use crate::executor::{Pair, Side};
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{DynGame, Play, Ruling, Snapshot, Who};
use crate::text::shorten;

kinds! {
    /// A [rule](crate::Rule) does not hold.
    Rule = "rule";
    /// The code of a rule or a symmetry has a mistake of its own, such as an exception.
    RuleError = "rule-error";
}

const LONGEST_DETAIL: usize = 4_000;

pub(super) struct StatedRules;

impl Check for StatedRules {
    #[inline]
    fn before_a_play(&self, game: DynGame<'_>, pair: &mut Pair<'_>) -> Result<(), Stop> {
        pair.engine.as_mut().map_or(Ok(()), |engine| engine.keep_its_view_for_rules(game))
    }

    #[inline]
    fn after_a_play(&self, game: DynGame<'_>, pair: &mut Pair<'_>, play: &Play) -> Result<(), Stop> {
        if game.has_rules { hold_to_rules(game, pair, play) } else { Ok(()) }
    }
}

impl Side<'_> {
    /// A program applies its rules by itself.
    #[inline]
    pub(crate) fn keep_its_view_for_rules(&mut self, game: DynGame<'_>) -> Result<(), Stop> {
        if game.has_rules && game.program(self.who).is_none() {
            self.view_before = Some(self.ask(|rules| rules.view())?);
        }
        Ok(())
    }

    /// Of the rules that applied to this play, which it has just accepted.
    pub(crate) fn rulings(&mut self, game: DynGame<'_>, play: &Play) -> Result<Vec<Ruling>, Stop> {
        let before = self.view_before.take();
        self.ask(|rules| match &before {
            Some(before) => game.native.apply_rules(before, play, &rules.view()),
            None => rules.rulings(),
        })
    }
}

fn hold_to_rules(game: DynGame<'_>, pair: &mut Pair<'_>, play: &Play) -> Result<(), Stop> {
    for side in pair.engine.iter_mut().chain(&mut pair.model) {
        let mut view = None;
        for ruling in side.rulings(game, play)? {
            if ruling.expects.is_some() && view.is_none() {
                view = Some(side.ask(|rules| Snapshot::of_json(rules.view().json().into_owned()))?);
            }
            if !pair.met.contains(&ruling.name) {
                pair.met.push(ruling.name.clone());
            }
            if let Some(failure) = verdict(game, side.who, ruling, view.as_ref()) {
                return Err(failure.by(side.who).into());
            }
        }
    }
    Ok(())
}

fn verdict(game: DynGame<'_>, who: Who, ruling: Ruling, view: Option<&Snapshot>) -> Option<Failure> {
    let Ruling { name, expects, failed, error } = ruling;
    let broken = || Failure::new(Kind::Rule, format!("the {who} breaks the rule `{name}`")).cause(&name);
    if let Some(trace) = error {
        return Some(own_error("rule", &name, &trace));
    } else if let Some(why) = failed {
        return Some(broken().detail(shorten(&why, LONGEST_DETAIL)));
    }
    match unmet(game.within_a_side(), &expects?, &view?.json()) {
        Ok(missed) => (!missed.is_empty()).then(|| broken().differences(["expected", "actual"], missed)),
        Err(lacking) => Some(broken().detail(format!("it expects {lacking}"))),
    }
}

/// For a mistake in what the user has stated, and not in the game.
pub(super) fn own_error(what: &str, name: &str, trace: &str) -> Failure {
    Failure::new(Kind::RuleError, format!("the {what} `{name}` has an error in its own code"))
        .cause(format!("{what} {name}"))
        .detail(shorten(trace, LONGEST_DETAIL))
}
