//! Each rule that the user has stated holds after every accepted play.

use serde_json::Value;

use super::visit::Memories;
use super::{Check, Found, Retrial};
use crate::case::{Case, unmet};
use crate::error::Invalid;
use crate::executor::{Executor, Pair, Side};
use crate::failure::{Difference, Failure, Kind, Signature, Stop, kinds};
use crate::game::{DynGame, Play, Ruling, Snapshot, Who};
use crate::json;
use crate::json::Path;
use crate::search::Report;
use crate::text::shorten;

kinds! {
    /// A [rule](crate::Rule) does not hold.
    Rule = "rule";
    /// The code of a rule or a symmetry has a mistake of its own, such as an exception.
    RuleError = "rule-error";
}

const LONGEST_DETAIL: usize = 4_000;
const MOST_CHANGES_SHOWN: usize = 12;
const LONGEST_VALUE: usize = 100;

pub(super) struct StatedRules;

impl Check for StatedRules {
    #[inline]
    fn before_a_play(&self, game: DynGame<'_>, pair: &mut Pair<'_>) -> Result<(), Stop> {
        let sides = pair.engine.iter_mut().chain(&mut pair.model);
        sides.filter(|_| game.has_rules).try_for_each(|side| side.keep_its_view(game))
    }

    fn verify(&self, executor: &mut Executor<'_>, case: &Case, retrial: &mut Retrial) -> Found {
        let own = case
            .signature
            .as_ref()
            .filter(|own| own.is(Kind::Rule) && !executor.game.rules().contains(&own.cause));
        if let Some(Signature { cause, .. }) = own {
            retrial.untried = Some(format!("there is no rule `{cause}`"));
        }
        Ok(None)
    }

    #[inline]
    fn after_a_play(&self, game: DynGame<'_>, pair: &mut Pair<'_>, play: &Play) -> Result<(), Stop> {
        if game.has_rules { hold_to_rules(game, pair, play) } else { Ok(()) }
    }

    fn tested(&self, _: DynGame<'_>, _: &Memories, report: &Report) -> Vec<&'static str> {
        Vec::from_iter(report.rules.iter().any(|it| it.count > 0).then_some("rules"))
    }
}

/// A side's view before a play.
pub(crate) enum Before {
    Own(Snapshot),
    /// A program applies its rules by itself, so this is read only to explain a failure.
    Text(String),
}

impl Side<'_> {
    pub(crate) fn keep_its_view(&mut self, game: DynGame<'_>) -> Result<(), Stop> {
        self.before = self.ask(|rules| match game.program(self.who) {
            Some(_) => Some(Before::Text(rules.view_text().into())),
            None => (self.who == Who::Engine).then(|| Before::Own(rules.view())),
        })?;
        Ok(())
    }

    /// Of the rules that applied to this play, which it has just accepted.
    pub(crate) fn rulings(&self, game: DynGame<'_>, play: &Play) -> Result<Vec<Ruling>, Stop> {
        self.ask(|rules| match &self.before {
            Some(Before::Own(before)) => game.native.apply_rules(before, play, &rules.view()),
            _ => rules.rulings(),
        })
    }

    /// A line for each of the first few paths that the last play changed.
    fn changes(&self, game: DynGame<'_>) -> Result<String, Stop> {
        let before = self.ask(|_| match &self.before {
            Some(Before::Own(view)) => view.json().into_owned(),
            Some(Before::Text(text)) => json::parse(text.as_bytes()).unwrap_or_default(),
            None => Value::Null,
        })?;
        let changes = game.within_a_side().differences(&before, &self.view_json()?);
        let line = |Difference { path, expected, actual, .. }: &Difference| {
            let [old, new] = [expected, actual].map(|value| shorten(&json::inline(value), LONGEST_VALUE));
            format!("\n  {path}: {old} -> {new}")
        };
        let lines: String = changes.iter().take(MOST_CHANGES_SHOWN).map(line).collect();
        Ok(match changes.len() {
            0 => "the play changed nothing".into(),
            1..=MOST_CHANGES_SHOWN => format!("the play changed{lines}"),
            all => format!("the play changed {all} paths, among them{lines}"),
        })
    }
}

fn hold_to_rules(game: DynGame<'_>, pair: &mut Pair<'_>, play: &Play) -> Result<(), Stop> {
    for side in pair.engine.iter().chain(&pair.model) {
        for ruling in side.rulings(game, play)? {
            if !pair.met.contains(&ruling.name) {
                pair.met.push(ruling.name.clone());
            }
            if let Some(failure) = verdict(game, side, ruling)? {
                return Err(failure.noting(side.changes(game)?).by(side.who).into());
            }
        }
    }
    Ok(())
}

fn verdict(game: DynGame<'_>, side: &Side<'_>, ruling: Ruling) -> Result<Option<Failure>, Stop> {
    let Ruling { name, expects, failed, error } = ruling;
    let broken =
        || Failure::new(Kind::Rule, format!("the {} breaks the rule `{name}`", side.who)).cause(&name);
    Ok(match (error, failed, expects) {
        (Some(trace), ..) => Some(own_error("rule", &name, &trace)),
        (_, Some(why), _) => Some(broken().detail(shorten(&why, LONGEST_DETAIL))),
        (.., Some(fields)) => match (side.view_json()?, &fields) {
            (Value::Object(_), other) if !other.is_object() => {
                let why = format!(
                    "it returned {}, and not fields of the view, a truth value or nothing",
                    shorten(&json::inline(other), LONGEST_VALUE)
                );
                Some(own_error("rule", &name, &why))
            }
            (view, _) => match missed(game, &fields, view) {
                Ok(missed) => {
                    (!missed.is_empty()).then(|| broken().differences(["expected", "actual"], missed))
                }
                Err(lacking) => Some(broken().detail(format!("it expects {lacking}"))),
            },
        },
        _ => None,
    })
}

/// As for a case's `expect`. But a rule also has to say that a piece has come or gone, so within a field, a key that the view lacks is
/// `null` and an empty table must be empty.
fn missed(game: DynGame<'_>, fields: &Value, mut view: Value) -> Result<Vec<Difference>, Invalid> {
    fn within(path: &Path<'_>, fields: &Value, view: &mut Value, missed: &mut Vec<Difference>) {
        let Value::Object(fields) = fields else { return };
        for (key, field) in fields {
            let part = match &mut *view {
                Value::Object(table) if path.depth() > 0 => Some(table.entry(key).or_insert(Value::Null)),
                Value::Array(items) => key.parse().ok().and_then(|at: usize| items.get_mut(at)),
                other => other.get_mut(key),
            };
            let (Some(part), path) = (part, &Path::Key(path, key)) else { continue };
            if field
                .as_object()
                .zip(part.as_object())
                .is_some_and(|(due, is)| due.is_empty() && !is.is_empty())
            {
                missed.push(Difference::at(path.segments(), field.clone(), part.clone()));
            }
            within(path, field, part, missed);
        }
    }
    let mut missed = Vec::new();
    within(&Path::Top, fields, &mut view, &mut missed);
    missed.extend(unmet(game.within_a_side(), fields, &view)?);
    Ok(missed)
}

/// For a mistake in what the user has stated, and not in the game.
pub(super) fn own_error(what: &str, name: &str, trace: &str) -> Failure {
    Failure::new(Kind::RuleError, format!("the {what} `{name}` has an error in its own code"))
        .cause(format!("{what} {name}"))
        .detail(shorten(trace, LONGEST_DETAIL))
}
