//! The engine's side of lockstep.

use std::hash::{Hash, Hasher};

use domination_engine::internals::{Choice, GameInternals, PlayerInternals};
use domination_engine::rules::Rule;
use domination_engine::{self as engine, ChoiceKind, Phase, Step, Work};
use domination_model::{Model, Play, PlayerView, Setup, View};
use misplay::arbitrary::Unstructured;
use misplay::{Broken, Listing, Reached, Refusal, Rules, SideTuning, Snapshot};
use serde_json::{Value, json};

use crate::agreement::{self, Scored};
use crate::events::{Heard, Listener};
use crate::faults::{Faults, Planted};
use crate::invariants::Watch;
use crate::{Domination, damage, goals, translate};

/// Domination's engine, with any planted faults, and its invariants checked after every small step.
#[derive(Clone, Debug)]
pub struct EngineSide {
    planted: Planted,
    watch: Watch,
    scored: Scored,
    broken: Option<Box<Broken>>,
    /// Only once its events have been asked for.
    listener: Option<Box<Listener>>,
    /// One bit for each kind of choice that the last play worked on.
    kinds_resolved: u32,
    has_unfolded_inside: bool,
    has_run_inside: bool,
    most_picks_listed: usize,
}

impl EngineSide {
    pub(crate) fn new(setup: &Setup, faults: &Faults, most_picks_listed: usize) -> Self {
        let planted =
            Planted::new(&translate::engine_setup(setup), faults).expect("the engine takes any valid setup");
        Self::around(planted, most_picks_listed)
    }

    fn around(planted: Planted, most_picks_listed: usize) -> Self {
        Self {
            watch: Watch::new(planted.game()),
            planted,
            scored: Scored::default(),
            broken: None,
            listener: None,
            kinds_resolved: 0,
            has_unfolded_inside: false,
            has_run_inside: false,
            most_picks_listed,
        }
    }

    /// The game, if no fault is planted in it, and its last play, if that was listened to.
    pub(crate) fn unplanted(&self) -> Option<(&engine::Game, Option<&Heard>)> {
        Some((self.planted.unplanted()?, self.listener.as_ref().and_then(|listener| listener.last())))
    }

    /// Whether the views are equal, without building either.
    pub(crate) fn agrees_with(&self, model: &Model) -> bool {
        agreement::views_agree(model, &self.planted, &self.scored)
    }

    pub(crate) fn tune(tuning: &mut SideTuning<Self, Play>) {
        tuning.lists_exactly =
            |side, plays| agreement::plays_agree(plays, &side.planted, side.most_picks_listed);
        tuning.shown = Some(|side| {
            (0..side.planted.game().players().len())
                .map(|seat| Snapshot::of(side.planted.seen_by(seat)))
                .collect()
        });
    }

    fn note_nesting(&mut self, step: Step) {
        let game = self.planted.game();
        let queue @ [last, .., head] = game.players()[step.seat()].queue() else { return };
        let node = |choice: &Choice| game.rulebook().node(choice.node);
        let programs = || queue.iter().filter(|choice| matches!(node(choice).rule, Rule::StackChoice { .. }));
        self.has_unfolded_inside |= step.work() == Work::Unfolded && node(head).card != node(last).card;
        self.has_run_inside |= step.work() == Work::Ran && programs().count() > 1;
    }

    fn check(&mut self, step: Option<Step>) {
        if let Err(broken) = self.watch.check(self.planted.game(), step) {
            let name = format!("{}, while {}", broken.name, broken.during);
            self.broken.get_or_insert(Box::new(Broken::new(name).detail(broken.detail)));
        }
    }
}

impl Rules<Domination> for EngineSide {
    fn plays(&self, plays: &mut Vec<Play>) -> Listing {
        let all =
            self.planted.for_each_play(self.most_picks_listed, |play| plays.push(translate::play(&play)));
        if all { Listing::All } else { Listing::Sample }
    }

    fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        self.planted.submit(&translate::engine_play(play))?;
        (self.kinds_resolved, self.has_unfolded_inside, self.has_run_inside) = (0, false, false);
        self.check(None);
        if let Some(listener) = &mut self.listener {
            listener.note(play);
        }
        Ok(())
    }

    fn view(&self) -> View {
        let game = self.planted.game();
        let cards = |cards: &[engine::Card]| cards.iter().copied().map(translate::card).collect::<Vec<_>>();
        let while_running = |count| (game.phase() != Phase::Over).then_some(count);
        let player_view = |(seat, player): (usize, &engine::Player)| {
            let mut view = PlayerView::default();
            view.deck = cards(player.deck());
            view.deck.reverse();
            (view.hand, view.discard) = (cards(player.hand()), cards(player.discard()));
            (view.in_play, view.aside) = (cards(player.in_play()), cards(player.aside()));
            (view.reactions, view.score) = (cards(player.reactions()), game.score(seat));
            view
        };
        let mut view = View::default();
        (view.turn, view.phase) = (game.turn(), translate::phase(game.phase()));
        (view.to_act, view.asking) = (game.to_act(), translate::asking(game.asking()));
        [view.actions, view.buys, view.coins] =
            [game.actions(), game.buys(), game.coins()].map(while_running);
        view.supply = game.supply().iter().map(|&(card, size)| (translate::card(card), size)).collect();
        (view.trash, view.winners) = (cards(game.trash()), self.planted.winners());
        view.players = game.players().iter().enumerate().map(player_view).collect();
        view
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.planted.game().phase() == Phase::Over)
    }

    fn step(&mut self) -> bool {
        let Some(step) = self.planted.step() else { return false };
        self.kinds_resolved |= step.choice_kind().map_or(0, |kind| 1 << kind as u32);
        self.note_nesting(step);
        self.check(Some(step));
        true
    }

    fn invariants(&self) -> Result<(), Broken> {
        self.broken.as_deref().cloned().map_or(Ok(()), Err)
    }

    fn reached(&self, reached: &mut Reached) {
        let mut kinds = self.kinds_resolved;
        while kinds != 0 {
            reached.mark(goals::resolved(ChoiceKind::ALL[kinds.trailing_zeros() as usize]));
            kinds &= kinds - 1;
        }
        if self.has_unfolded_inside {
            reached.mark(goals::UNFOLDED_INSIDE);
        }
        if self.has_run_inside {
            reached.mark(goals::PROGRAM_INSIDE);
        }
    }

    fn round_trip(&self) -> Result<(), String> {
        let mut lost = None;
        self.planted.for_each_play(2, |play| {
            if engine::Play::decode(&play.encode()).ok().as_ref() != Some(&play) {
                lost = Some(format!("the play `{}` decodes as another", translate::play(&play)));
            }
        });
        lost.map_or_else(|| self.planted.round_trip(), Err)
    }

    fn reload(&mut self) -> bool {
        let loaded = self.planted.reloaded();
        self.planted = loaded.unwrap_or_else(|error| panic!("the engine cannot load its own save: {error}"));
        true
    }

    fn copy(&self) -> Option<Self> {
        Some(Self { planted: self.planted.copy(), ..self.clone() })
    }

    fn view_from_events(&mut self) -> Result<Option<View>, String> {
        let Some(game) = self.planted.unplanted() else { return Ok(None) };
        let listener = self.listener.get_or_insert_with(|| Box::new(Listener::new(game)));
        listener.catch_up(game)?.map(|screen| screen.drawn_over(self.view(), game)).transpose()
    }

    fn load_damaged(&self, u: &mut Unstructured<'_>) -> Option<Self> {
        let game = engine::Game::decode(&damage::save(self.planted.unplanted()?, u)).ok()?;
        let broken = (!damage::is_sound(&game))
            .then(|| Box::new(Broken::new("a-loaded-state-is-sound").detail(format!("{game:?}"))));
        Some(Self { broken, ..Self::around(Planted::without_faults(game), self.most_picks_listed) })
    }

    fn inspect(&self) -> Value {
        let game = self.planted.game();
        let choice = |choice: engine::ChoiceSummary| json!({"card": choice.card.name(), "kind": choice.kind.name(), "attack": choice.attack, "text": choice.text});
        let player = |(seat, player): (usize, &engine::Player)| {
            let window: Vec<_> = player.reactions().iter().map(|card| card.name()).collect();
            json!({"queue": game.choices(seat).into_iter().map(choice).collect::<Vec<_>>(), "window": window})
        };
        json!({"players": game.players().iter().enumerate().map(player).collect::<Vec<_>>()})
    }
}

// Two sides are the same state if their games are, however they got there.
impl PartialEq for EngineSide {
    fn eq(&self, other: &Self) -> bool {
        self.planted == other.planted
    }
}

impl Eq for EngineSide {}

impl Hash for EngineSide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.planted.hash(state);
    }
}
