//! A program's replies, as the rules of one side. These methods run under a guard, and raise any trouble to it.

use std::any::Any;
use std::borrow::Cow;

use arbitrary::Unstructured;
use serde_json::Value;
use serde_json::value::RawValue;

use super::Session;
use crate::case::{Move, Step};
use crate::checks::chance;
use crate::failure::{Failure, Kind, Stop, raise};
use crate::game::{
    Broken, Commitment, Draw, DynRules, Followed, Image, Listing, Mapped, Picture, Play, PlayList, Reached,
    Refusal, Ruling, Setup, Snapshot, Who,
};
use crate::json::plain;
use crate::protocol::client::reading::Reading;
use crate::protocol::client::spelling::Spellings;
use crate::protocol::client::state::Reply;
use crate::protocol::client::trace::quoted;

impl Session<'_> {
    fn state(&self) -> &Reply {
        self.state.as_ref().unwrap_or_else(|| self.reading().reject("has not started a game"))
    }

    /// Takes the answer to a move, or to the start, as the new state. Says whether the move was taken.
    fn advance(&mut self, next: Option<&Move>) -> bool {
        let op = next.map_or("start", Move::op);
        // A side that has failed may still be looked at.
        self.state.get_or_insert_default();
        let mut reply = self.answer(next).unwrap_or_else(|stop| raise(stop));
        match (&reply.unsupported, &reply.impossible) {
            (Some(_), _) if !matches!(next, None | Some(Move::Play(_))) => return false,
            (Some(why), _) => raise(Stop::Unsupported(format!("{}{}", plain(why), quoted(&self.link.log())))),
            (_, Some(why)) => raise(chance::impossible(&plain(why))),
            _ if reply.refused.is_some() => reply.fill_in(self.state.take().unwrap_or_default()),
            _ => {}
        }
        self.reading().learn_from(op, &mut reply);
        if self.leads() && reply.plays.is_none() && reply.over != Some(true) {
            self.reading().reject(format_args!(
                "answered `{op}` without `plays`, which the program that leads must list"
            ));
        }
        self.state.insert(reply).refused.is_none()
    }

    fn refusal(&self) -> String {
        self.state().refused.as_ref().map(plain).unwrap_or_default()
    }

    fn reading(&self) -> Reading<'_> {
        Reading { game: self.game, program: self.program, link: &self.link }
    }

    /// `knows` or `shown`.
    fn by_seat(&self, key: &str, text: Option<&RawValue>) -> Vec<Snapshot> {
        match self.reading().key(key, text) {
            None => Vec::new(),
            Some(Value::Array(seats)) => seats.into_iter().map(Snapshot::of_json).collect(),
            Some(_) => self.reading().reject(format_args!("gave a `{key}` that is not a list by seat")),
        }
    }
}

