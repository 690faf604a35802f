//! A game in progress, and what can be read from it.

use crate::choice::Choice;
use crate::question::Question;
use crate::rules::{Pick, Rule, Rulebook};
use crate::table::Table;
use crate::{Asking, Card, ChoiceSummary, Phase, Player, Setup, SetupError};

/// A game in progress. Equal positions compare equal, and a copy of a typical one takes one allocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub(crate) book: &'static Rulebook,
    pub(crate) table: Table,
}

impl Game {
    /// Starts a game at the first decision of `setup`.
    pub fn new(setup: &Setup) -> Result<Self, SetupError> {
        Ok(Self { book: Rulebook::standard(), table: setup.lay_out()? })
    }

    /// Whose turn it is, or was last.
    #[inline]
    pub fn turn(&self) -> usize {
        self.table.turn
    }

    /// How far the turn has come.
    #[inline]
    pub fn phase(&self) -> Phase {
        self.table.phase
    }

    /// Who must play next. Nobody once the game is over, or while the next small step needs no answer.
    #[inline]
    pub fn to_act(&self) -> Option<usize> {
        self.question().map(|(seat, _)| seat)
    }

    /// What [that player](Self::to_act) is asked for.
    #[inline]
    pub fn asking(&self) -> Asking {
        self.question().map_or(Asking::Nothing, |(_, question)| question.asking())
    }

    /// The card whose choice is open, if one is.
    pub fn asked_by(&self) -> Option<Card> {
        self.open_choice().map(|(_, choice)| self.book.node(choice.node).card)
    }

    /// Which cards may be named and where they go, if a pick is asked for.
    pub fn pick(&self) -> Option<Pick> {
        match self.question()? {
            (_, Question::Pick(pick)) => Some(pick),
            _ => None,
        }
    }

    /// The turn's unspent actions; 0 once the game is over.
    #[inline]
    pub fn actions(&self) -> u32 {
        self.table.actions
    }

    /// The turn's unspent buys; 0 once the game is over.
    #[inline]
    pub fn buys(&self) -> u32 {
        self.table.buys
    }

    /// The turn's unspent coins; 0 once the game is over.
    #[inline]
    pub fn coins(&self) -> u32 {
        self.table.coins
    }

    /// Each pile's card and size, ascending by card.
    #[inline]
    pub fn supply(&self) -> &[(Card, u32)] {
        self.table.supply.piles()
    }

    /// The trash, ascending.
    #[inline]
    pub fn trash(&self) -> &[Card] {
        &self.table.trash
    }

    /// The players, by seat.
    #[inline]
    pub fn players(&self) -> &[Player] {
        &self.table.players
    }

    /// A player's points now, with tokens and cards aside.
    ///
    /// # Panics
    ///
    /// If nobody sits at `seat`.
    pub fn score(&self, seat: usize) -> i64 {
        self.table.players[seat].score()
    }

    /// The seats that won, ascending; none until the game is over.
    pub fn winners(&self) -> Vec<usize> {
        self.table.winners()
    }

    /// What playing `card` would do now, under the rewrites in force.
    pub fn rule(&self, card: Card) -> &'static Rule {
        self.book.node(self.book.root(card, self.table.rewrites)).rule
    }

    /// Describes a player's queue of choices, head first.
    ///
    /// # Panics
    ///
    /// If nobody sits at `seat`.
    pub fn choices(&self, seat: usize) -> Vec<ChoiceSummary> {
        self.table.players[seat].queue.iter().map(|choice| self.summarize(choice)).collect()
    }

    fn summarize(&self, choice: &Choice) -> ChoiceSummary {
        let node = self.book.node(choice.node);
        let text = match (node.rule, self.question_of(choice)) {
            (Rule::StackChoice { .. }, Some(Question::Pick(pick))) if choice.next_op > 0 => pick.to_string(),
            (rule, _) if choice.next_op > 0 => format!("from instruction {}, {rule}", choice.next_op),
            (rule, _) => rule.to_string(),
        };
        ChoiceSummary { card: node.card, kind: node.rule.kind(), attack: choice.attack, text }
    }
}
