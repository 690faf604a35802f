//! The stack machine, for effects in which one instruction feeds the next.
//!
//! A program's whole state is in its [`Choice`], which stays at the head of the queue while it waits for an
//! answer. The machine is total: a stack that does not suit an instruction, which only forged bytes can give,
//! stops the program.

use serde::{Deserialize, Serialize};

use crate::choice::Choice;
use crate::event::Listener;
use crate::rules::{Bonus, Op, Place, Rule};
use crate::{Card, Game, count};

/// A program's values. A card is stored as its position in [`Card::ALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stack {
    len: u8,
    /// Unused cells are 0, so that equal stacks compare equal.
    cells: [u32; 3],
}

impl Stack {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The values, bottom first; `None` if the stack is malformed.
    pub(crate) fn values(&self) -> Option<&[u32]> {
        let (used, unused) = self.cells.split_at_checked(self.len.into())?;
        unused.iter().all(|&cell| cell == 0).then_some(used)
    }

    #[inline]
    pub(crate) fn top(&self) -> Option<u32> {
        self.cells.get(usize::from(self.len.checked_sub(1)?)).copied()
    }

    fn push(&mut self, value: u32) -> Option<()> {
        *self.cells.get_mut(usize::from(self.len))? = value;
        self.len += 1;
        Some(())
    }

    fn pop(&mut self) -> Option<u32> {
        self.len = self.len.checked_sub(1)?;
        self.cells.get_mut(usize::from(self.len)).map(std::mem::take)
    }

    /// Pushes a card, if there is room.
    pub fn push_card(&mut self, card: Card) -> Option<()> {
        self.push(card as u32)
    }

    /// Pops a card, if there is one.
    pub fn pop_card(&mut self) -> Option<Card> {
        Card::ALL.get(self.pop()? as usize).copied()
    }
}

/// Why a program that has not stopped gives up its small step.
enum Pause {
    /// It needs an answer, has jumped back or has reached its end.
    Wait,
    /// A card's text comes first.
    Follow(Card),
}

impl Game {
    /// Runs the program at the head of a queue for one small step.
    pub(crate) fn run(&mut self, seat: usize, mut choice: Choice, ops: &[Op], tell: &mut impl Listener) {
        let pause = self.execute(seat, &mut choice, ops, tell);
        self.update_head(seat, pause.is_some().then_some(choice));
        if let Some(Pause::Follow(card)) = pause {
            self.follow(seat, card, tell);
        }
    }

    /// Executes instructions until the program pauses, or stops early (`None`).
    fn execute(
        &mut self,
        seat: usize,
        choice: &mut Choice,
        ops: &[Op],
        tell: &mut impl Listener,
    ) -> Option<Pause> {
        let (table, Choice { next_op, stack, .. }) = (&mut self.table, choice);
        while let Some(&op) = ops.get(usize::from(*next_op)) {
            let this_op = *next_op;
            *next_op += 1;
            match op {
                Op::GainUpTo(..) if stack.is_empty() => return None,
                Op::Pick(_) | Op::PickOne(_) | Op::GainUpTo(..) | Op::Ask => {
                    *next_op = this_op;
                    break;
                }
                Op::Follow => return stack.pop_card().map(Pause::Follow),
                Op::TurnOver(to) => stack.push_card(table.turn_over(seat, to, tell)?)?,
                Op::Move(from, to) => {
                    table.move_card(seat, stack.pop_card()?, from, to, tell).then_some(())?
                }
                Op::Draw | Op::GainCards => table.draw(seat, stack.pop()?, Place::Hand, tell),
                Op::GainCoins => table.add_bonus(seat, Bonus::Coins(stack.pop()?), tell),
                Op::Size(place) => stack.push(count::of(table.cards(seat, place).len()))?,
                Op::Cost => stack.pop_card().and_then(|card| stack.push(card.cost()))?,
                Op::Is(filter) => stack.pop_card().and_then(|card| stack.push(filter.admits(card).into()))?,
                Op::Add(more) => {
                    stack.pop().and_then(|value| stack.push(value.saturating_add(more.into())))?
                }
                Op::Dup => stack.push(stack.top()?)?,
                Op::Drop => _ = stack.pop()?,
                Op::StopBelow(bound) => (stack.pop()? >= bound.into()).then_some(())?,
                Op::StopAt(bound) => (stack.pop()? < bound.into()).then_some(())?,
                Op::JumpIfZero(to) => *next_op = if stack.pop()? == 0 { to } else { *next_op },
                Op::Jump(to) => *next_op = to,
            }
            // Each round of a loop is a step of its own, so a step always ends even if a program does not.
            if *next_op <= this_op {
                break;
            }
        }
        Some(Pause::Wait)
    }

    /// Gives the head of a queue the result of its pick. A choice that was only a pick is finished.
    pub(crate) fn resume_after_pick(&mut self, seat: usize, cards: &[Card]) {
        let resumed = self.table.players[seat].queue.head().copied().and_then(|mut choice| {
            let Rule::StackChoice { ops, .. } = self.book.node(choice.node).rule else { return None };
            match ops[usize::from(choice.next_op)] {
                Op::PickOne(_) => choice.stack.push_card(*cards.first()?)?,
                Op::GainUpTo(..) => _ = choice.stack.pop()?,
                _ => choice.stack.push(count::of(cards.len()))?,
            }
            choice.next_op += 1;
            Some(choice)
        });
        self.update_head(seat, resumed);
    }

    /// Gives the head of a queue its answer: 1 for yes and 0 for no, or a bit for each option chosen.
    pub(crate) fn answer(&mut self, seat: usize, answer: u32) {
        let answered = self.table.players[seat].queue.head().copied().and_then(|mut choice| {
            choice.stack.push(answer)?;
            choice.next_op += u8::from(matches!(self.book.node(choice.node).rule, Rule::StackChoice { .. }));
            Some(choice)
        });
        self.update_head(seat, answered);
        self.trim_window(seat);
    }

    /// Updates the head in place, or removes it if it has stopped (`None`) or is a program that has reached its end.
    fn update_head(&mut self, seat: usize, updated: Option<Choice>) {
        let queue = &mut self.table.players[seat].queue;
        let (Some(head), Some(choice)) = (queue.head_mut(), updated) else { return queue.pop_head() };
        let node = self.book.node(choice.node);
        match node.rule {
            Rule::StackChoice { ops, .. } if usize::from(choice.next_op) >= ops.len() => {
                queue.pop_head();
                self.enqueue(seat, node.part(0), choice.attack);
            }
            _ => *head = choice,
        }
    }
}
