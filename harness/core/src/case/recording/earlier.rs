//! The games that are played before a case, and the case both alone and after them.

use serde_json::Value;

use super::Played;
use super::run::{Line, Pair, Run, Shot};
use super::solo::{Sight, Solo};
use crate::failure::{Comparison, Kind};
use crate::game::{Game, Step, afresh, as_written};

const MOST_GAMES_KEPT: usize = 5;

impl<G: Game> Played<'_, G> {
    /// Also returns a notice, if some of the games are left out.
    pub(super) fn after_earlier_games(&self) -> (Vec<Run>, Option<String>) {
        let Self { game, case, steps, most, failure } = *self;
        let (games, play) = (case.earlier.len(), || Solo::play(game, &case.setup, &case.steps[..steps]));
        let alone = afresh(game, play);
        let (earlier, after) = afresh(game, || {
            let runs = (0..games).map(|index| (index, self.earlier_game(index)));
            let kept = runs.filter(|(index, _)| index + MOST_GAMES_KEPT >= games).map(|(_, run)| run);
            (kept.collect::<Vec<_>>(), play())
        });
        let frames = alone.into_iter().zip(after).map(|(alone, after)| Shot::of_sights(game, [alone, after]));
        let both = Run {
            title: format!("After the earlier {}", if games == 1 { "game" } else { "games" }),
            columns: ["Alone", "After"],
            fails: failure.is_some_and(|failure| failure.kind == Kind::Unrepeatable),
            ..Run::from_the_start(case.steps.iter().map(Line::of).collect(), frames.collect(), most)
        };
        let notice = format!("Only the last {MOST_GAMES_KEPT} of its {games} earlier games are shown.");
        ([both].into_iter().chain(earlier).collect(), (games > MOST_GAMES_KEPT).then_some(notice))
    }

    fn earlier_game(&self, index: usize) -> Run {
        let (game, (setup, plays)) = (self.game, &self.case.earlier[index]);
        let steps: Vec<_> = plays.iter().cloned().map(Step::legal).collect();
        let sights = Solo::play(game, setup, &steps);
        let mut lines: Vec<_> = steps.iter().map(Line::of).collect();
        // The file does not say which of these plays are refused.
        lines
            .iter_mut()
            .zip(sights.iter().skip(1))
            .for_each(|(line, it)| line.illegal = it.took == Some(false));
        let frames = sights.into_iter().map(|sight| Shot::of_sights(game, [Sight::default(), sight]));
        let written = as_written::<G>(setup).unwrap_or_default().value;
        Run {
            title: match self.case.earlier.len() {
                1 => "The earlier game".into(),
                _ => format!("Earlier game {}", index + 1),
            },
            columns: ["Model", "Engine"],
            setup: Some(Pair::of_views(Comparison::EXACT, [Value::Null, written]))
                .filter(|it| !it.is_blank()),
            ..Run::from_the_start(lines, frames.collect(), self.most)
        }
    }
}
