//! Small steps: the work between one decision and the next.

use crate::choice::Choice;
use crate::event::{Listener, unheard};
use crate::offer::Offer;
use crate::question::Question;
use crate::rules::{Condition, Node, NodeId, Place, Rule, Target};
use crate::{ChoiceKind, Event, Game};

/// What one small step did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Step {
    seat: u8,
    kind: ChoiceKind,
    work: Work,
}

/// The sort of work that a [`Step`] did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Work {
    /// Replaced an If, And, Or, PickN or Option with its parts. An And's leading simple parts are done at once.
    Unfolded,
    /// Carried out a simple instruction.
    Applied,
    /// Made a pick that had only one answer.
    Picked,
    /// Ran a stack program as far as it could go.
    Ran,
    /// Handed out a choice that is not an attack.
    Aimed,
    /// Handed out an attack, and opened the victims' windows.
    Landed,
}

impl Step {
    /// Whose queue the step worked on.
    #[inline]
    pub fn seat(self) -> usize {
        self.seat.into()
    }

    /// The kind of the choice that it worked on.
    #[inline]
    pub fn choice_kind(self) -> Option<ChoiceKind> {
        Some(self.kind)
    }

    /// What it did with that choice.
    #[inline]
    pub fn work(self) -> Work {
        self.work
    }
}

impl Game {
    /// Runs small steps until a player has something to decide, or the game is over.
    pub fn advance(&mut self) {
        self.advance_with(&mut unheard);
    }

    /// Like [`advance`](Self::advance), and tells `listener` what happens.
    pub fn advance_with(&mut self, listener: &mut impl FnMut(Event)) {
        while self.step_with(listener).is_some() {}
    }

    /// Runs one small step. `None` means that a player has something to decide, or that the game is over.
    pub fn step(&mut self) -> Option<Step> {
        self.step_with(&mut unheard)
    }

    /// Like [`step`](Self::step), and tells `listener` what happens.
    #[inline]
    pub fn step_with(&mut self, listener: &mut impl FnMut(Event)) -> Option<Step> {
        let (seat, &choice) = self.open_choice()?;
        let node = self.book.node(choice.node);
        let work = match self.question_at_head(seat, &choice) {
            None => self.resolve(seat, choice, node, listener),
            Some(Question::Pick(pick)) => {
                let offer = Offer::new(&self.table, seat, pick);
                self.answer_pick(seat, pick, offer.only_answer()?, listener);
                Work::Picked
            }
            Some(_) => return None,
        };
        Some(Step { seat: seat as u8, kind: node.rule.kind(), work })
    }

    /// Works on the head of a queue, which needs no answer.
    fn resolve(&mut self, seat: usize, choice: Choice, node: &Node, tell: &mut impl Listener) -> Work {
        let work = if let Rule::StackChoice { ops, .. } = node.rule {
            self.run(seat, choice, ops, tell);
            Work::Ran
        } else {
            self.table.players[seat].queue.pop_head();
            match node.rule {
                Rule::Aim { target, attack, .. } => self.aim(seat, choice, *target, *attack, tell),
                rule if self.apply(seat, rule, tell) => Work::Applied,
                Rule::Rewrite(rewrite) => {
                    self.table.rewrites = self.table.rewrites.then(*rewrite);
                    tell(Event::Rewrote(*rewrite));
                    Work::Applied
                }
                _ => {
                    self.unfold(seat, choice, node, tell);
                    Work::Unfolded
                }
            }
        };
        self.trim_window(seat);
        work
    }

    /// Carries out `rule` if it is simple, which is to say a plain write, and tells whether it was.
    #[inline]
    fn apply(&mut self, seat: usize, rule: &Rule, tell: &mut impl Listener) -> bool {
        let table = &mut self.table;
        match *rule {
            Rule::GainCard { card, to } => _ = table.move_card(seat, card, Place::Supply, to, tell),
            Rule::GainCards(count) => table.draw(seat, count, Place::Hand, tell),
            Rule::GainActions(count) => table.add_actions(count, tell),
            Rule::GainBuys(count) => table.add_buys(count, tell),
            Rule::Draw { count, to } => table.draw(seat, count, to, tell),
            Rule::GainBonus(bonus) => table.add_bonus(seat, bonus, tell),
            _ => return false,
        }
        true
    }

    /// Puts the parts that apply where their compound choice was. They keep its attack flag and open no window.
    fn unfold(&mut self, seat: usize, choice: Choice, node: &Node, tell: &mut impl Listener) {
        let answer = choice.stack.top().unwrap_or(0);
        let enqueue = |game: &mut Self, part| game.enqueue(seat, node.part(part), choice.attack);
        match node.rule {
            Rule::And(parts) => {
                let done = parts.iter().take_while(|part| self.apply(seat, part, tell)).count();
                (done..parts.len()).rev().for_each(|part| enqueue(self, part));
            }
            Rule::Or(options) | Rule::PickN { options, .. } => {
                (0..options.len())
                    .rev()
                    .filter(|at| answer & 1 << at != 0)
                    .for_each(|part| enqueue(self, part));
            }
            Rule::If { condition, .. } => {
                let holds = self.test(seat, *condition, tell);
                enqueue(self, if holds { 0 } else { 1 });
            }
            Rule::Option { .. } => enqueue(self, if answer != 0 { 0 } else { 1 }),
            rule => unreachable!("{} has no parts to unfold", rule.kind()),
        }
    }

    fn test(&mut self, seat: usize, condition: Condition, tell: &mut impl Listener) -> bool {
        match condition {
            Condition::InHand(filter) => {
                self.table.players[seat].hand.iter().any(|&card| filter.admits(card))
            }
            Condition::Heads => self.table.flip(seat, tell),
        }
    }

    fn aim(
        &mut self,
        aimer: usize,
        choice: Choice,
        target: Target,
        attack: bool,
        tell: &mut impl Listener,
    ) -> Work {
        let node = self.book.node(choice.node);
        let seats = (aimer + 1..self.table.players.len()).chain(0..=aimer);
        for seat in seats.filter(|&seat| target.includes(seat, aimer)) {
            self.table.players[seat].queue.push_head(Choice::new(node.part(0), attack || choice.attack));
            if attack {
                self.table.players[seat].open_window();
                tell(Event::Attacked { victim: seat, card: node.card });
            }
        }
        if attack { Work::Landed } else { Work::Aimed }
    }

    /// Puts a node at the head of a queue, unless it would do nothing there.
    #[inline]
    pub(crate) fn enqueue(&mut self, seat: usize, node: NodeId, attack: bool) {
        if !self.book.node(node).rule.is_nothing() {
            self.table.players[seat].queue.push_head(Choice::new(node, attack));
        }
    }
}
