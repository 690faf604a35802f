//! Records a case for the viewer, in each way in which it is played. This is no part of the library's interface.

mod detours;
mod earlier;
mod run;
mod sides;
mod solo;
mod twins;

pub use self::run::{Line, Pair, Run, Shot};
pub use crate::failure::Marks;
use crate::failure::{Comparison, Failure, Kind};
use crate::game::{Case, Game, afresh};

/// All that the viewer steps through.
pub struct Recording {
    /// The case's own steps, with model and engine side by side.
    pub sides: Run,
    /// Those with an earlier game, with detours and with a twin.
    pub others: Vec<Run>,
    /// For each difference of the failure.
    pub marks: Vec<Marks>,
    /// What the runs leave out.
    pub notice: Option<String>,
}

/// A case, and what came of it.
struct Played<'p, G: Game> {
    game: &'p G,
    case: &'p Case<G>,
    /// How many steps were played, the failing one included.
    steps: usize,
    failure: Option<&'p Failure>,
    /// Of each run, only so many steps are kept: the last.
    most: usize,
}

impl Recording {
    /// `case` came to this `failure`, or to none, after so many `steps`. Each run keeps its last `most` steps.
    pub fn of<G: Game>(
        game: &G,
        case: &Case<G>,
        steps: usize,
        failure: Option<&Failure>,
        most: usize,
    ) -> Self {
        let stricter = case.stricter_game(game);
        let game = stricter.as_ref().unwrap_or(game);
        let played = Played { game, case, steps: steps.min(case.steps.len()), failure, most };
        let is_first = case.earlier.is_empty();
        let (sides, fails) = if is_first { played.sides() } else { afresh(game, || played.sides()) };
        let (mut others, mut notice) =
            if is_first { Default::default() } else { played.after_earlier_games() };
        if is_first && !fails && failure.is_none_or(|failure| failure.kind != Kind::Expectation) {
            others.extend(played.with_detours().into_iter().chain(played.beside_its_twin()));
        } else if !case.detours.is_empty() || case.twin.is_some() {
            notice = Some("Its detours or its twin were not tried. The case file has them.".into());
        }
        others.retain(|run| !run.frames.is_empty());
        Self { sides, others, marks: failure.map_or_else(Vec::new, |failure| marks(game, failure)), notice }
    }
}

fn marks<G: Game>(game: &G, failure: &Failure) -> Vec<Marks> {
    let has_a_model = failure.columns[0] == "model";
    let comparison = if has_a_model { Comparison::of(game) } else { Comparison::of_one_side(game) };
    failure.differences.iter().map(|difference| comparison.marks_within(difference)).collect()
}