impl DynRules for Session<'_> {
    fn own(&self) -> &dyn Any {
        &()
    }

    fn into_own(self: Box<Self>) -> Box<dyn Any> {
        Box::new(())
    }

    fn list(&self, listed: &mut Box<dyn PlayList>) -> Listing {
        let Reply { plays, all_plays, .. } = self.state();
        let all = plays.is_some() && all_plays.unwrap_or(self.program.handshake().all_plays);
        plays.as_ref().inspect(|_| self.program.pool.note_list(all));
        *listed = self.reading().plays(self.state().listed());
        if all { Listing::All } else { Listing::Sample }
    }

    fn lists_exactly(&self, _: &dyn PlayList) -> bool {
        false
    }

    fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        let is_listed_as_illegal =
            self.program.pool.who == Who::Model && self.state().illegal.texts.contains(&play.to_string());
        if !self.advance(Some(&Move::Play(Step::legal(play.clone())))) {
            return Err(self.refusal().into());
        } else if is_listed_as_illegal {
            let failure =
                Failure::new(Kind::AcceptedIllegal, "the model accepts a play that it lists as `illegal`");
            raise(
                failure
                    .cause("model")
                    .detail("the model must refuse it, or leave it out of that list")
                    .into(),
            );
        }
        Ok(())
    }

    fn follow(&mut self, engine: Followed) {
        self.followed = Some(engine);
    }

    fn settle(&mut self, _: u64) -> Result<bool, Broken> {
        if self.state.is_none() && !self.advance(None) {
            let summary = format!("the {} refuses a setup", self.program.pool.who);
            raise(Failure::new(Kind::RefusedLegal, summary).detail(self.refusal()).into());
        }
        self.state().broken().map_or(Ok(true), Err)
    }

    fn detour(&mut self, detour: &Move) -> bool {
        self.program.handshake().commitment(detour.op()) != Commitment::No && self.advance(Some(detour))
    }

    fn view(&self) -> Snapshot {
        Snapshot::of_json(self.reading().view(&self.view_text()))
    }

    fn view_text(&self) -> Cow<'_, str> {
        self.state().view.as_deref().map_or("null", RawValue::get).into()
    }

    fn is_over(&self) -> Option<bool> {
        let over = self.state().over;
        if self.leads() {
            (!self.program.handshake().says("guesses_over")).then_some(over == Some(true))
        } else {
            over
        }
    }

    fn reached(&self, goals: &mut Reached) {
        self.state().reached.iter().for_each(|name| goals.mark(name));
    }

    fn rulings(&self) -> Vec<Ruling> {
        self.state().applied.clone()
    }

    fn image(&self) -> Mapped {
        let (Some(image), reading) = (&self.state().image, self.reading()) else { return Ok(None) };
        if let Some(trace) = &image.error {
            return Err(plain(trace));
        }
        let Some(view) = &image.view else { reading.reject("gave an `image` without a `view`") };
        let setup = reading.key("setup", image.setup.as_deref()).and_then(|it| self.setup.read_another(&it));
        let play = image.play.as_ref().map(|play| reading.plays(std::slice::from_ref(&play.0)).get(0));
        if play.is_some() == self.made.is_empty() {
            reading.reject("must give an `image` a `play` after each play, and none at the start");
        }
        let plays = match (&image.plays, self.state().listed()) {
            (Some(plays), _) => reading.plays(&plays.texts).to_vec(),
            (None, []) => Vec::new(),
            (None, _) => reading.reject("lists `plays`, and gave an `image` without them"),
        };
        let view = Snapshot::of_json(reading.view(view.get()));
        Ok(Some(Image { setup, play, view, plays }))
    }

    fn round_trip(&self) -> Result<(), String> {
        Ok(())
    }

    fn position(&self) -> Option<Setup> {
        self.setup.read_another(&self.reading().key("position", self.state().position.as_deref())?)
    }

    fn weights(&self, _: &dyn PlayList) -> Option<Vec<f64>> {
        self.state().weights.clone().or_else(|| self.state().odds.clone())
    }

    fn choose(&self, _: &dyn PlayList, _: &mut Unstructured<'_>) -> Option<Play> {
        None
    }

    fn near_misses(&self, _: &mut Unstructured<'_>) -> Box<dyn PlayList> {
        self.reading().plays(&self.state().illegal.texts)
    }

    // The protocol does not say where the order of a list matters, so the first spelling listed stands for all.
    fn normalize(&self, play: &Play) -> Play {
        let listed = self
            .state()
            .spellings
            .get_or_init(|| Spellings::new(self.state().listed()))
            .first_like(&play.to_string());
        listed.and_then(|listed| self.game.parse_play(listed).ok()).unwrap_or_else(|| play.clone())
    }

    fn refuses_illegal(&self) -> bool {
        self.program.handshake().refuses_illegal
    }

    fn inspect(&self) -> Value {
        self.reading().key("inspect", self.state().inspect.as_deref()).unwrap_or_default()
    }

    fn picture(&self) -> Option<Picture> {
        self.ask_for_a_picture()
    }

    fn knows(&self) -> Vec<Snapshot> {
        self.by_seat("knows", self.state().knows.as_deref())
    }

    fn shown(&self) -> Vec<Snapshot> {
        self.by_seat("shown", self.state().shown.as_deref())
    }

    fn to_act(&self) -> Option<usize> {
        self.state().to_act
    }

    fn drew(&mut self) -> Vec<Draw> {
        self.state.as_mut().map(|state| std::mem::take(&mut state.drew)).unwrap_or_default()
    }

    fn odds(&self) -> Vec<(Play, f64)> {
        let Some(odds) = &self.state().odds else { return Vec::new() };
        self.reading().plays(self.state().listed()).iter().zip(odds.iter().copied()).collect()
    }

    fn view_from_events(&mut self) -> Result<Option<Snapshot>, String> {
        Ok(None)
    }

    fn load_damaged(&self, _: &mut Unstructured<'_>) -> Option<Box<dyn DynRules + '_>> {
        None
    }
}
