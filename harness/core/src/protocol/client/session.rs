//! One game in one process of a program.

use std::cell::{OnceCell, RefCell};
use std::fmt::Display;
use std::sync::atomic::Ordering::Relaxed;

use arbitrary::Unstructured;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::Program;
use super::forms::Plays;
use super::link::Link;
use super::omit::omitted;
use super::spelling::Spellings;
use super::state::{Invariant, Reply};
use super::trace::quoted;
use crate::failure::{Failure, Kind, Stop, raise};
use crate::game::{Broken, Draw, Game, Listing, Reached, Refusal, Rules, Step, read_setup};
use crate::json::{self, numbers, plain};
use crate::lockstep::{follow, impossible};

/// Its methods run under a [`guard`](crate::guard), and raise any trouble to it.
pub struct Session {
    program: Program,
    leads: bool,
    link: RefCell<Link>,
    /// The reply to `start` is awaited only when it is first needed, so that plays can be sent behind it.
    reply: OnceCell<Reply>,
}

impl Session {
    pub(super) fn start(program: &Program, setup: &Value, leads: bool) -> Self {
        let more = omitted(program, leads) + &followed(program);
        let link = Link::start(program, setup, &more).unwrap_or_else(|stop| raise(stop)).into();
        Self { program: program.clone(), leads, link, reply: OnceCell::new() }
    }

    /// The view, as the program wrote it.
    pub(super) fn text(&self) -> &str {
        self.reply().view.as_deref().map_or("null", RawValue::get)
    }

    pub(super) fn json(&self) -> Value {
        let view = json::parse(self.text().as_bytes());
        view.and_then(|view| numbers::check_exact(&view, self.text()).map(|()| view))
            .unwrap_or_else(|error| self.reject(format_args!("gave a view that cannot be read: {error}")))
    }

    fn reply(&self) -> &Reply {
        self.reply.get().unwrap_or_else(|| self.await_start())
    }

    fn await_start(&self) -> &Reply {
        let reply = self.checked("start", self.next_reply("start"), Reply::default());
        self.link.borrow_mut().confirm_start();
        let reply = self.reply.get_or_init(|| reply);
        if let Some(why) = &reply.refused {
            let summary = format!("the {} refuses a setup", self.program.pool.who);
            raise(Failure::new(Kind::RefusedLegal, summary).detail(plain(why)).into());
        }
        reply
    }

