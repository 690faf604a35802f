//! Whether the model and the engine have the same view and the same plays, without building the engine's.
//! It runs after every play.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use domination_engine::{self as engine, MAX_PLAYERS};
use domination_model::{Card, Model, Play, Verb};

use crate::faults::Planted;
use crate::translate;

/// For each seat, the [`Digest`] of what the player held when the two scores last agreed.
///
/// Each side counts a score from that alone, and most plays leave most players as they were. The cells are atomic
/// only so that a side stays `Sync`.
#[derive(Debug, Default)]
pub(crate) struct Scored([AtomicU64; MAX_PLAYERS]);

impl Clone for Scored {
    fn clone(&self) -> Self {
        Self(self.0.each_ref().map(|digest| digest.load(Relaxed).into()))
    }
}

pub(crate) fn views_agree(model: &Model, planted: &Planted, scored: &Scored) -> bool {
    let game = planted.game();
    let piles = model.supply().iter().zip(game.supply());
    let differences =
        piles.map(|(ours, theirs)| u32::from(ours.0 as u8 ^ theirs.0 as u8) | (ours.1 ^ theirs.1));
    (model.turn(), model.actions(), model.buys(), model.coins())
        == (game.turn(), game.actions(), game.buys(), game.coins())
        && model.phase() == translate::phase(game.phase())
        && model.to_act() == game.to_act()
        && model.asking() == translate::asking(game.asking())
        && model.supply().len() == game.supply().len()
        && differences.fold(0, |all, own| all | own) == 0
        && Digest::new().takes_alike(model.trash(), game.trash())
        && model.players().len() == game.players().len()
        && (0..model.players().len()).all(|seat| players_agree(model, game, seat, &scored.0[seat]))
        && model.winners() == planted.winners()
}

#[inline]
fn players_agree(model: &Model, game: &engine::Game, seat: usize, scored: &AtomicU64) -> bool {
    let (ours, theirs, mut digest) = (&model.players()[seat], &game.players()[seat], Digest::new());
    digest.take(u64::from(ours.tokens()) << 32 | u64::from(theirs.tokens()));
    let agree = digest.takes_alike(ours.hand(), theirs.hand())
        && digest.takes_alike(ours.deck(), theirs.deck())
        && digest.takes_alike(ours.discard(), theirs.discard())
        && digest.takes_alike(ours.in_play(), theirs.in_play())
        && digest.takes_alike(ours.aside(), theirs.aside())
        && digest.takes_alike(ours.reactions(), theirs.reactions())
        && (digest.0 == scored.load(Relaxed) || model.score(seat) == game.score(seat));
    if agree {
        scored.store(digest.0, Relaxed);
    }
    agree
}

/// Whether the engine lists all its plays, and they are the model's in the same order.
pub(crate) fn plays_agree(ours: &[Play], planted: &Planted, most_picks_listed: usize) -> bool {
    let (mut ours, mut agree) = (ours.iter(), true);
    let is_complete = planted.for_each_play(
        most_picks_listed,
        #[inline(always)]
        |theirs| agree &= ours.next().is_some_and(|ours| is_the_same(ours, &theirs)),
    );
    is_complete && agree && ours.next().is_none()
}

#[inline(always)]
fn is_the_same(ours: &Play, theirs: &engine::Play) -> bool {
    ours.seat == theirs.seat
        && match &theirs.verb {
            engine::Verb::Play(card) => matches!(ours.verb, Verb::Play(own) if own as u8 == *card as u8),
            engine::Verb::Buy(card) => matches!(ours.verb, Verb::Buy(own) if own as u8 == *card as u8),
            engine::Verb::End => matches!(ours.verb, Verb::End),
            engine::Verb::Pick(cards) => {
                matches!(&ours.verb, Verb::Pick(own) if Digest::new().takes_alike(own, cards))
            }
            _ => *ours == translate::play(theirs),
        }
}

/// A hash of some zones, in their order.
struct Digest(u64);

impl Digest {
    fn new() -> Self {
        Self(0x243F_6A88_85A3_08D3)
    }

