//! The games that `search` imagines under a [`RuleSet`].

use misplay::Stop;
use serde_json::Value;

use crate::arena::Deal;
use crate::caveat::Caveat;
use crate::search::{Ending, LONGEST_PLAYOUT, Line, Moment, Searcher, Stage, Trouble};
use crate::{Dice, RuleSet, Scorecard};

/// The searches of one real game.
pub(super) struct Imagined<'r, R: RuleSet> {
    stage: Replayed<'r, R>,
    searchers: Vec<Searcher<'r>>,
    real: Line,
}

/// A setup is a seed here.
struct Replayed<'r, R: RuleSet> {
    rules: &'r R,
    blank: Scorecard,
}

impl<'r, R: RuleSet> Imagined<'r, R> {
    pub(super) fn new(rules: &'r R, deal: &Deal<'r>, card: &Scorecard) -> Self {
        let (searchers, real) = (Searcher::for_each_seat(deal), Line::starting(deal.seed.into()));
        Self { stage: Replayed { rules, blank: card.spare() }, searchers, real }
    }

    pub(super) fn follow(&mut self, play: &R::Play) {
        self.real.plays.push(self.stage.rules.spell(play));
    }

    pub(super) fn choose(
        &mut self,
        state: &R::State,
        seat: usize,
        plays: &[R::Play],
        card: &mut Scorecard,
    ) -> Result<usize, Stop> {
        let (stage, searcher, rules) = (&self.stage, &mut self.searchers[seat], self.stage.rules);
        let chosen = if rules.redeal(state, seat, &mut Dice::new(0)).is_some() {
            searcher.best(plays.len(), |_, play, dice| {
                let mut card = stage.blank.spare();
                let mut world = rules.redeal(state, seat, dice);
                world.take_if(|world| rules.play(world, &plays[play], &mut card).is_err());
                Ok(world.and_then(|world| stage.finish(world, card, dice, |_| ())))
            })
        } else {
            searcher.choose(
                stage,
                &self.real,
                &plays.iter().map(|it| rules.spell(it)).collect::<Vec<_>>(),
                card,
            )
        };
        chosen.map_err(|trouble| trouble.stop)
    }
}

impl<R: RuleSet> Replayed<'_, R> {
    /// Who is to play, and what. Nobody is, in a game that is over.
    fn list(&self, state: &R::State, plays: &mut Vec<R::Play>) -> Option<usize> {
        plays.clear();
        self.rules.to_act(state).inspect(|_| self.rules.plays(state, plays))
    }

    fn reach(&self, line: &Line) -> Option<(R::State, Scorecard)> {
        let (mut state, mut card) = (self.rules.start(line.setup.as_u64()? as u32), self.blank.spare());
        let mut plays = Vec::new();
        for text in &line.plays {
            self.list(&state, &mut plays)?;
            let play = plays.iter().find(|play| self.rules.spell(play) == *text)?;
            self.rules.play(&mut state, play, &mut card).ok()?;
        }
        Some((state, card))
    }

    fn finish(
        &self,
        mut state: R::State,
        mut card: Scorecard,
        dice: &mut Dice,
        mut note: impl FnMut(&R::Play),
    ) -> Option<Ending> {
        let (mut plays, mut length) = (Vec::new(), 0);
        while self.list(&state, &mut plays).is_some() {
            if plays.is_empty() || length == LONGEST_PLAYOUT {
                return Some(Ending { winners: Vec::new(), length, plays: Vec::new() });
            }
            let play = &plays[dice.below(plays.len())];
            self.rules.play(&mut state, play, &mut card).ok()?;
            note(play);
            length += 1;
        }
        self.rules.finish(&state, &mut card);
        Some(Ending { winners: card.winners().collect(), length, plays: Vec::new() })
    }
}

impl<R: RuleSet> Stage for Replayed<'_, R> {
    fn opening(&self, seed: u32) -> Result<Value, Trouble> {
        Ok(seed.into())
    }

    fn look(&self, line: &Line, _: usize) -> Result<Option<Moment>, Trouble> {
        Ok(self.reach(line).map(|(state, _)| {
            let mut plays = Vec::new();
            Moment {
                seat: self.list(&state, &mut plays),
                plays: plays.iter().map(|play| self.rules.spell(play)).collect(),
                // Two sights cannot be compared, so the last play stands in for one.
                sight: line.plays.last().cloned().into(),
                ..Moment::default()
            }
        }))
    }

    fn play_on(&self, line: &Line, seed: u32) -> Result<Option<Ending>, Trouble> {
        let mut plays = Vec::new();
        let ending = self.reach(line).and_then(|(state, card)| {
            self.finish(state, card, &mut Dice::new(seed), |play| plays.push(self.rules.spell(play)))
        });
        Ok(ending.map(|ending| Ending { plays, ..ending }))
    }

    fn caveat(&self) -> Option<Caveat> {
        Some(Caveat::EveryPlay)
    }
}
