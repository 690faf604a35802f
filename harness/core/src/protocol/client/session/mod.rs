//! One game in one process of a program.
//!
//! A program that takes whole cases is sent all the moves that are known at the start. Its answers wait here until the
//! executor makes those moves, so the checks cannot tell it from a program that is asked play by play.

mod picture;
mod rules;

use std::cell::OnceCell;
use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use serde_json::json;

use super::Program;
use super::history::History;
use super::host::Patience;
use super::link::Link;
use super::pool::Wait;
use super::state::Reply;
use crate::case::{Move, Step};
use crate::failure::Stop;
use crate::game::{Commitment, DynGame, Followed, Picture, Play, Setup, Who};
use crate::policy::CasePolicy;

/// A program ends a case early once it has written so many bytes. The rest is then asked for play by play.
const ROOM: usize = 4 << 20;
/// In a search, a program may hold its lines back for so long, since each write costs as much as a cheap play.
const INTERVAL: Duration = Duration::from_millis(20);

pub(super) struct Session<'g> {
    game: DynGame<'g>,
    program: &'g Program,
    link: Arc<Link>,
    wait: Wait<'g>,
    setup: Setup,
    /// The keys of `start`, after a comma.
    start: String,
    /// The process that has this game, and its history.
    home: Option<(u64, History)>,
    unread: Option<Sent>,
    /// The answer to the start, and then to each move that the executor has yet to make.
    ahead: VecDeque<Answer>,
    /// The moves so far, each with its request if that has the engine's draws.
    made: Vec<(Move, Option<String>)>,
    /// What the engine made of the next play, for a model that follows it.
    followed: Option<Followed>,
    /// `None` until the start is answered.
    state: Option<Reply>,
    /// Once the program has crashed or hung on a picture.
    why_no_pictures: OnceCell<Picture>,
}

/// A `case` whose answers are still to be read.
struct Sent {
    /// Without its closing brace. `None` for a program that was only sent `start`.
    request: Option<String>,
    script: Vec<Move>,
    may_hold_back: bool,
}

/// `None` stands for the start.
type Answer = (Option<Move>, Result<Reply, Stop>);

