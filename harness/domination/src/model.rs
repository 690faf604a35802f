//! The model's side of lockstep, which leads.

use std::hash::{Hash, Hasher};

use domination_model::{Model, Phase, Play, Question, Setup, Verb, View};
use misplay::arbitrary::{self, Unstructured};
use misplay::{Listing, Reached, Refusal, Rules, SideTuning, Snapshot};

use crate::goals::Trail;
use crate::{Domination, knows, near_misses, plays};

/// Domination's reference model, with the generators of plays that read its questions.
#[derive(Clone, Debug)]
pub struct ModelSide {
    game: Model,
    trail: Trail,
    most_picks_listed: usize,
}

impl ModelSide {
    pub(crate) fn new(setup: &Setup, most_picks_listed: usize) -> Self {
        let game = Model::new(setup).expect("setups are checked before a game starts");
        Self { game, trail: Trail::default(), most_picks_listed }
    }

    pub(crate) fn tune(tuning: &mut SideTuning<Self, Play>) {
        tuning.normalize = Self::normalize;
        tuning.knows = Some(|side| knows::by_seat(&side.game).map(Snapshot::of).collect());
    }

    fn normalize(&self, play: &mut Play) {
        match (&mut play.verb, self.game.question()) {
            (Verb::Pick(_), Some(Question::Pick { in_order: true, .. })) => {}
            (Verb::Pick(cards), _) => cards.sort_unstable(),
            (Verb::Choose(labels), _) => labels.sort_unstable(),
            _ => {}
        }
    }

    pub(crate) fn game(&self) -> &Model {
        &self.game
    }
}

impl Rules<Domination> for ModelSide {
    fn plays(&self, plays: &mut Vec<Play>) -> Listing {
        if self.game.plays(self.most_picks_listed, plays) { Listing::All } else { Listing::Sample }
    }

    fn play(&mut self, play: &Play) -> Result<(), Refusal> {
        self.game.play(play)?;
        self.trail.follow(play, &self.game);
        Ok(())
    }

    fn view(&self) -> View {
        self.game.view()
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.game.phase() == Phase::Over)
    }

    fn reached(&self, reached: &mut Reached) {
        self.trail.mark(&self.game, reached);
    }

    fn position(&self) -> Option<Setup> {
        self.game.position()
    }

    fn choose(&self, legal: &[Play], u: &mut Unstructured<'_>) -> arbitrary::Result<Play> {
        plays::choose(&self.game, legal, u)
    }

    fn near_misses(&self, u: &mut Unstructured<'_>, plays: &mut Vec<Play>) -> arbitrary::Result<()> {
        plays.push(near_misses::draw(&self.game, u)?);
        Ok(())
    }
}

// Two sides are the same state if their games are, however they got there.
impl PartialEq for ModelSide {
    fn eq(&self, other: &Self) -> bool {
        self.game == other.game
    }
}

impl Eq for ModelSide {}

impl Hash for ModelSide {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.game.hash(state);
    }
}
