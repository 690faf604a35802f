//! The model: each card's text as straight code, with no tree and no rewrite.

use crate::{Card, Dice, FULL_HAND, FULL_LIFE, Fighter, Play, State};

/// A duel in progress, as the rules say it goes.
#[derive(Clone, Debug)]
pub struct Model(pub State);

impl Model {
    /// Every legal play, once.
    pub fn legal_plays(&self) -> Vec<Play> {
        let State { turn, fighters, .. } = &self.0;
        if fighters[0].life == 0 || fighters[1].life == 0 {
            return Vec::new();
        }
        let held = Card::ALL.iter().copied().filter(|card| fighters[*turn].hand.contains(card));
        held.map(Play::Cast).chain([Play::Rest]).collect()
    }

    /// Makes a play, if it is legal.
    pub fn apply(&mut self, play: Play) -> Result<(), &'static str> {
        if !self.legal_plays().contains(&play) {
            return Err("that is not a legal play");
        }
        let State { turn, dice, fighters } = &mut self.0;
        let [me, foe] = fighters.get_disjoint_mut([*turn, 1 - *turn]).expect("there are two seats");
        match play {
            Play::Cast(card) => cast(card, me, foe, dice),
            Play::Rest => (0..2).for_each(|_| draw(me, dice)),
        }
        *turn = 1 - *turn;
        Ok(())
    }
}

fn cast(card: Card, me: &mut Fighter, foe: &mut Fighter, dice: &mut Dice) {
    me.hand.remove(me.hand.iter().take_while(|&&held| held != card).count());
    match card {
        Card::Strike => hurt(foe, 3),
        Card::Mend => heal(me, 4),
        Card::Drain => {
            hurt(foe, 2);
            heal(me, 2);
        }
        Card::Ward => me.shield = 3,
        Card::Gamble if dice.heads() => hurt(foe, 6),
        Card::Gamble => hurt(me, 2),
        Card::Rally if me.life < foe.life => {
            heal(me, 5);
            draw(me, dice);
        }
        Card::Rally => hurt(foe, 1),
        Card::Hex => foe.hexed = true,
    }
    me.hexed = false;
}

fn heal(fighter: &mut Fighter, points: usize) {
    if fighter.hexed { hurt(fighter, points) } else { fighter.life += points.min(FULL_LIFE - fighter.life) }
}

fn hurt(fighter: &mut Fighter, points: usize) {
    for _ in 0..points {
        if fighter.shield > 0 {
            fighter.shield -= 1;
        } else if fighter.life > 0 {
            fighter.life -= 1;
        }
    }
}

fn draw(fighter: &mut Fighter, dice: &mut Dice) {
    if fighter.hand.len() < FULL_HAND {
        fighter.hand.push(dice.card());
    }
}