    fn exchange(&mut self, play: String) -> Result<(), String> {
        self.reply();
        let link = self.link.get_mut();
        if self.program.follows_chance() {
            let (play, followed) = (self.program.pool.forms.written(&play), followed(&self.program));
            link.send(format!(r#"{{"op":"play","play":{play}{followed}}}"#));
        } else {
            link.announce(&mut std::iter::once_with(|| play.clone()));
            link.advance();
        }
        let before = self.reply.get_mut().map(std::mem::take).unwrap_or_default();
        let is_listed_as_illegal = self.program.pool.who == "model" && before.illegal.texts.contains(&play);
        self.reply = self.checked("play", self.next_reply("play"), before).into();
        self.program.pool.has_played.store(true, Relaxed);
        if is_listed_as_illegal && self.reply().refused.is_none() {
            let failure =
                Failure::new(Kind::AcceptedIllegal, "the model accepts a play that it lists as `illegal`");
            let advice = "the model must refuse it, or leave it out of that list";
            raise(failure.cause("model").detail(advice).into());
        }
        self.reply().refused.as_ref().map(plain).map_or(Ok(()), Err)
    }

    /// Leaves an empty reply, so that a later look at this side waits for nothing.
    fn end_with(&self, stop: Stop) -> ! {
        self.reply.get_or_init(Reply::default);
        raise(stop)
    }

    /// Gives the program up, for a reply that the protocol does not allow.
    fn reject(&self, cause: impl Display) -> ! {
        self.end_with(self.program.pool.unusable(cause, &self.link.borrow_mut().log()))
    }

    fn read_plays<G: Game>(&self, Plays { texts, .. }: &Plays, plays: &mut Vec<G::Play>) {
        let read = |text: &String| {
            text.parse()
                .unwrap_or_else(|why| self.reject(format_args!("lists `{text}`, which is not a play: {why}")))
        };
        plays.extend(texts.iter().map(read));
    }

    /// Says whether the engine took it. `more` holds any further keys of the request.
    fn detour(&mut self, op: &str, more: &str) -> bool {
        if !self.program.handshake().can(op) {
            return false;
        }
        self.reply();
        self.link.get_mut().send(format!(r#"{{"op":"{op}"{more}}}"#));
        let reply = self.next_reply(op);
        let is_taken = reply.unsupported.is_none() && reply.refused.is_none();
        if reply.unsupported.is_none() {
            let before = self.reply.take().unwrap_or_default();
            self.reply = self.checked(op, reply, before).into();
        }
        is_taken
    }

    /// A key that is kept as text until it is needed.
    fn read(&self, key: &str, text: Option<&RawValue>) -> Option<Value> {
        let unreadable = |error| self.reject(format_args!("gave a `{key}` that cannot be read: {error}"));
        text.map(|text| json::parse(text.get().as_bytes()).unwrap_or_else(unreadable))
    }

    /// `knows` or `shown`.
    fn by_seat(&self, key: &str, text: Option<&RawValue>) -> Vec<Value> {
        match self.read(key, text) {
            None => Vec::new(),
            Some(Value::Array(seats)) => seats,
            Some(_) => self.reject(format_args!("gave a `{key}` that is not a list by seat")),
        }
    }

    fn next_reply(&self, op: &str) -> Reply {
        let received = self.link.borrow_mut().receive(op, Reply::is_usual);
        received.unwrap_or_else(|stop| self.end_with(stop))
    }

    fn checked(&self, op: &str, mut reply: Reply, before: Reply) -> Reply {
        self.program.pool.sets.learn(std::mem::take(&mut reply.sets));
        if let Some(why) = &reply.unsupported {
            self.program.pool.has_declined.store(true, Relaxed);
            let log = quoted(&self.link.borrow_mut().log());
            self.end_with(Stop::Unsupported(format!("{}{log}", plain(why))));
        } else if let Some(why) = &reply.impossible {
            self.end_with(impossible(&plain(why)));
        } else if reply.refused.is_some() {
            reply.fill_in(before);
        }
        let mixed =
            reply.plays.iter().chain([&reply.illegal]).find_map(|it| self.program.pool.forms.learn(it).err());
        if let Some(flaw) = mixed.or_else(|| reply.flaw()) {
            self.reject(format_args!("answered `{op}` wrongly: {flaw}"));
        }
        if self.leads && reply.plays.is_none() && reply.over != Some(true) {
            self.reject(format_args!(
                "answered `{op}` without `plays`, which the program that leads must list"
            ));
        }
        reply
    }
}

impl<G: Game> Rules<G> for Session {
    fn plays(&self, plays: &mut Vec<G::Play>) -> Listing {
        let all = self.reply().all_plays.unwrap_or(self.program.handshake().all_plays);
        if self.reply().plays.is_some() {
            self.program.pool.note_list(all);
        }
        let Some(listed) = &self.reply().plays else { return Listing::Sample };
        self.read_plays::<G>(listed, plays);
        if all { Listing::All } else { Listing::Sample }
    }

    fn play(&mut self, play: &G::Play) -> Result<(), Refusal> {
        Ok(self.exchange(play.to_string())?)
    }

    fn view(&self) -> G::View {
        unreachable!("a program's view is read as JSON")
    }

    fn is_over(&self) -> Option<bool> {
        let over = self.reply().over;
        if self.leads {
            (!self.program.handshake().says("guesses_over")).then_some(over == Some(true))
        } else {
            over
        }
    }

    fn invariants(&self) -> Result<(), Broken> {
        // All of them, so that one which is known does not excuse another.
        let mut broken: Vec<_> = self.reply().broken.iter().map(Invariant::parts).collect();
        broken.sort_by_key(|(name, _)| *name);
        broken.dedup_by_key(|(name, _)| *name);
        let (names, details): (Vec<_>, Vec<_>) = broken.into_iter().unzip();
        let details: Vec<_> = details.into_iter().flatten().map(plain).collect();
        if names.is_empty() {
            Ok(())
        } else {
            Err(Broken::new(names.join("; and ")).detail(details.join("\n")))
        }
    }

    fn reached(&self, goals: &mut Reached) {
        self.reply().reached.iter().for_each(|name| goals.mark(name));
    }

    fn position(&self) -> Option<G::Setup> {
        read_setup(&self.read("position", self.reply().position.as_deref())?).ok()
    }

    fn weights(&self, _: &[G::Play]) -> Option<Vec<f64>> {
        self.reply().weights.clone().or_else(|| self.reply().odds.clone())
    }

    fn near_misses(&self, _: &mut Unstructured<'_>, plays: &mut Vec<G::Play>) -> arbitrary::Result<()> {
        self.read_plays::<G>(&self.reply().illegal, plays);
        Ok(())
    }

    // The protocol does not say where the order of a list matters, so the first spelling listed stands for all.
    fn normalize(&self, play: &mut G::Play) {
        let Reply { plays, spellings, .. } = self.reply();
        let spellings = spellings.get_or_init(|| Spellings::new(plays.as_ref().map_or(&[], |it| &it.texts)));
        if let Some(listed) = spellings.first_like(&play.to_string()).and_then(|listed| listed.parse().ok()) {
            *play = listed;
        }
    }

    fn refuses_illegal(&self) -> bool {
        self.program.handshake().refuses_illegal
    }

    fn inspect(&self) -> Value {
        self.read("inspect", self.reply().inspect.as_deref()).unwrap_or_default()
    }

    fn undo(&mut self) -> bool {
        self.detour("undo", "")
    }

    fn reload(&mut self) -> bool {
        self.detour("reload", "")
    }

    fn play_on_a_copy(&mut self, keeps_the_copy: bool, plays: &[G::Play]) -> bool {
        self.reply();
        let plays: Vec<_> =
            plays.iter().map(|play| self.program.pool.forms.written(&play.to_string())).collect();
        let keep = if keeps_the_copy { "copy" } else { "original" };
        self.detour("copy", &format!(r#","keep":"{keep}","plays":[{}]"#, plays.join(",")))
    }

    fn knows(&self) -> Vec<Value> {
        self.by_seat("knows", self.reply().knows.as_deref())
    }

    fn shown(&self) -> Vec<Value> {
        self.by_seat("shown", self.reply().shown.as_deref())
    }

    fn to_act(&self) -> Option<usize> {
        self.reply().to_act
    }

    fn drew(&mut self) -> Vec<Draw> {
        self.reply();
        self.reply.get_mut().map(|reply| std::mem::take(&mut reply.drew)).unwrap_or_default()
    }

    fn odds(&self) -> Vec<(G::Play, f64)> {
        let Reply { plays: Some(texts), odds: Some(odds), .. } = self.reply() else { return Vec::new() };
        let mut plays = Vec::new();
        self.read_plays::<G>(texts, &mut plays);
        plays.into_iter().zip(odds.iter().copied()).collect()
    }

    fn foresee(&mut self, steps: &[Step<G::Play>]) {
        let refuses_illegal = self.program.handshake().refuses_illegal;
        let offered = steps.iter().filter(|step| refuses_illegal || !step.illegal);
        self.link.get_mut().announce(&mut offered.map(|step| step.play.to_string()));
    }
}

/// The last key of a request, for a model that follows the engine's chance.
fn followed(program: &Program) -> String {
    let followed = program.follows_chance().then(follow::offered).flatten();
    followed.map(|it| format!(r#","engine":{}"#, json!(it))).unwrap_or_default()
}
