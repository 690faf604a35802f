//! What a user of another tester would write: numbers choose the openings and the plays, and lockstep checks them.

use fastrand::Rng;
use misplay::{Lockstep, Stop};

use crate::Unaided;

const STEPS_TO_AN_EARLIER_PLAY: u32 = 10;

pub struct Walk<'g> {
    game: &'g Unaided<'g>,
    pair: Option<Lockstep<Unaided<'g>>>,
    /// Half the games choose a verb first, as with one rule for each verb. The others choose among all plays.
    by_verb: bool,
    /// One play of each decision so far. Most are illegal by now, and both sides must refuse those.
    earlier: Vec<String>,
}

impl<'g> Walk<'g> {
    pub fn new(game: &'g Unaided<'g>) -> Self {
        Self { game, pair: None, by_verb: false, earlier: Vec::new() }
    }

    /// Makes one play, or starts a game if none is going on. So no number is wasted.
    pub fn step(&mut self, choice: u32) -> Result<(), Stop> {
        let random = &mut Rng::with_seed(choice.into());
        let Some(pair) = &mut self.pair else {
            self.pair = Some(Lockstep::start(self.game, &(self.game.subject.opening)(choice))?);
            self.by_verb = random.bool();
            self.earlier.clear();
            return Ok(());
        };
        let is_over = pair.plays().is_empty();
        let play = if is_over || random.u32(..STEPS_TO_AN_EARLIER_PLAY) == 0 {
            random.choice(&self.earlier).cloned()
        } else {
            self.earlier.extend(random.choice(pair.plays()).cloned());
            choose(pair.plays(), self.by_verb, random).cloned()
        };
        play.map(|play| pair.play(self.game, &play)).transpose()?;
        self.pair.take_if(|_| is_over);
        Ok(())
    }

    /// Four bytes for the first opening, and two for each step.
    pub fn through(mut self, bytes: &[u8], one_game: bool) -> Result<(), Stop> {
        let Some((opening, steps)) = bytes.split_first_chunk() else { return Ok(()) };
        self.step(u32::from_le_bytes(*opening))?;
        for step in steps.as_chunks().0 {
            if one_game && self.pair.is_none() {
                break;
            }
            self.step(u16::from_le_bytes(*step).into())?;
        }
        Ok(())
    }
}

fn choose<'p>(plays: &'p [String], by_verb: bool, random: &mut Rng) -> Option<&'p String> {
    if !by_verb {
        return random.choice(plays);
    }
    let verbs: Vec<_> = plays.chunk_by(|a, b| verb(a) == verb(b)).collect();
    let plays = random.choice(verbs)?;
    random.choice(plays)
}

/// The text up to the end of its first word.
fn verb(play: &str) -> &str {
    let start = play.find(char::is_alphabetic).unwrap_or(0);
    play[start..].find(|c: char| !c.is_alphabetic()).map_or(play, |length| &play[..start + length])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Aid, all};

    #[test]
    fn a_lone_verb_is_not_drowned_by_amounts() {
        let plays: Vec<_> = (0..1000).map(|it| format!("0 raise {it}")).chain(["0 fold".into()]).collect();
        let random = &mut Rng::with_seed(1);
        let folds = (0..100).filter(|_| choose(&plays, true, random) == plays.last()).count();
        assert!((35..65).contains(&folds), "{folds}");
    }

    #[test]
    fn a_walk_fails_only_with_a_fault() {
        let (subjects, mut bytes) = (all(), [0; 1000]);
        Rng::with_seed(1).fill(&mut bytes);
        let walk = |faults| {
            Walk::new(&Unaided { subject: &subjects[0], faults, aid: Aid::Nothing }).through(&bytes, false)
        };
        assert!(walk(Vec::new()).is_ok());
        assert!(walk(vec!["in-play-reshuffled"]).is_err() || walk(vec!["refusal-changes-state"]).is_err());
    }
}
