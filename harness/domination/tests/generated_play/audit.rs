//! Walks one case with the bare engine, and hands each moment to the audits.

use domination_engine::Game;
use domination_engine::internals::GameInternals;
use misplay::Case;
use misplay::arbitrary::Unstructured;
use misplay::generate::one_in;
use misplay_domination::Domination;

use crate::internals::Twin;
use crate::printing::TreesMet;
use crate::{decoder, internals, printing, setups, translate};

/// What the audits remember from case to case.
#[derive(Default)]
pub(crate) struct Audit {
    trees: TreesMet,
}

impl Audit {
    pub(crate) fn case(&mut self, case: &Case<Domination>, u: &mut Unstructured<'_>) {
        setups::a_spoiled_one_is_refused(&case.setup, u);
        let setup = translate::engine_setup(&case.setup);
        let mut game = Game::new(&setup).expect("a generated setup is valid");
        internals::a_pile_of_any_size_stays_in_order(&game);
        let mut twin = Twin::new(&setup, &game);
        for &card in game.players().iter().flat_map(|player| player.hand()) {
            self.trees.meet(card.rule());
        }

        for step in case.steps.iter().filter(|step| !step.illegal) {
            let play = translate::engine_play(&step.play);
            internals::forcing_a_legal_play_is_submitting_it(&game, &play);
            game.submit(&play).expect("the model took this play");
            self.state(&game, u);
            while game.step().is_some() {
                self.state(&game, u);
            }
            twin.keeps_up(&play, &game);
        }
    }

    /// Audits a state at a decision or between two small steps. Those in the middle of a card get most of the time.
    fn state(&mut self, game: &Game, u: &mut Unstructured<'_>) {
        let head = game.head();
        if let Some((_, choice)) = head {
            self.trees.meet(game.rulebook().node(choice.node).rule);
        }
        if one_in(u, if head.is_some() { 4 } else { 12 }) {
            decoder::names_what_is_wrong(game, u);
            decoder::accepts_just_the_sound_states(game, u);
        }
        if one_in(u, 16) {
            printing::debug_output_shows_the_cards(game);
            internals::agree_with_the_public_view(game);
        }
    }
}
