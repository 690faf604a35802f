//! The game: which plays are legal, and the rerun that lets a card wait for an answer.

use std::hash::{Hash, Hasher};

use smallvec::SmallVec;

use crate::table::{Lasting, Table};
use crate::words::{Asked, Run, Zone};
use crate::{
    Asking, Card, Ending, Notes, Phase, Play, Player, PlayerView, Question, Setup, SetupError, Verb, View,
};

/// A game of Domination. Equality and hashing leave out [`Model::notes`].
#[derive(Clone, Debug)]
pub struct Model {
    table: Table,
    waiting: Option<(Attempt, Asked)>,
    notes: Notes,
}

/// All it takes to run a card again from the top.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Attempt {
    card: Card,
    /// The table just after the card moved into play.
    start: Table,
    answers: SmallVec<[Verb; 4]>,
}

/// Why a play was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Illegal(&'static str);

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), Illegal> {
    if holds { Ok(()) } else { Err(Illegal(otherwise)) }
}

impl Model {
    /// Starts a game, if the setup passes [`Setup::check`].
    pub fn new(setup: &Setup) -> Result<Model, SetupError> {
        setup.check()?;
        Ok(Model { table: Table::new(setup), waiting: None, notes: Notes::default() })
    }

    /// Makes a play. A refusal changes nothing.
    pub fn play(&mut self, play: &Play) -> Result<(), Illegal> {
        self.check(play)?;
        if let Some((mut attempt, _)) = self.waiting.take() {
            attempt.answers.push(play.verb.clone());
            self.table = attempt.start.clone();
            self.run(attempt);
            return Ok(());
        }
        let mut run = Run::new(&mut self.table, &[]);
        match play.verb {
            Verb::Play(card) => {
                run.table.actions -= 1;
                run.shift(play.seat, card, Zone::Hand, Zone::InPlay);
                self.run(Attempt { card, start: self.table.clone(), answers: SmallVec::new() });
                return Ok(());
            }
            Verb::Buy(card) => run.buy(card),
            _ if run.table.phase == Phase::Action => run.end_action_phase(),
            _ => run.end_buy_phase(),
        }
        self.notes = run.notes;
        Ok(())
    }

    fn run(&mut self, attempt: Attempt) {
        let mut run = Run::new(&mut self.table, &attempt.answers);
        let asked = run.follow_through(attempt.card).err();
        self.notes = run.notes;
        self.waiting = asked.map(|asked| (attempt, asked));
    }

    fn check(&self, play: &Play) -> Result<(), Illegal> {
        let table = &self.table;
        require(table.phase != Phase::Over, "the game is over")?;
        require(self.to_act() == Some(play.seat), "another player is to act")?;
        let player = &table.players[play.seat];
        if let Some(question) = self.question() {
            return question.check(&play.verb, &player.reactions);
        }
        match play.verb {
            Verb::Play(card) => {
                require(table.phase == Phase::Action, "the action phase has ended")?;
                require(table.actions > 0, "no action is left")?;
                require(card.is_action(), "the card is not an Action")?;
                require(player.hand.contains(&card), "the card is not in the hand")
            }
            Verb::Buy(card) => {
                require(table.phase == Phase::Buy, "the buy phase has not begun")?;
                require(table.buys > 0, "no buy is left")?;
                require(card.cost() <= table.coins, "the card costs too much")?;
                require(table.left(card).is_some_and(|left| left > 0), "the card is not in the supply")
            }
            Verb::End => Ok(()),
            _ => Err(Illegal("no question is open")),
        }
    }

    /// Appends every legal play once and returns true; but of a pick with more than `limit` answers it
    /// appends the first `limit` and returns false.
    ///
    /// Cards come ascending and before `end` or `done`, `yes` before `no`, and picks and choices in
    /// lexicographic order, each named in ascending order unless its order matters.
    pub fn plays(&self, limit: usize, out: &mut Vec<Play>) -> bool {
        let Some(seat) = self.to_act() else { return true };
        let player = &self.table.players[seat];
        if let Some(question) = self.question() {
            return question.answers(&player.reactions, limit, |verb| out.push(Play { seat, verb }));
        }
        let legal = |verb| Some(Play { seat, verb }).filter(|play| self.check(play).is_ok());
        match self.table.phase {
            Phase::Action => {
                out.extend(player.hand.chunk_by(PartialEq::eq).filter_map(|like| legal(Verb::Play(like[0]))))
            }
            _ => out.extend(self.table.on_offer().filter_map(|card| legal(Verb::Buy(card)))),
        }
        out.push(Play { seat, verb: Verb::End });
        true
    }