impl<'g> Session<'g> {
    pub(super) fn new(
        game: DynGame<'g>,
        program: &'g Program,
        link: Arc<Link>,
        patience: Patience<'g>,
        setup: &Setup,
        followed: Option<&Followed>,
        symmetry: Option<usize>,
    ) -> Self {
        let symmetry = symmetry.map(|number| format!(r#","symmetry":{number}"#)).unwrap_or_default();
        let start =
            format!(r#","setup":{}{symmetry}{}{}"#, setup.json(), program.side_key(), engine_key(followed));
        let (home, unread, ahead, made, followed, state, why_no_pictures) = Default::default();
        Self {
            game,
            program,
            link,
            wait: Wait { time: program.timeout(game), patience },
            setup: setup.clone(),
            start,
            home,
            unread,
            ahead,
            made,
            followed,
            state,
            why_no_pictures,
        }
    }

    /// Starts the game, and does not wait. Returns the process's history, and the number of this game in it.
    pub(super) fn send_case(
        &mut self,
        script: &[Move],
        policy: Option<&CasePolicy>,
        lean: bool,
    ) -> Result<(History, usize), Stop> {
        if !self.program.handshake().says("cases") {
            self.unread = Some(Sent { request: None, script: Vec::new(), may_hold_back: false });
            return self.send_start();
        }
        let (script, is_whole) = self.program.sendable(script);
        let mut request =
            format!(r#"{{"op":"case"{}{},"room":{ROOM}"#, self.start, self.program.steps_key(&script));
        request.extend(policy.filter(|_| is_whole).map(|policy| format!(r#","policy":{}"#, json!(policy))));
        request.extend(lean.then(|| format!(r#","without":{}"#, json!(self.unread_keys()))));
        let begun = self.begin(&format!(
            r#"{request},"interval":{}}}"#,
            if lean { INTERVAL.as_secs_f64() } else { 0.0 }
        ))?;
        self.unread = Some(Sent { request: Some(request), script, may_hold_back: lean });
        Ok(begun)
    }

    /// Reads the answers to what was sent, and returns the plays that the program chose by itself.
    pub(super) fn collect(&mut self) -> Vec<Play> {
        // The other side may have ended the process that the two share.
        let Some(sent) = self.unread.take().filter(|_| self.is_at_home()) else { return Vec::new() };
        let Some(request) = &sent.request else {
            self.ahead.push_back((None, self.receive(None)));
            return Vec::new();
        };
        self.ahead = self.answers(&sent.script);
        if sent.may_hold_back
            && !self.is_at_home()
            && matches!(self.ahead.back(), Some((_, Err(Stop::Failed(_)))))
        {
            self.retrace(request, &sent.script);
        }
        let chosen = self.ahead.iter().skip(1 + sent.script.len());
        chosen
            .filter_map(
                |(made, _)| if let Some(Move::Play(step)) = made { Some(step.play.clone()) } else { None },
            )
            .collect()
    }

    /// The lines that a lost process held back are lost with it. Another plays the case again, and sends each at once.
    fn retrace(&mut self, request: &str, script: &[Move]) {
        if self.begin(&format!("{request}}}")).is_ok() {
            let again = self.answers(script);
            let first = std::mem::replace(&mut self.ahead, again);
            // If this one gets through, the loss came of an earlier game or of chance, at any of these plays.
            if let Some(((_, answer), (_, loss))) = self.ahead.back_mut().zip(first.into_iter().next_back())
                && answer.as_ref().is_ok_and(|reply| reply.broken.is_empty())
            {
                *answer = loss;
            }
        }
    }

    fn answers(&self, script: &[Move]) -> VecDeque<Answer> {
        let (mut answers, mut script, mut made) = (VecDeque::new(), script.iter().cloned(), None);
        loop {
            let answer = self.receive(made.as_ref());
            if answer.as_ref().is_ok_and(|reply| reply.end) {
                return answers;
            }
            let next = answer.as_ref().ok().and_then(|reply| script.next().or_else(|| self.choice_in(reply)));
            let is_the_last = next.is_none();
            self.note(made.as_ref());
            answers.push_back((std::mem::replace(&mut made, next), answer));
            if is_the_last {
                // A process that has more to say than its end is out of step.
                if self.is_at_home() && !self.receive(None).is_ok_and(|reply| reply.end) {
                    self.link.slot().take();
                }
                return answers;
            }
        }
    }

    fn choice_in(&self, reply: &Reply) -> Option<Move> {
        let plays = reply.plays.as_ref()?;
        self.program.pool.forms.learn(plays).ok()?;
        Some(Move::Play(Step::legal(self.game.parse_play(plays.texts.get(reply.next?)?).ok()?)))
    }

    /// The answer to the executor's next move, or to the start.
    fn answer(&mut self, next: Option<&Move>) -> Result<Reply, Stop> {
        self.collect();
        let own = next
            .zip(self.followed.take())
            .map(|(next, it)| self.program.request(next, &engine_key(Some(&it))));
        let answer = match self.ahead.pop_front() {
            Some((foreseen, answer)) if is_the_same(foreseen.as_ref(), next) => answer,
            other => {
                if other.is_some() || next.is_some() && !self.is_at_home() {
                    self.go_back()?;
                }
                self.exchange(next, own.as_deref())
            }
        };
        self.made.extend(next.map(|next| (next.clone(), own)));
        answer
    }

    /// Plays the game again as far as the executor has got, since the program has gone another way or is lost.
    fn go_back(&mut self) -> Result<(), Stop> {
        self.ahead.clear();
        self.exchange(None, None)?;
        self.made
            .clone()
            .iter()
            .try_for_each(|(made, own)| self.exchange(Some(made), own.as_deref()).map(drop))
    }

    fn exchange(&mut self, next: Option<&Move>, own: Option<&str>) -> Result<Reply, Stop> {
        match next {
            None => drop(self.send_start()?),
            Some(next) => {
                drop(self.link.send(&own.map_or_else(|| self.program.request(next, ""), str::to_owned))?)
            }
        }
        self.note(next);
        self.receive(next)
    }

    fn send_start(&mut self) -> Result<(History, usize), Stop> {
        self.begin(&format!(r#"{{"op":"start"{}}}"#, self.start))
    }

    fn begin(&mut self, request: &str) -> Result<(History, usize), Stop> {
        let (serial, history) = self.link.send(request)?;
        // Only the engine's games are ever replayed before a case.
        let history = if self.program.pool.who == Who::Engine { history } else { History::default() };
        let number = history.begin(&self.setup, self.start.len());
        self.home = Some((serial, history.clone()));
        Ok((history, number))
    }

    fn note(&self, made: Option<&Move>) {
        if let (Some((_, history)), Some(Move::Play(step))) = (&self.home, made) {
            history.note(&step.play);
        }
    }

    fn receive(&self, made: Option<&Move>) -> Result<Reply, Stop> {
        let (pool, op) = (&self.program.pool, made.map_or("start", Move::op));
        let mut reply = pool.receive(&mut self.link.slot(), op, self.wait, Reply::is_usual)?;
        pool.limits.lens.apply(&mut reply);
        if reply.view.is_some() {
            if made.is_none() { &pool.has_started } else { &pool.has_played }.store(true, Relaxed);
        }
        Ok(reply)
    }

    fn is_at_home(&self) -> bool {
        self.home.as_ref().is_some_and(|(serial, _)| self.link.serial() == Some(*serial))
    }

    fn leads(&self) -> bool {
        self.program.pool.who == self.game.leader()
    }

    /// The keys of a state that nobody reads in most cases of a search.
    fn unread_keys(&self) -> Vec<&'static str> {
        let of_a_follower = ["illegal", "position", "weights"].into_iter().filter(|_| !self.leads());
        ["inspect", "knows", "shown"].into_iter().chain(of_a_follower).collect()
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        // The next game must not be given this one's answers.
        self.collect();
    }
}

impl Program {
    /// The moves of `script` that can be sent ahead, and whether that is all that it is to be offered.
    fn sendable(&self, script: &[Move]) -> (Vec<Move>, bool) {
        let is_offered = |one: &&Move| {
            self.handshake().refuses_illegal || !matches!(one, Move::Play(Step { illegal: true, .. }))
        };
        let can_be_sent = |one: &&Move| match one {
            Move::Play(step) => self.is_settled(&step.play.to_string()),
            Move::Copy { plays, .. } if !plays.iter().all(|play| self.is_settled(&play.to_string())) => false,
            detour => self.handshake().commitment(detour.op()) != Commitment::No,
        };
        let offered = script.iter().filter(is_offered);
        let sendable: Vec<_> = offered.clone().take_while(can_be_sent).cloned().collect();
        let is_whole = sendable.len() == offered.count();
        (sendable, is_whole)
    }

    fn steps_key(&self, script: &[Move]) -> String {
        let step = |one: &Move| {
            self.request(
                one,
                if matches!(one, Move::Play(Step { illegal: true, .. })) { r#","illegal":true"# } else { "" },
            )
        };
        format!(r#","steps":[{}]"#, script.iter().map(step).collect::<Vec<_>>().join(","))
    }

    pub(super) fn request(&self, one: &Move, more: &str) -> String {
        let written = |play: &Play| {
            self.pool.forms.written(&self.pool.limits.lens.as_the_program_says(play.to_string()))
        };
        let keys = match one {
            Move::Play(step) => format!(r#","play":{}"#, written(&step.play)),
            Move::Undo | Move::Reload => String::new(),
            Move::Copy { keeps_the_copy, plays } => {
                let keep = if *keeps_the_copy { "copy" } else { "original" };
                format!(
                    r#","keep":"{keep}","plays":[{}]"#,
                    plays.iter().map(written).collect::<Vec<_>>().join(",")
                )
            }
        };
        format!(r#"{{"op":"{}"{keys}{}{more}}}"#, one.op(), self.side_key())
    }
}

fn is_the_same(a: Option<&Move>, b: Option<&Move>) -> bool {
    match (a, b) {
        (Some(Move::Play(a)), Some(Move::Play(b))) => a.play == b.play,
        _ => a == b,
    }
}

pub(super) fn engine_key(followed: Option<&Followed>) -> String {
    followed.map(|it| format!(r#","engine":{}"#, json!(it))).unwrap_or_default()
}