    #[inline(always)]
    fn take(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29);
    }

    /// Takes in a zone, and says whether both sides have the same cards in it.
    ///
    /// It reads whole words, which may overlap. A loop over the cards would end at a branch that is hard to predict.
    #[inline(always)]
    fn takes_alike(&mut self, ours: &[Card], theirs: &[engine::Card]) -> bool {
        let len = ours.len();
        if len != theirs.len() {
            return false;
        }
        self.take(len as u64);
        let mut alike = |(ours, theirs): (u64, u64)| {
            self.take(ours);
            ours == theirs
        };
        match len {
            0 => true,
            1 => alike(words::<1>(ours, theirs, 0)),
            2..4 => alike(words::<2>(ours, theirs, 0)) && alike(words::<2>(ours, theirs, len - 2)),
            4..8 => alike(words::<4>(ours, theirs, 0)) && alike(words::<4>(ours, theirs, len - 4)),
            _ => {
                (0..len / 8).all(|word| alike(words::<8>(ours, theirs, 8 * word)))
                    && alike(words::<8>(ours, theirs, len - 8))
            }
        }
    }
}

/// The `N` cards from `at` on of each side, a byte each. Both sides number their cards alike.
#[inline(always)]
fn words<const N: usize>(ours: &[Card], theirs: &[engine::Card], at: usize) -> (u64, u64) {
    let (ours, theirs, mut bytes) = (&ours[at..][..N], &theirs[at..][..N], [[0; 8]; 2]);
    for byte in 0..N {
        (bytes[0][byte], bytes[1][byte]) = (ours[byte] as u8, theirs[byte] as u8);
    }
    (u64::from_le_bytes(bytes[0]), u64::from_le_bytes(bytes[1]))
}

#[cfg(test)]
mod tests {
    use domination_model::{Players, Seat, Setup};

    use super::*;
    use crate::faults::Faults;

    /// `None` if they differ.
    fn digest(ours: &[Card], theirs: &[Card]) -> Option<u64> {
        let (theirs, mut digest) =
            (Vec::from_iter(theirs.iter().copied().map(translate::engine_card)), Digest::new());
        digest.takes_alike(ours, &theirs).then_some(digest.0)
    }

    #[test]
    fn each_card_of_a_zone_of_any_length_is_compared_and_digested() {
        for len in 1..=33 {
            let zone = vec![Card::Altar; len];
            assert_eq!(digest(&zone, &zone[1..]), None);
            assert_ne!(digest(&zone, &zone), digest(&zone[1..], &zone[1..]));
            for at in 0..len {
                let mut other = zone.clone();
                other[at] = Card::Armory;
                assert_eq!(digest(&zone, &other), None, "card {at} of {len}");
                assert_ne!(
                    digest(&other, &other).unwrap(),
                    digest(&zone, &zone).unwrap(),
                    "card {at} of {len}"
                );
            }
        }
    }

    #[test]
    fn plays_agree_only_with_the_very_same_list() {
        let mut seat = Seat::default();
        seat.hand = vec![Card::Chapel, Card::Copper, Card::Pawn];
        seat.deck = vec![Card::Estate; 3];
        let mut setup = Setup::new(Players::Seats(vec![seat]));
        setup.actions = 2;
        let mut model = Model::new(&setup).unwrap();
        let mut planted = Planted::new(&translate::engine_setup(&setup), &Faults::default()).unwrap();
        let strangers = ["1 end", "0 done", "0 play Moat", "0 buy Colony", "0 pick Gold", "0 yes"];
        for next in ["0 play Chapel", "0 pick nothing", "0 end", "0 end"] {
            let mut plays = Vec::new();
            model.plays(32, &mut plays);
            assert!(plays_agree(&plays, &planted, 32), "before {next}");
            assert!(!plays_agree(&plays[..plays.len() - 1], &planted, 32));
            assert!(!plays_agree(&[&plays[..], &plays[..1]].concat(), &planted, 32));
            for (at, stranger) in (0..plays.len()).flat_map(|at| strangers.map(|stranger| (at, stranger))) {
                let mut other = plays.clone();
                other[at] = stranger.parse().unwrap();
                assert!(!plays_agree(&other, &planted, 32), "{stranger} for {}", plays[at]);
            }
            let play = next.parse().unwrap();
            model.play(&play).unwrap();
            planted.submit(&translate::engine_play(&play)).unwrap();
            while planted.step().is_some() {}
        }
    }

    #[test]
    fn scores_that_agreed_are_counted_again_when_only_the_tokens_change() {
        let with_tokens = |tokens| {
            let mut seat = Seat::default();
            seat.tokens = tokens;
            Setup::new(Players::Seats(vec![seat]))
        };
        let scored = Scored::default();
        let agree = |(ours, theirs)| {
            let planted = Planted::new(&translate::engine_setup(&with_tokens(theirs)), &Faults::default());
            views_agree(&Model::new(&with_tokens(ours)).unwrap(), &planted.unwrap(), &scored)
        };
        assert_eq!([(1, 1), (1, 2), (1, 2), (2, 1), (2, 2)].map(agree), [true, false, false, false, true]);
    }
}
