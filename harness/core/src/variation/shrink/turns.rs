//! Which pass has its turn, and what each may still spend.

/// In plays. A turn is short, so that a time limit cuts every pass alike.
const PLAYS_OF_A_TURN: usize = 3_000;
const PLAYS_OF_A_PASS: usize = 100_000;
const FAIR_PART: usize = 32;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Pass {
    FollowUp,
    Restart,
    Delete,
    Simplify,
    Plainer,
    Reroll,
}

const PASSES: [Pass; 6] =
    [Pass::FollowUp, Pass::Restart, Pass::Delete, Pass::Simplify, Pass::Reroll, Pass::Plainer];

#[derive(Clone, Copy, Default)]
struct Progress {
    next_edit: usize,
    /// Whether the case has changed since the pass was at its first edit.
    has_gained: bool,
    /// It has tried all its edits on the best case.
    is_idle: bool,
    spent: usize,
}

#[derive(Default)]
pub(super) struct Turns {
    current: usize,
    spent_in_this_turn: usize,
    passes: [Progress; PASSES.len()],
}

impl Turns {
    pub(super) fn pass(&self) -> Pass {
        PASSES[self.current]
    }

    /// The index of the next of the current pass's `edits`, or `None` if its turn is over.
    pub(super) fn next_edit(&mut self, edits: usize) -> Option<usize> {
        // Every other pass is slow while a case has many detours.
        let head_start = if self.pass() == Pass::FollowUp { PLAYS_OF_A_PASS } else { 0 };
        let pass = &mut self.passes[self.current];
        if pass.next_edit >= edits {
            *pass = Progress { is_idle: !pass.has_gained, spent: pass.spent, ..Progress::default() };
            return None;
        } else if self.spent_in_this_turn >= PLAYS_OF_A_TURN && pass.spent >= head_start {
            return None;
        }
        pass.next_edit += 1;
        Some(pass.next_edit - 1)
    }

    /// `false` if no pass has anything left to try.
    pub(super) fn move_on(&mut self) -> bool {
        let later = (1..=PASSES.len()).map(|step| (self.current + step) % PASSES.len());
        let mut able =
            later.filter(|&at| !self.passes[at].is_idle && self.passes[at].spent < PLAYS_OF_A_PASS);
        able.next().map(|next| (self.current, self.spent_in_this_turn) = (next, 0)).is_some()
    }

    pub(super) fn spend(&mut self, plays: usize) {
        self.spent_in_this_turn += plays;
        self.passes[self.current].spent += plays;
    }

    /// A pass that has made the case shorter by a fair part starts its turn anew.
    pub(super) fn note_gain(&mut self, (steps_before, steps): (usize, usize)) {
        if steps < steps_before - steps_before / FAIR_PART {
            self.spent_in_this_turn = 0;
        }
        // What the accepted edit removed is gone from the list, so its successor now stands in its place.
        self.passes[self.current].next_edit -= 1;
        for pass in &mut self.passes {
            (pass.is_idle, pass.has_gained) = (false, pass.next_edit > 0);
        }
    }
}
