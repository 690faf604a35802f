//! The request `case`, for a served side.

use std::io::{self, Write};
use std::time::Instant;

use arbitrary::Unstructured;
use serde::Deserialize;
use serde_json::Value;

use super::{Answer, END, Request, Server, line_of};
use crate::failure::guard;
use crate::game::{Description, Followed, Play};
use crate::policy::Weights;
use crate::random;

#[derive(Deserialize)]
pub(super) struct WholeCase {
    setup: Value,
    engine: Option<Followed>,
    symmetry: Option<usize>,
    #[serde(default)]
    steps: Vec<Scripted>,
    policy: Option<Weights>,
    #[serde(default)]
    without: Vec<String>,
    room: Option<usize>,
    #[serde(default)]
    interval: f64,
}

#[derive(Deserialize)]
struct Scripted {
    #[serde(flatten)]
    request: Request,
    #[serde(default)]
    illegal: bool,
}

impl Server<'_> {
    pub(super) fn play_case(&mut self, case: WholeCase, output: &mut dyn Write) -> io::Result<()> {
        let (policy, mut steps) = (case.policy.unwrap_or_default(), case.steps.into_iter());
        let (mut dice, mut made) = (random::Dice::new(policy.seed.into(), 0), Vec::new());
        let (mut room, mut flushed) = (case.room.unwrap_or(usize::MAX), Instant::now());
        let mut next = Some(Scripted {
            request: Request::Start { setup: case.setup, engine: case.engine, symmetry: case.symmetry },
            illegal: false,
        });
        while let Some(Scripted { request, illegal }) = next.take() {
            let mut answer =
                guard("engine", || self.answer(request, &case.without)).and_then(|answer| answer);
            if let Ok(Answer::State(state)) = &mut answer
                && state.broken.is_empty()
                && state.refused.is_some() == illegal
                && room > 0
            {
                let mut panic = None;
                next = steps.next().or_else(|| {
                    let goes_on = made.len() < policy.most && !state.over && !state.plays.is_empty();
                    state.next = goes_on.then(|| {
                        guard("engine", || self.choose(&policy, &mut made, &mut dice))
                            .map_err(|stop| panic = Some(stop))
                            .ok()
                    })??;
                    Some(Scripted {
                        request: Request::Play { play: state.plays.get(state.next?)?.clone(), engine: None },
                        illegal: false,
                    })
                });
                answer = panic.map_or(answer, Err);
            }
            let line = line_of(answer);
            room = room.saturating_sub(line.len());
            writeln!(output, "{line}")?;
            if flushed.elapsed().as_secs_f64() >= case.interval {
                output.flush()?;
                flushed = Instant::now();
            }
        }
        writeln!(output, "{END}")
    }

    /// By the side's own choice or weights, or else by the policy.
    fn choose(
        &self,
        policy: &Weights,
        made: &mut Vec<(String, Description)>,
        dice: &mut random::Dice,
    ) -> Option<usize> {
        let rules = &self.current.as_ref()?.1.rules;
        let (plays, described) =
            (rules.plays().0, |play: Play| (play.to_string(), self.game.describe(&play)));
        let own = rules
            .choose(&*plays, &mut Unstructured::new(&dice.bytes::<256>()))
            .and_then(|own| plays.iter().position(|play| play == own));
        let at = own.or_else(|| dice.weighted(rules.weights(&*plays)?.into_iter().take(plays.len())));
        let at =
            at.unwrap_or_else(|| policy.choose(&Vec::from_iter(plays.iter().map(described)), made, dice));
        made.push(described(plays.get(at)));
        Some(at)
    }
}
