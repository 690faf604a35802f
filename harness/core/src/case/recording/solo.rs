//! The engine with no model beside it, and no check.

use serde_json::Value;

use super::run::{Drawn, Pair, Shot};
use crate::case::frames::read;
use crate::failure::{Comparison, guard, to_json};
use crate::game::{Game, Move, Rules, Step};
use crate::lockstep::Side;

pub(super) struct Solo<G: Game> {
    engine: Side<G::Engine>,
    small_step_limit: u64,
}

/// What an engine shows after a move.
#[derive(Clone, Default)]
pub(super) struct Sight {
    pub(super) view: Value,
    pub(super) inside: Value,
    pub(super) drew: Vec<Drawn>,
    /// Whether it took the move, or `None` if it crashed.
    pub(super) took: Option<bool>,
}

impl<G: Game> Solo<G> {
    pub(super) fn start(game: &G, setup: &G::Setup) -> Option<(Self, Sight)> {
        let mut solo =
            Self { engine: Side::engine(game, setup).ok()?, small_step_limit: game.small_step_limit(setup) };
        let sight = solo.after(|_| true);
        Some((solo, sight))
    }

    /// The start and each step, up to and with a crash.
    pub(super) fn play(game: &G, setup: &G::Setup, steps: &[Step<G::Play>]) -> Vec<Sight> {
        let Some((mut solo, start)) = Self::start(game, setup) else { return Vec::new() };
        let mut sights = vec![start];
        for step in steps {
            if sights.last().is_some_and(|last| last.took.is_some()) {
                sights.push(solo.make(&Move::Play(step.clone())));
            }
        }
        sights
    }

    pub(super) fn make(&mut self, one: &Move<G::Play>) -> Sight {
        self.after(|engine| match one {
            Move::Play(step) => {
                (!step.illegal || engine.refuses_illegal()) && engine.play(&step.play).is_ok()
            }
            Move::Undo => engine.undo(),
            Move::Reload => engine.reload(),
            Move::Copy { keeps_the_copy, plays } => engine.play_on_a_copy(*keeps_the_copy, plays),
        })
    }

    fn after(&mut self, act: impl FnOnce(&mut G::Engine) -> bool) -> Sight {
        let Side { rules, who } = &mut self.engine;
        let acted = guard(who, || {
            let took = act(rules);
            (0..=self.small_step_limit).find(|_| !rules.step());
            (took, Drawn::all(&rules.drew()))
        });
        let (took, drew) = acted.ok().unzip();
        Sight {
            view: read(Some(&self.engine), |engine| to_json(&engine.view())),
            inside: read(Some(&self.engine), Rules::inspect),
            drew: drew.unwrap_or_default(),
            took,
        }
    }
}

impl Shot {
    /// Two runs of the engine.
    pub(super) fn of_sights<G: Game>(game: &G, [left, right]: [Sight; 2]) -> Self {
        let position = Pair::of_views(Comparison::of_one_side(game), [left.view, right.view]);
        Self { position, parts: Vec::new(), inside: right.inside, drew: [left.drew, right.drew] }
    }
}
