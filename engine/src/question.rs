//! Who is asked, and what. It is worked out from the queues each time, so it cannot fall out of date.

use crate::choice::Choice;
use crate::rules::{Op, Pick, Place, Rule};
use crate::{Game, Label, Phase};

/// What the player to act is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Asking {
    /// To play an Action, or end the action phase.
    Action,
    /// To buy a card, or end the turn.
    Buy,
    /// To react, or be done reacting.
    React,
    /// To name cards.
    Pick,
    /// To name options.
    Choose,
    /// To say yes or no.
    YesNo,
    /// Nobody is asked.
    Nothing,
}

impl Asking {
    pub(crate) fn answers(self) -> &'static str {
        match self {
            Asking::Action => "`play` or `end`",
            Asking::Buy => "`buy` or `end`",
            Asking::React => "`react` or `done`",
            Asking::Pick => "`pick`",
            Asking::Choose => "`choose`",
            Asking::YesNo => "`yes` or `no`",
            Asking::Nothing => "nothing",
        }
    }
}

/// A question, with what it takes to judge an answer.
#[derive(Clone, Copy)]
pub(crate) enum Question {
    Action,
    Buy,
    React,
    Pick(Pick),
    Choose { count: usize, options: &'static [(Label, Rule)] },
    YesNo,
}

impl Question {
    #[inline]
    pub(crate) fn asking(self) -> Asking {
        match self {
            Question::Action => Asking::Action,
            Question::Buy => Asking::Buy,
            Question::React => Asking::React,
            Question::Pick(_) => Asking::Pick,
            Question::Choose { .. } => Asking::Choose,
            Question::YesNo => Asking::YesNo,
        }
    }
}

impl Game {
    /// The one choice that blocks every other play, and whose it is.
    ///
    /// The other players go first, from the left of the one whose turn it is: whatever a card handed to them is
    /// nested in that card, so it comes before the rest of the turn's own queue.
    #[inline]
    pub(crate) fn open_choice(&self) -> Option<(usize, &Choice)> {
        let mut seat = self.table.turn;
        loop {
            seat = self.table.left_of(seat);
            if let Some(choice) = self.table.players[seat].queue.head() {
                return Some((seat, choice));
            }
            if seat == self.table.turn {
                return None;
            }
        }
    }

    // Inlined, so that a plain phase costs each caller a few loads.
    #[inline(always)]
    pub(crate) fn question(&self) -> Option<(usize, Question)> {
        match (self.open_choice(), self.table.phase) {
            (Some((seat, choice)), _) => Some((seat, self.question_at_head(seat, choice)?)),
            (None, Phase::Action) => Some((self.table.turn, Question::Action)),
            (None, Phase::Buy) => Some((self.table.turn, Question::Buy)),
            (None, Phase::Over) => None,
        }
    }

    /// What must be answered before the head of a queue can go on. An attack first waits for its window.
    #[inline(never)]
    pub(crate) fn question_at_head(&self, seat: usize, choice: &Choice) -> Option<Question> {
        if choice.attack && !self.table.players[seat].window.is_empty() {
            return Some(Question::React);
        }
        self.question_of(choice)
    }

    #[inline]
    pub(crate) fn question_of(&self, choice: &Choice) -> Option<Question> {
        let unanswered = choice.stack.is_empty();
        match self.book.node(choice.node).rule {
            Rule::Or(options) if unanswered => Some(Question::Choose { count: 1, options }),
            Rule::PickN { count, options } if unanswered => Some(Question::Choose { count: *count, options }),
            Rule::Option { .. } if unanswered => Some(Question::YesNo),
            Rule::MoveFromTo(pick) => Some(Question::Pick(*pick)),
            Rule::Discard(count, filter) => {
                Some(Question::Pick(Pick::new(*count, *filter, Place::Hand, Place::Discard)))
            }
            Rule::StackChoice { ops, .. } => match *ops.get(usize::from(choice.next_op))? {
                Op::Pick(pick) | Op::PickOne(pick) => Some(Question::Pick(pick)),
                Op::GainUpTo(filter, to) => {
                    let limit = u8::try_from(choice.stack.top()?).unwrap_or(u8::MAX);
                    Some(Question::Pick(Pick::gain(filter, limit, to)))
                }
                Op::Ask => Some(Question::YesNo),
                _ => None,
            },
            _ => None,
        }
    }
}
