//! What came of one run.

use crate::case::{Case, Step};
use crate::checks::{Compared, Found};
use crate::failure::{Failure, Stop, failure_of};
use crate::game::{Draw, GoalId, Mark, Point, Setup};

pub(crate) struct Trace {
    pub(crate) setup: Setup,
    /// Up to and with the one that failed.
    pub(crate) steps: Vec<Step>,
    pub(crate) outcome: Result<(), Stop>,
    /// The goals that it met.
    pub(crate) marks: Vec<Mark>,
    /// What the engine drew, each after so many steps.
    pub(crate) drew: Vec<(usize, Draw)>,
    /// If it was traced: the lines that the start ran, and then each step.
    pub(crate) ran: Vec<Vec<Point>>,
    /// With a simplified model.
    pub(crate) compared: Compared,
    /// Whether it had no whole model.
    pub(crate) alone: bool,
    /// Whether its game was still offering plays when it stopped. `None` if it never got to a decision.
    pub(crate) goes_on: Option<bool>,
    /// Whether its leader said that the game is over. One that only has no plays may be stuck.
    pub(crate) is_over: bool,
}

impl Trace {
    pub(crate) fn new(setup: Setup) -> Self {
        let (steps, marks, drew, ran, compared) = Default::default();
        Self {
            setup,
            steps,
            outcome: Ok(()),
            marks,
            drew,
            ran,
            compared,
            alone: false,
            goes_on: None,
            is_over: false,
        }
    }

    pub(crate) fn case(&self) -> Case {
        Case::new(self.setup.clone(), self.steps.clone())
    }

    pub(crate) fn failure(&self) -> Option<&Failure> {
        if let Err(Stop::Failed(failure)) = &self.outcome { Some(failure) } else { None }
    }

    /// The run itself, as what a follow-up found.
    pub(crate) fn found(&self) -> Found {
        Ok(failure_of(self.outcome.clone())?.map(|failure| (self.case(), failure)))
    }

    pub(crate) fn legal_steps(&self) -> impl DoubleEndedIterator<Item = &Step> {
        self.steps.iter().filter(|step| !step.illegal)
    }

    /// The goals of its last step.
    pub(crate) fn last_goals(&self) -> impl Iterator<Item = GoalId> {
        self.marks.iter().rev().take_while(|mark| mark.step + 1 == self.steps.len()).map(|mark| mark.goal)
    }
}
