//! For the viewer: the games that are played before a case, and the case both alone and after them.

use serde_json::Value;

use super::as_steps;
use crate::case::recording::{Columns, Line, Run, Shot};
use crate::case::{Played, Recording, Still};
use crate::executor::Executor;
use crate::failure::{Comparison, Kind};
use crate::game::Who;

const MOST_GAMES_KEPT: usize = 5;

pub(super) fn after_earlier_games(
    executor: &mut Executor<'_>,
    played: Played<'_>,
    recording: &mut Recording,
) {
    let (Played { case, steps, most, failure, .. }, comparison) = (played, executor.game.within_a_side());
    let games = case.earlier.len();
    let play =
        |executor: &mut Executor<'_>| Still::each(executor, Who::Engine, &case.setup, &case.steps[..steps]).0;
    let alone = executor.afresh(play);
    let (earlier, after) = executor.afresh(|executor| {
        let runs = (0..games).map(|index| (index, earlier_game(executor, played, index)));
        let kept: Vec<_> =
            runs.filter(|(index, _)| index + MOST_GAMES_KEPT >= games).map(|(_, run)| run).collect();
        (kept, play(executor))
    });
    let frames = alone.into_iter().zip(after).map(|(alone, after)| Shot::of(comparison, [alone, after]));
    recording.others.push(Run {
        title: format!("After the earlier {}", if games == 1 { "game" } else { "games" }),
        columns: ["Alone", "After"],
        fails: failure.is_some_and(|failure| failure.kind == Kind::Unrepeatable),
        ..Run::from_the_start(case.steps.iter().map(Line::of).collect(), frames.collect(), most)
    });
    recording.others.extend(earlier);
    if games > MOST_GAMES_KEPT {
        recording.notice =
            Some(format!("Only the last {MOST_GAMES_KEPT} of its {games} earlier games are shown."));
    }
}

fn earlier_game(executor: &mut Executor<'_>, Played { case, most, .. }: Played<'_>, index: usize) -> Run {
    let (setup, plays) = &case.earlier[index];
    let (stills, steps) = Still::each(executor, Who::Engine, setup, &as_steps(plays));
    let frames = stills.into_iter().map(|still| Shot::of(Comparison::EXACT, [Still::default(), still]));
    Run {
        title: if case.earlier.len() == 1 {
            "The earlier game".into()
        } else {
            format!("Earlier game {}", index + 1)
        },
        columns: ["Model", "Engine"],
        setup: Some(Columns::of_views(Comparison::EXACT, [Value::Null, setup.written()]))
            .filter(|it| !it.is_blank()),
        ..Run::from_the_start(steps.iter().map(Line::of).collect(), frames.collect(), most)
    }
}
