//! Moments of random games from other seeds. They owe nothing to the real game, so whatever is taken from them is no secret.

use itertools::Itertools;
use serde_json::Value;

use super::evidence::Example;
use super::stage::{Line, Moment, Seen, Stage, Trouble, World};
use crate::Dice;

/// With so many games for each 100 of the budget, the samples cost about as much as two choices.
const GAMES_FOR_A_HUNDRED: usize = 32;
const FEWEST_GAMES: usize = 16;
const MOST_GAMES: usize = 256;
const MOMENTS_OF_A_GAME: usize = 8;

pub(super) struct Samples {
    seat: usize,
    openings: Vec<Value>,
    moments: Vec<(Line, Moment)>,
}

impl Samples {
    pub(super) fn draw(
        stage: &dyn Stage,
        seat: usize,
        budget: usize,
        dice: &mut Dice,
    ) -> Result<Self, Trouble> {
        let (mut openings, mut moments) = (Vec::new(), Vec::new());
        for _ in 0..(budget * GAMES_FOR_A_HUNDRED / 100).clamp(FEWEST_GAMES, MOST_GAMES) {
            let mut game = Line::starting(stage.opening(dice.seed())?);
            game.plays = stage.play_on(&game, dice.seed())?.map(|ending| ending.plays).unwrap_or_default();
            let mut lengths: Vec<_> = (0..game.plays.len()).collect();
            dice.shuffle(&mut lengths);
            for line in lengths.into_iter().take(MOMENTS_OF_A_GAME).map(|plays| game.first(plays)) {
                moments.extend(stage.look(&line, seat)?.map(|moment| (line, moment)));
            }
            openings.push(game.setup);
        }
        Ok(Self { seat, openings, moments })
    }

    pub(super) fn positions(&self) -> Vec<Example<'_>> {
        self.moments.iter().filter_map(|(_, it)| Some((it.position.as_ref()?, &it.sight))).collect()
    }

    /// Each with what the seat sees of it.
    pub(super) fn openings(&self, stage: &dyn Stage) -> Result<Vec<(&Value, Value)>, Trouble> {
        let mut openings = Vec::new();
        for setup in &self.openings {
            openings
                .extend(stage.look(&Line::starting(setup.clone()), self.seat)?.map(|it| (setup, it.sight)));
        }
        Ok(openings)
    }

    /// The seat's turns, those first that have most of its plays and then look most like `now`.
    pub(super) fn lookalikes(&self, now: &Seen) -> impl Iterator<Item = World> {
        let plays = now.plays.as_deref().unwrap_or_default();
        let shared =
            |moment: &Moment| moment.plays.iter().filter(|it| plays.binary_search(it).is_ok()).count();
        let turns = self.moments.iter().filter(|(_, moment)| moment.seat == Some(self.seat));
        turns
            .map(|turn| (shared(&turn.1), distance(&now.sight, &turn.1.sight), turn))
            .filter(|&(shared, ..)| shared > 0)
            .sorted_by(|a, b| b.0.cmp(&a.0).then(a.1.total_cmp(&b.1)))
            .map(|(.., (line, moment))| World { line: line.clone(), plays: moment.plays.clone() })
    }
}

/// About the number of values that differ. Two numbers that are near each other count for less than 1.
fn distance(a: &Value, b: &Value) -> f64 {
    match (a, b) {
        (Value::Array(a), Value::Array(b)) => {
            a.iter().zip(b).map(|(a, b)| distance(a, b)).sum::<f64>() + a.len().abs_diff(b.len()) as f64
        }
        (Value::Object(a), _) => a.iter().map(|(key, a)| distance(a, &b[key])).sum(),
        _ => match a.as_f64().zip(b.as_f64()) {
            Some((a, b)) => (a - b).abs() / (1.0 + a.abs() + b.abs()),
            None => f64::from(a != b),
        },
    }
}
