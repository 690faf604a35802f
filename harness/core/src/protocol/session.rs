//! One game in one process of a program.

use std::collections::VecDeque;
use std::sync::atomic::Ordering::Relaxed;

use arbitrary::Unstructured;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Program;
use super::process::Process;
use super::reply::plain;
use super::trace::quoted;
use crate::case::{holds_null, read_setup};
use crate::guard::raise;
use crate::{Broken, Failure, Game, Kind, Listing, Reached, Refusal, Rules, Step, Stop, text};

/// How many requests may wait for replies. More would only be wasted when a case fails early.
const WINDOW: usize = 64;

/// A reply to `start` or `play`.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Reply {
    view: Option<Box<RawValue>>,
    crash: Option<IgnoredAny>,
    refused: Option<Value>,
    unsupported: Option<Value>,
    plays: Option<Vec<String>>,
    all_plays: Option<bool>,
    illegal: Vec<String>,
    over: Option<bool>,
    broken: Vec<String>,
    reached: Vec<String>,
    position: Option<Value>,
    inspect: Value,
}

/// Its methods run under a [`guard`](crate::guard), and raise any trouble to it.
pub struct Session {
    program: Program,
    leads: bool,
    reply: Reply,
    process: Option<Process>,
    is_starting: bool,
    /// The plays to come, of which the first `sent` are with the program already.
    foreseen: VecDeque<String>,
    sent: usize,
}

impl Session {
    /// Sends `start` and does not wait, so that plays can follow it at once.
    pub(super) fn start(program: &Program, setup: &Value, leads: bool) -> Self {
        let mut process = program.pool.borrow().unwrap_or_else(|stop| raise(stop));
        process.send(format!("{}\n", json!({"op": "start", "setup": setup})).into_bytes(), 1);
        let (program, process, reply) = (program.clone(), Some(process), Reply::default());
        Self { program, leads, reply, process, is_starting: true, foreseen: VecDeque::new(), sent: 0 }
    }

    /// The view, as the program wrote it.
    pub(super) fn text(&self) -> &str {
        self.reply.view.as_deref().map_or("null", RawValue::get)
    }

    pub(super) fn json(&self) -> Value {
        serde_json::from_str(self.text())
            .unwrap_or_else(|error| self.reject(format_args!("gave a view that cannot be read: {error}")))
    }

    fn finish_starting(&mut self) {
        self.is_starting = false;
        self.receive("start");
        self.program.pool.has_started.store(true, Relaxed);
        if let Some(why) = self.reply.refused.take() {
            raise(
                Failure::new(Kind::RefusedLegal, format!("the {} refuses a setup", self.who()))
                    .detail(plain(&why))
                    .into(),
            );
        }
        self.fill_window();
    }

    /// Plays are announced once: all at the start, or else one at a time.
    fn announce(&mut self, plays: impl Iterator<Item = String>) {
        if self.foreseen.is_empty() {
            self.foreseen.extend(plays);
            self.fill_window();
        }
    }

    fn exchange(&mut self, play: impl FnOnce() -> String) -> Result<(), String> {
        self.announce(std::iter::once_with(play));
        self.foreseen.pop_front();
        self.sent -= 1;
        self.fill_window();
        self.receive("play");
        self.program.pool.has_played.store(true, Relaxed);
        self.reply.refused.as_ref().map(plain).map_or(Ok(()), Err)
    }

