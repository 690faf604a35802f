//! The games that `search` imagines in a program's own lab. Each is a `simulate` in which every seat is open.

use serde_json::{Value, json};

use super::{Hosted, Played};
use crate::arena::Deal;
use crate::caveat::Caveat;
use crate::search::{Ending, LONGEST_PLAYOUT, Line, Moment, Stage, Trouble};
use crate::winners;

pub(super) struct Imagined<'h> {
    pub(super) hosted: &'h Hosted,
    pub(super) deal: &'h Deal<'h>,
}

impl Imagined<'_> {
    /// The request holds nothing of the real game but its rule set and its number of seats.
    fn request(&self, seed: u32, most_plays: usize) -> Value {
        let mut request = self.hosted.request(self.deal, true);
        request["seats"] = vec![json!({"bot": null, "seed": 0}); self.deal.seats.len()].into();
        (request["seed"], request["max_plays"]) = (seed.into(), most_plays.into());
        request
    }

    fn follow(
        &self,
        line: &Line,
        further: usize,
        (key, value): (&str, usize),
    ) -> Result<Option<Played>, Trouble> {
        let mut request = self.request(0, line.plays.len() + further);
        (request["setup"], request["given"], request[key]) =
            (line.setup.clone(), json!(line.plays), value.into());
        let played = self.hosted.simulate(&request)?;
        Ok((played.illegal.is_none() && played.unsupported.is_none()).then_some(played))
    }
}

impl Stage for Imagined<'_> {
    fn opening(&self, seed: u32) -> Result<Value, Trouble> {
        Ok(self.hosted.line_of(&self.hosted.simulate(&self.request(seed, 0))?)?.setup)
    }

    fn look(&self, line: &Line, watcher: usize) -> Result<Option<Moment>, Trouble> {
        Ok(self.follow(line, 1, ("watcher", watcher))?.and_then(
            |Played { waiting, sight, position, .. }| {
                waiting.map(|it| Moment { seat: Some(it.seat), plays: it.plays, odds: None, sight, position })
            },
        ))
    }

    fn play_on(&self, line: &Line, seed: u32) -> Result<Option<Ending>, Trouble> {
        Ok(self.follow(line, LONGEST_PLAYOUT, ("onward", seed as usize))?.map(|played| {
            let plays: Vec<_> = played.plays.into_iter().flatten().skip(line.plays.len()).collect();
            let winners = winners::read(&played.winners).ok().filter(|_| !played.stuck).unwrap_or_default();
            Ending { winners, length: plays.len(), plays }
        }))
    }

    fn caveat(&self) -> Option<Caveat> {
        None
    }
}
