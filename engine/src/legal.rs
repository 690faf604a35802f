//! Listing the legal plays.

use crate::offer::Offer;
use crate::question::Question;
use crate::rules::Rule;
use crate::{Card, Game, Label, Labels, Play, Verb};

impl Game {
    /// Gives every legal play once and returns true.
    ///
    /// A pick can have more answers than could ever be listed. If it has more than `limit`, this gives the first
    /// `limit` of them and returns false. No other question is limited.
    ///
    /// Cards ascend, and come before `end` or `done`; `yes` comes before `no`. Picks and choices are in
    /// lexicographic order, and each one ascends unless its order matters.
    pub fn for_each_play(&self, limit: usize, mut each: impl FnMut(Play)) -> bool {
        let Some((seat, question)) = self.question() else { return true };
        let table = &self.table;
        let player = &table.players[seat];
        let by_seat = |verb| Play { seat, verb };
        match question {
            Question::Action => {
                if table.actions > 0 {
                    names(&player.hand)
                        .filter(|card| card.is_action())
                        .for_each(|card| each(by_seat(Verb::Play(card))));
                }
                each(by_seat(Verb::End));
            }
            Question::Buy => {
                if table.buys > 0 {
                    let piles =
                        self.supply().iter().filter(|(card, size)| *size > 0 && card.cost() <= table.coins);
                    piles.for_each(|&(card, _)| each(by_seat(Verb::Buy(card))));
                }
                each(by_seat(Verb::End));
            }
            Question::React => {
                names(&player.window).for_each(|card| each(by_seat(Verb::React(card))));
                each(by_seat(Verb::Done));
            }
            Question::Pick(pick) => {
                return Offer::new(table, seat, pick)
                    .for_each_answer(limit, |cards| each(by_seat(Verb::Pick(cards))));
            }
            Question::Choose { count, options } => {
                for_each_choice(count, options, |labels| each(by_seat(Verb::Choose(labels))));
            }
            Question::YesNo => {
                each(by_seat(Verb::Yes));
                each(by_seat(Verb::No));
            }
        }
        true
    }
}

/// Each name among ascending cards, once.
fn names(cards: &[Card]) -> impl Iterator<Item = Card> {
    cards.chunk_by(|a, b| a == b).map(|run| run[0])
}

fn for_each_choice(count: usize, options: &[(Label, Rule)], mut each: impl FnMut(Labels)) {
    let mut labels: Labels = options.iter().map(|option| option.0).collect();
    labels.sort_unstable();
    // With the first label as the highest bit, descending sets of one size are in lexicographic order.
    let highest = 1u32 << labels.len() >> 1;
    for set in (0..1u32 << labels.len()).rev().filter(|set| set.count_ones() as usize == count) {
        each((0..labels.len()).filter(|at| set & highest >> at != 0).map(|at| labels[at]).collect());
    }
}
