//! The request `playout`.

use serde::Deserialize;
use serde_json::{Value, json};

use super::forms::Plays;
use super::{Program, Role};
use crate::error::Error;
use crate::failure::Stop;
use crate::game::{Doubt, PlayedOut, Playout, PlaysOut};
use crate::json::plain;

pub(super) struct Playouts {
    leader: Program,
    follower: Option<Program>,
}

#[derive(Default, Deserialize)]
struct Reply {
    plays: Option<Plays>,
    digest: Option<Value>,
    stopped: Option<Value>,
    unsupported: Option<Value>,
    #[serde(skip)]
    has_timed_out: bool,
}

impl Reply {
    fn doubt(&self) -> Option<Doubt> {
        self.stopped
            .as_ref()
            .map(|why| if self.has_timed_out { Doubt::TimedOut } else { Doubt::Stopped(plain(why)) })
    }
}

impl Playouts {
    /// `None` unless every side is a program that offers them.
    pub(super) fn of(model: Option<&Role>, engine: &Role) -> Option<Self> {
        let offering = |role: &Role| {
            role.program().filter(|it| it.handshake().says("playouts") && !it.follows_chance()).cloned()
        };
        Some(match model {
            Some(model) => Self { leader: offering(model)?, follower: Some(offering(engine)?) },
            None => Self { leader: offering(engine)?, follower: None },
        })
    }
}

impl PlaysOut for Playouts {
    fn play_out(&self, playout: &Playout) -> Result<PlayedOut, Error> {
        let Playout { setup, dice, most_plays } = playout;
        let mut common = json!({"op": "playout", "setup": setup});
        if let Some(follower) = &self.follower {
            let have_lists = [&self.leader, follower].iter().all(|it| it.handshake().all_plays);
            (common["digest"], common["tidy"]) =
                (json!(if have_lists { "plays" } else { "view" }), json!(true));
        }
        let common = common.to_string();
        let request = |more: String| format!("{},{more}}}\n", &common[..common.len() - 1]);
        let led = ask(&self.leader, setup, request(format!(r#""dice":{},"most":{most_plays}"#, dice.0)))?;
        let mut doubt = led.doubt();
        if let Some((follower, plays)) =
            self.follower.as_ref().zip(led.plays.as_ref()).filter(|_| doubt.is_none())
        {
            let written: Vec<_> = plays.texts.iter().map(|play| follower.pool.forms.written(play)).collect();
            let followed = ask(follower, setup, request(format!(r#""plays":[{}]"#, written.join(","))))?;
            if followed.unsupported.is_some() {
                return Ok(PlayedOut { plays: Some(Vec::new()), doubt: None });
            }
            let are_alike = led.digest.is_some() && led.digest == followed.digest;
            doubt = followed.doubt().or((!are_alike).then_some(Doubt::DigestsDiffer));
        }
        Ok(PlayedOut { plays: led.plays.map(|plays| plays.texts), doubt })
    }
}

/// A program that crashes, dies or hangs has `stopped`.
fn ask(program: &Program, setup: &Value, request: String) -> Result<Reply, Error> {
    let pool = &program.pool;
    let mut process = pool.borrow().map_err(Error::new)?;
    let history = process.history.clone();
    process.send(request.into_bytes(), 1);
    let mut slot = Some(process);
    let reply = pool.receive(&mut slot, ("playout", program.timeout), |it: &Reply| it.plays.is_some());
    pool.caught_up(slot).into_iter().for_each(|process| pool.keep_idle(process));
    let reply = match reply {
        Ok(reply) => reply,
        Err(Stop::Unusable(error)) => return Err(error),
        Err(Stop::Unsupported(why)) => Reply { unsupported: Some(why.into()), ..Reply::default() },
        Err(Stop::Failed(failure)) => Reply {
            has_timed_out: failure.hangs(),
            stopped: Some(failure.summary.into()),
            ..Reply::default()
        },
    };
    let wrongly =
        |flaw: &str| Error::new(pool.unusable(format_args!("answered `playout` wrongly: {flaw}"), ""));
    match &reply.plays {
        Some(plays) => {
            pool.forms.learn(plays).map_err(|flaw| wrongly(&flaw))?;
            history.note_whole(setup, &plays.texts);
        }
        None if reply.stopped.is_none() && reply.unsupported.is_none() => {
            return Err(wrongly("it has no `plays`"));
        }
        None => {}
    }
    Ok(reply)
}
