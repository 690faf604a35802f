//! Taking a play. Every check comes before the first write, so a refusal changes nothing.

use crate::event::{Listener, unheard};
use crate::offer::Offer;
use crate::question::Question;
use crate::rules::{Pick, Rule};
use crate::{Card, Event, Game, Label, Phase, Play, Refusal, Verb};

impl Game {
    /// Takes a play and advances to the next real decision.
    pub fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        self.play_with(play, &mut unheard)
    }

    /// Like [`play`](Self::play), and tells `listener` what happens.
    pub fn play_with(&mut self, play: &Play, listener: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        self.submit_with(play, listener)?;
        // These are most plays, and they queue no choice.
        if !matches!(play.verb, Verb::Buy(_) | Verb::End) {
            self.advance_with(listener);
        }
        Ok(())
    }

    /// Takes a play, and leaves what follows from it to [`step`](Self::step) or [`advance`](Self::advance).
    pub fn submit(&mut self, play: &Play) -> Result<(), Refusal> {
        self.submit_with(play, &mut unheard)
    }

    /// Like [`submit`](Self::submit), and tells `listener` what happens.
    pub fn submit_with(&mut self, play: &Play, listener: &mut impl FnMut(Event)) -> Result<(), Refusal> {
        let (seat, question) = match self.question() {
            Some(asked) => asked,
            None if self.table.phase == Phase::Over => return Err(Refusal::GameOver),
            None => return Err(Refusal::StepsPending),
        };
        if play.seat != seat {
            return Err(Refusal::OtherSeatToAct(seat));
        }
        match (question, &play.verb) {
            (Question::Action, Verb::Play(card)) => self.play_action(*card, listener)?,
            (Question::Action, Verb::End) => self.table.end_action_phase(listener),
            (Question::Buy, Verb::Buy(card)) => self.table.buy(*card, listener)?,
            (Question::Buy, Verb::End) => self.table.end_buy_phase(listener),
            (Question::React, Verb::React(card)) => self.react(seat, *card, listener)?,
            (Question::React, Verb::Done) => self.table.players[seat].window.clear(),
            (Question::Pick(pick), Verb::Pick(cards)) => {
                Offer::new(&self.table, seat, pick).judge(cards)?;
                self.answer_pick(seat, pick, cards, listener);
            }
            (Question::Choose { count, options }, Verb::Choose(labels)) => {
                self.answer(seat, chosen(count, options, labels)?);
            }
            (Question::YesNo, Verb::Yes) => self.answer(seat, 1),
            (Question::YesNo, Verb::No) => self.answer(seat, 0),
            _ => return Err(Refusal::WrongVerb(question.asking())),
        }
        Ok(())
    }

    /// Moves the cards of a legal answer to the pick at the head of a queue.
    pub(crate) fn answer_pick(&mut self, seat: usize, pick: Pick, cards: &[Card], tell: &mut impl Listener) {
        if !cards.is_empty() {
            self.table.move_cards(seat, cards, pick.from, pick.to, tell);
        }
        self.resume_after_pick(seat, cards);
        self.trim_window(seat);
    }
}

/// The options that `labels` name, as one bit for each.
fn chosen(count: usize, options: &[(Label, Rule)], labels: &[Label]) -> Result<u32, Refusal> {
    if labels.len() != count {
        return Err(Refusal::WrongCount { named: labels.len(), min: count, max: count });
    }
    labels.iter().try_fold(0, |set, &label| {
        let at = options.iter().position(|option| option.0 == label).ok_or(Refusal::NoSuchOption(label))?;
        if set & 1 << at == 0 { Ok(set | 1 << at) } else { Err(Refusal::RepeatedOption(label)) }
    })
}
