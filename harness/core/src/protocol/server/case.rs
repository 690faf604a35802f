//! The request `case`, for a served side.

use std::io::{self, Write};
use std::time::Instant;

use serde::Deserialize;
use serde_json::Value;

use super::{Answer, END, Request, Server, line_of};
use crate::executor::{is_ruled_out, own_choice};
use crate::failure::guard;
use crate::game::Followed;
use crate::policy::{CasePolicy, Chooser, Dictionary};

#[derive(Deserialize)]
pub(super) struct WholeCase {
    setup: Value,
    engine: Option<Followed>,
    symmetry: Option<usize>,
    #[serde(default)]
    steps: Vec<Scripted>,
    #[serde(default, deserialize_with = "CasePolicy::read")]
    policy: CasePolicy,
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
        let (policy, mut steps) = (case.policy, case.steps.into_iter());
        let prefer = policy.prefer.iter().filter_map(|play| self.game.parse_play(play.as_str()?).ok());
        let (prefer, mut dictionary, mut left) = (Vec::from_iter(prefer), Dictionary::default(), policy.most);
        let mut chooser = Chooser::new(self.game, &policy.weights, &mut dictionary);
        chooser.begin(policy.seed, &prefer);
        let (mut room, mut flushed) = (case.room.unwrap_or(usize::MAX), Instant::now());
        let mut next = Some(Scripted {
            request: Request::Start { setup: case.setup, engine: case.engine, symmetry: case.symmetry },
            illegal: false,
        });
        while let Some(Scripted { request, illegal }) = next.take() {
            let mut answer = self.guarded_answer(request, &case.without);
            if let Ok(Answer::State(state)) = &mut answer
                && state.broken.is_empty()
                && state.refused.is_some() == illegal
                && room > 0
            {
                let mut panic = None;
                next = steps.next().or_else(|| {
                    let goes_on = left > 0 && !state.over && !state.plays.is_empty();
                    state.next = goes_on.then(|| {
                        left -= 1;
                        guard(self.who.name(), || self.choose(&mut chooser))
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

    fn choose(&self, chooser: &mut Chooser<'_>) -> Option<usize> {
        let rules = &*self.current.as_ref()?.1.rules;
        let plays = rules.plays().0;
        let preferred = chooser.preferred(&*plays).filter(|play| !is_ruled_out(rules, &*plays, play));
        let own = preferred
            .or_else(|| own_choice(rules, &*plays, &mut chooser.dice).filter(|own| plays.contains(own)));
        let chosen = chooser.choose(&*plays, own);
        plays.iter().position(|play| play == chosen)
    }
}