    /// A setup that starts exactly this game from here. There is one only in an action phase with no question
    /// open and no lasting effect, and only while the game is within the limits of a setup.
    pub fn position(&self) -> Option<Setup> {
        let plain = self.asking() == Asking::Action && self.table.lasting == Lasting::default();
        plain.then(|| self.table.to_setup()).filter(|setup| setup.check().is_ok())
    }

    /// A snapshot of the game.
    pub fn view(&self) -> View {
        let while_running = |count| (self.phase() != Phase::Over).then_some(count);
        let player_view = |player: &Player| PlayerView {
            deck: player.deck.iter().rev().copied().collect(),
            hand: player.hand.to_vec(),
            discard: player.discard.to_vec(),
            in_play: player.in_play.to_vec(),
            aside: player.aside.to_vec(),
            reactions: player.reactions.to_vec(),
            score: player.score(),
        };
        View {
            turn: self.turn(),
            phase: self.phase(),
            to_act: self.to_act(),
            asking: self.asking(),
            actions: while_running(self.actions()),
            buys: while_running(self.buys()),
            coins: while_running(self.coins()),
            supply: self.supply().iter().copied().collect(),
            trash: self.trash().to_vec(),
            winners: self.winners(),
            players: self.players().iter().map(player_view).collect(),
        }
    }

    /// Who must play next; `None` once the game is over.
    pub fn to_act(&self) -> Option<usize> {
        match &self.waiting {
            Some((_, asked)) => Some(asked.seat),
            None => (self.phase() != Phase::Over).then_some(self.turn()),
        }
    }

    /// The kind of play that the game waits for.
    pub fn asking(&self) -> Asking {
        match (self.question(), self.phase()) {
            (Some(Question::React), _) => Asking::React,
            (Some(Question::Pick { .. }), _) => Asking::Pick,
            (Some(Question::Choose { .. }), _) => Asking::Choose,
            (Some(Question::YesNo), _) => Asking::YesNo,
            (None, Phase::Action) => Asking::Action,
            (None, Phase::Buy) => Asking::Buy,
            (None, Phase::Over) => Asking::Nothing,
        }
    }

    /// The question that a card waits on, if any.
    pub fn question(&self) -> Option<&Question> {
        self.waiting.as_ref().map(|(_, asked)| &asked.question)
    }

    /// Whose turn it is, or was last.
    pub fn turn(&self) -> usize {
        self.table.turn
    }

    /// The phase of that turn.
    pub fn phase(&self) -> Phase {
        self.table.phase
    }

    /// The actions of the player whose turn it is; 0 once the game is over.
    pub fn actions(&self) -> u32 {
        self.table.actions
    }

    /// The buys of the player whose turn it is; 0 once the game is over.
    pub fn buys(&self) -> u32 {
        self.table.buys
    }

    /// The coins of the player whose turn it is; 0 once the game is over.
    pub fn coins(&self) -> u32 {
        self.table.coins
    }

    /// Which ending the game is played to.
    pub fn ending(&self) -> Ending {
        self.table.ending
    }

    /// Each pile and its size, ascending by card.
    pub fn supply(&self) -> &[(Card, u32)] {
        &self.table.supply
    }

    /// The trash, ascending.
    pub fn trash(&self) -> &[Card] {
        &self.table.trash
    }

    /// The players, by seat.
    pub fn players(&self) -> &[Player] {
        &self.table.players
    }

    /// The points of a player now. Panics if there is no such seat.
    pub fn score(&self, seat: usize) -> i64 {
        self.table.players[seat].score()
    }

    /// The winning seats, ascending; empty until the game is over.
    pub fn winners(&self) -> Vec<usize> {
        self.table.winners()
    }

    /// The corners of the rules that the last accepted play met, without those of a card's earlier answers.
    pub fn notes(&self) -> Notes {
        self.notes
    }
}

impl PartialEq for Model {
    fn eq(&self, other: &Model) -> bool {
        self.table == other.table && self.waiting == other.waiting
    }
}

impl Eq for Model {}

impl Hash for Model {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.table, &self.waiting).hash(state);
    }
}
