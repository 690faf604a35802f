//! Detours as data: what only the engine does between the steps of a case, and that must change nothing.

use super::{Case, Step};
use crate::game::{Play, Setup};

/// One `[[step]]` of a case file.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Move {
    Play(Step),
    /// Takes back the last legal play.
    Undo,
    Reload,
    /// The plays are made on the game that is not kept.
    Copy {
        keeps_the_copy: bool,
        plays: Vec<Play>,
    },
}

impl Move {
    /// Of the request that makes it.
    pub(crate) fn op(&self) -> &'static str {
        match self {
            Self::Play(_) => "play",
            Self::Undo => "undo",
            Self::Reload => "reload",
            Self::Copy { .. } => "copy",
        }
    }

    pub(crate) fn is_a_legal_play(&self) -> bool {
        matches!(self, Self::Play(Step { illegal: false, .. }))
    }

    /// As a report shows it.
    pub(crate) fn text(&self) -> String {
        match self {
            Self::Play(step) => step.play.to_string(),
            Self::Undo => "(undo)".into(),
            Self::Reload => "(reload)".into(),
            Self::Copy { keeps_the_copy, plays } => {
                let [kept, other] = if *keeps_the_copy { ["copy", "original"] } else { ["original", "copy"] };
                let plays: Vec<_> = plays.iter().map(ToString::to_string).collect();
                let made = format!("; on the {other}: {}", plays.join("; "));
                format!("(copy, and go on with the {kept}{})", if plays.is_empty() { "" } else { &made })
            }
        }
    }
}

impl Case {
    /// The plays that are not taken back become its steps, and all else its detours. Each undo must have a play.
    pub(crate) fn of_moves(setup: Setup, moves: &[Move]) -> Self {
        let (mut case, undone) = (Self::new(setup, Vec::new()), undone(moves));
        for (one, is_undone) in moves.iter().zip(undone) {
            match one {
                Move::Play(step) if !is_undone => case.steps.push(step.clone()),
                detour => case.detours.push((case.steps.len(), detour.clone())),
            }
        }
        case
    }

    /// Its steps and detours in order, each with the number of steps before it.
    pub(crate) fn placed_moves(&self) -> Vec<(usize, Move)> {
        let (mut moves, mut detours) = (Vec::new(), self.detours.iter().peekable());
        for at in 0..=self.steps.len() {
            while let Some((_, detour)) = detours.next_if(|(after, _)| *after == at) {
                moves.push((at, detour.clone()));
            }
            moves.extend(self.steps.get(at).map(|step| (at, Move::Play(step.clone()))));
        }
        moves
    }

    pub(crate) fn moves(&self) -> Vec<Move> {
        self.placed_moves().into_iter().map(|(_, one)| one).collect()
    }
}

/// For each move, whether it lies between a play and the undo that takes it back, both included.
pub(crate) fn undone(moves: &[Move]) -> Vec<bool> {
    let (mut undone, mut owed) = (vec![false; moves.len()], 0usize);
    for (at, one) in moves.iter().enumerate().rev() {
        owed += usize::from(matches!(one, Move::Undo));
        undone[at] = owed > 0;
        owed = owed.saturating_sub(usize::from(one.is_a_legal_play()));
    }
    undone
}
