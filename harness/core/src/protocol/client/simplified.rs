//! A simplified model in a program. It is asked play by play, since it goes on from the outcomes that the engine matched.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use serde_json::json;

use super::Program;
use super::link::Link;
use super::pool::Wait;
use super::reading::Reading;
use super::session::engine_key;
use super::state::Reply;
use crate::case::{Move, Step};
use crate::checks::chance;
use crate::failure::raise;
use crate::game::{DynGame, DynSimplified, Followed, Listing, Opinion, Outcome, Question};
use crate::json::plain;

pub(super) struct SimplifiedSession<'g> {
    pub(super) game: DynGame<'g>,
    pub(super) program: &'g Program,
    pub(super) link: Arc<Link>,
    pub(super) wait: Wait<'g>,
}

impl DynSimplified for SimplifiedSession<'_> {
    fn answer(&mut self, question: Question<'_>, followed: Option<Followed>) -> Opinion {
        let (program, pool, engine) = (self.program, &self.program.pool, engine_key(followed.as_ref()));
        let begin = |op, key, value| {
            (op, format!(r#"{{"op":"{op}","{key}":{value}{}{engine}}}"#, program.side_key()))
        };
        let (op, request) = match question {
            Question::Start(setup) => begin("start", "setup", setup.json().to_string()),
            Question::Adopt(view) => begin("adopt", "view", view.text()),
            Question::Play(play, from) => {
                let more = format!(r#","from":{}{engine}"#, json!(from));
                ("play", program.request(&Move::Play(Step::legal(play.clone())), &more))
            }
        };
        let answer = self
            .link
            .send(&request)
            .and_then(|_| pool.receive(&mut self.link.slot(), op, self.wait, is_usual));
        let mut reply = answer.unwrap_or_else(|stop| raise(stop));
        if op == "play" { &pool.has_played } else { &pool.has_started }.store(true, Relaxed);
        if let Some(why) = &reply.impossible {
            raise(chance::impossible(&plain(why)))
        } else if let Some(why) = &reply.refused {
            Opinion::Refused(plain(why))
        } else if reply.unmodelled || reply.unsupported.is_some() {
            Opinion::Unmodelled
        } else {
            let states = reply.any_of.take().unwrap_or_else(|| vec![reply]);
            Opinion::AnyOf(states.into_iter().map(|state| self.outcome(op, state)).collect())
        }
    }
}

impl SimplifiedSession<'_> {
    fn outcome(&self, op: &str, mut state: Reply) -> Outcome {
        let reading = Reading { game: self.game, program: self.program, link: &self.link };
        self.program.pool.limits.lens.apply(&mut state);
        reading.learn_from(op, &mut state);
        let Some(view) = &state.view else {
            reading.reject(format_args!("answered `{op}` with an outcome that has no `view`"))
        };
        let is_complete =
            state.plays.is_some() && state.all_plays.unwrap_or(self.program.handshake().all_plays);
        Outcome {
            view: reading.view(view.get()),
            plays: reading.plays(state.listed()),
            listing: if is_complete { Listing::All } else { Listing::Sample },
            illegal: reading.plays(&state.illegal.texts),
            is_over: state.over,
            broken: state.broken(),
            reached: state.reached,
        }
    }
}

fn is_usual(reply: &Reply) -> bool {
    reply.is_usual()
        || reply.unmodelled
        || reply.refused.is_some()
        || reply.any_of.as_ref().is_some_and(|it| !it.is_empty())
}