    fn who(&self) -> &'static str {
        self.program.pool.who
    }

    /// Gives the program up, for a reply that the protocol does not allow.
    fn reject(&self, cause: impl std::fmt::Display) -> ! {
        raise(self.program.pool.unusable(cause, &self.log()))
    }

    fn read_plays<G: Game>(&self, texts: &[String], plays: &mut Vec<G::Play>) {
        let read = |text: &String| {
            text.parse()
                .unwrap_or_else(|why| self.reject(format_args!("lists `{text}`, which is not a play: {why}")))
        };
        plays.extend(texts.iter().map(read));
    }

    fn log(&self) -> String {
        self.process.as_ref().map(Process::log_end).unwrap_or_default()
    }

    fn fill_window(&mut self) {
        // Plays for a game that may never start are wasted, and many a program dies of them.
        if self.is_starting && self.program.pool.has_declined.load(Relaxed) {
            return;
        }
        let end = self.foreseen.len().min(WINDOW);
        if let Some(process) = self.process.as_mut().filter(|_| self.sent <= WINDOW / 2 && self.sent < end) {
            let mut bytes = Vec::new();
            for play in self.foreseen.range(self.sent..end) {
                bytes.extend(br#"{"op":"play","play":"#);
                serde_json::to_writer(&mut bytes, play).expect("a string serializes into memory");
                bytes.extend(b"}\n");
            }
            process.send(bytes, end - self.sent);
            self.sent = end;
        }
    }

    fn receive(&mut self, op: &str) {
        let before = std::mem::take(&mut self.reply);
        let is_usual = |reply: &Reply| reply.view.is_some() && reply.crash.is_none();
        self.reply =
            self.program.pool.receive(&mut self.process, op, is_usual).unwrap_or_else(|stop| raise(stop));
        if let Some(why) = &self.reply.unsupported {
            self.program.pool.has_declined.store(true, Relaxed);
            raise(Stop::Unsupported(format!("{}{}", plain(why), quoted(&self.log()))));
        }
        // A refusal changes nothing, so it need not list the plays again.
        if self.reply.refused.is_some() && self.reply.plays.is_none() {
            let reply = &mut self.reply;
            (reply.plays, reply.all_plays, reply.illegal) = (before.plays, before.all_plays, before.illegal);
            reply.over = reply.over.or(before.over);
        }
        if self.leads && self.reply.plays.is_none() && self.reply.over != Some(true) {
            self.reject(format_args!(
                "answered `{op}` without `plays`, which the program that leads must list"
            ));
        }
    }
}

impl<G: Game> Rules<G> for Session {
    fn plays(&self, plays: &mut Vec<G::Play>) -> Listing {
        let all = self.reply.all_plays.unwrap_or(self.program.handshake().all_plays);
        let Some(listed) = self.reply.plays.as_ref().filter(|_| all || self.leads) else {
            return Listing::Sample;
        };
        self.read_plays::<G>(listed, plays);
        if all { Listing::All } else { Listing::Sample }
    }

    fn play(&mut self, play: &G::Play) -> Result<(), Refusal> {
        Ok(self.exchange(|| play.to_string())?)
    }

    fn view(&self) -> G::View {
        unreachable!("a program's view is read as JSON")
    }

    fn is_over(&self) -> Option<bool> {
        self.reply.over.or(self.leads.then_some(false))
    }

    fn step(&mut self) -> bool {
        let is_starting = self.is_starting;
        if is_starting {
            self.finish_starting();
        }
        is_starting
    }

    fn invariants(&self) -> Result<(), Broken> {
        self.reply.broken.first().map(Broken::new).map_or(Ok(()), Err)
    }

    fn reached(&self, goals: &mut Reached) {
        self.reply.reached.iter().for_each(|name| goals.mark(name));
    }

    fn position(&self) -> Option<G::Setup> {
        let position = self.reply.position.as_ref().filter(|position| !holds_null(position))?;
        read_setup::<G>(position).ok()
    }

    fn near_misses(&self, _: &mut Unstructured<'_>, plays: &mut Vec<G::Play>) -> arbitrary::Result<()> {
        self.read_plays::<G>(&self.reply.illegal, plays);
        Ok(())
    }

    // The protocol does not say where the order of a list matters, so the first spelling listed stands for all.
    fn normalize(&self, play: &mut G::Play) {
        let spelling = play.to_string();
        let listed =
            self.reply.plays.iter().flatten().find(|other| text::same_but_for_order(&spelling, other));
        if let Some(listed) = listed.and_then(|listed| listed.parse().ok()) {
            *play = listed;
        }
    }

    fn refuses_illegal(&self) -> bool {
        self.program.handshake().refuses_illegal
    }

    fn inspect(&self) -> Value {
        self.reply.inspect.clone()
    }

    fn foresee(&mut self, steps: &[Step<G::Play>]) {
        let refuses_illegal = self.program.handshake().refuses_illegal;
        let offered = steps.iter().filter(|step| refuses_illegal || !step.illegal);
        self.announce(offered.map(|step| step.play.to_string()));
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.program.pool.give_back(self.process.take());
    }
}
