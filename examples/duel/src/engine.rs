//! The engine: an interpreter of rules trees. It knows nothing of misplay.

use std::mem;

use crate::{Card, FULL_HAND, FULL_LIFE, Play, Rewrite, Rule, State, Target};

/// A duel in progress.
#[derive(Clone, Debug)]
pub struct Engine {
    state: State,
    hex: Rewrite,
}

impl Engine {
    /// Starts from a position. A hexed fighter's card is rewritten by `hex`.
    pub fn new(state: State, hex: Rewrite) -> Self {
        Self { state, hex }
    }

    /// The position now.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// Every legal play, once. There are none when the duel is over.
    pub fn legal_plays(&self) -> impl Iterator<Item = Play> {
        let plays = Card::ALL.iter().map(|&card| Play::Cast(card)).chain([Play::Rest]);
        plays.filter(|&play| self.judge(play).is_ok())
    }

    /// Makes a play, or says why not.
    pub fn apply(&mut self, play: Play) -> Result<(), &'static str> {
        let rule = match self.judge(play)? {
            Some(slot) => self.take_card(slot),
            None => Rule::All(vec![Rule::Draw, Rule::Draw]),
        };
        self.run(&rule);
        self.state.turn ^= 1;
        Ok(())
    }

    /// The place in the hand of the card that a legal play uses, if it uses one.
    fn judge(&self, play: Play) -> Result<Option<usize>, &'static str> {
        if self.state.is_over() {
            return Err("the duel is over");
        }
        let Play::Cast(card) = play else { return Ok(None) };
        let hand = &self.state.fighters[self.state.turn].hand;
        hand.iter().position(|&held| held == card).map(Some).ok_or("that card is not in the hand")
    }

    fn take_card(&mut self, slot: usize) -> Rule {
        let caster = &mut self.state.fighters[self.state.turn];
        let rule = Rule::of(caster.hand.remove(slot));
        if mem::take(&mut caster.hexed) { (self.hex)(rule) } else { rule }
    }

    fn run(&mut self, rule: &Rule) {
        let State { turn, dice, fighters: [first, second] } = &mut self.state;
        let (caster, foe) = if *turn == 0 { (first, second) } else { (second, first) };
        match rule {
            Rule::Damage(target, amount) => {
                let victim = if *target == Target::Caster { caster } else { foe };
                let blocked = victim.shield.min(*amount);
                victim.shield -= blocked;
                victim.life = victim.life.saturating_sub(amount - blocked);
            }
            Rule::Heal(amount) => caster.life = FULL_LIFE.min(caster.life + amount),
            Rule::Shield(amount) => caster.shield = *amount,
            Rule::Draw if caster.hand.len() < FULL_HAND => caster.hand.push(dice.card()),
            Rule::Draw => {}
            Rule::Hex => foe.hexed = true,
            Rule::All(rules) => rules.iter().for_each(|rule| self.run(rule)),
            Rule::Flip(rules) => {
                let side = if dice.heads() { &rules[0] } else { &rules[1] };
                self.run(side);
            }
            Rule::IfBehind(rules) => {
                let branch = if caster.life < foe.life { &rules[0] } else { &rules[1] };
                self.run(branch);
            }
        }
    }
}
