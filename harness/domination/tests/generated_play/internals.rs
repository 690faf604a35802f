//! The `internals` feature, on which the planted faults rest, against the engine's public face.

use std::sync::LazyLock;

use domination_engine::internals::{GameInternals, Pile, PlayerInternals, Rulebook};
use domination_engine::rules::{Place, Rule, Target};
use domination_engine::{Asking, Card, Game, Play, Setup, Verb};

pub(crate) fn forcing_a_legal_play_is_submitting_it(game: &Game, play: &Play) {
    let (mut forced, mut submitted) = (game.clone(), game.clone());
    match &play.verb {
        Verb::Pick(cards) => forced.force_pick(cards),
        Verb::Buy(card) => forced.force_buy(*card).expect("the buy is legal"),
        Verb::React(card) => forced.force_react(play.seat, *card).expect("the reaction is legal"),
        _ => return,
    }
    submitted.submit(play).expect("the play is legal");
    assert_eq!(forced, submitted, "forcing {play:?}");
}

pub(crate) fn agree_with_the_public_view(game: &Game) {
    assert_eq!(game.offer().is_some(), game.asking() == Asking::Pick);
    let mut copy = game.clone();
    for (seat, player) in game.players().iter().enumerate() {
        assert_eq!(**copy.pile_mut(seat, Place::Hand), *player.hand());
        let opened = &mut copy.table_mut().players[seat];
        assert_eq!(opened.deck_mut(), player.deck());
        assert_eq!(**opened.window_mut(), *player.reactions());
        assert_eq!(opened.queue_mut(), player.queue());

        opened.reopen_window();
        assert!(opened.reactions().iter().eq(player.hand().iter().filter(|card| card.is_reaction())));
        opened.clear_queue();
        assert_eq!(copy.choices(seat), []);
    }
}

/// A pile works in another way once it is large, which few zones get. All of a game's cards together are.
pub(crate) fn a_pile_of_any_size_stays_in_order(game: &Game) {
    let zones = game.players().iter().flat_map(|player| [player.deck(), player.hand(), player.discard()]);
    let (mut singly, mut in_bulk, mut sorted) = (Pile::default(), Pile::default(), Vec::<Card>::new());
    for zone in zones {
        zone.iter().for_each(|&card| singly.add(card));
        in_bulk.add_all(zone);
        sorted.extend(zone);
    }
    sorted.sort_unstable();
    assert_eq!([&*singly, &*in_bulk], [&sorted[..]; 2]);
}

/// The same game by an edited rulebook, in which each card aims its text at its own player. That changes nothing.
pub(crate) struct Twin(Game);

impl Twin {
    pub(crate) fn new(setup: &Setup, game: &Game) -> Self {
        static BOOK: LazyLock<&Rulebook> = LazyLock::new(|| {
            Rulebook::edited(|_, text| {
                *text = Rule::Aim { target: Target::Myself, attack: false, rule: text.clone().into() };
            })
        });
        let twin = Game::with_rulebook(setup, *BOOK).expect("a generated setup is valid");
        assert_ne!(&twin, game, "games by different rulebooks are equal");
        assert_eq!([game, &twin].map(|game| format!("{:?}", game.rulebook())), ["standard", "edited"]);
        Self(twin)
    }

    pub(crate) fn keeps_up(&mut self, play: &Play, game: &Game) {
        self.0.play(play).expect("the twin takes the same plays");
        // The two books number their nodes differently, so only states with no choice can be equal.
        if game.head().is_none() {
            assert_eq!(self.0.table(), game.table(), "the twin differs");
        }
    }
}
