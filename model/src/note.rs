//! The corners of the rules that a play met, for coverage goals. No rule reads them.

use crate::Card;

macro_rules! notes {
    ($($note:ident $name:literal,)*) => {
        /// A corner of the rules.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Note {
            $(#[doc = $name] $note,)*
        }

        impl Note {
            /// Every note, ascending.
            pub const ALL: &[Note] = &[$(Note::$note),*];

            /// A short lower-case phrase for it.
            pub fn name(self) -> &'static str {
                [$($name),*][self as usize]
            }
        }
    };
}

notes! {
    Reshuffle "a reshuffle mid-card",
    NothingToDraw "a draw with nothing left",
    GainFromEmptyPile "a gain from an empty pile",
    NothingToGain "a gain with no candidate",
    PileRunsOut "a pile running out",
    ForcedPick "a forced pick",
    ShrunkPick "a pick with bounds shrunk",
    AttackLands "an attack landing",
    Block "a block",
    TwoEntries "a window with two entries",
    EntryLost "an entry lost because its card left the hand",
    PutOnDeck "a card put on the deck",
    PlayedByCard "a card played by another card",
    NestedThroneRoom "a Throne Room under a Throne Room",
    ChameleonSwap "a swap by Chameleon taking effect",
    ActionsLost "actions lost to Snowy Village",
    MerchantPaid "Merchant's coin paid",
    Heads "heads",
    Tails "tails",
    ProvincesGone "Provinces gone",
    ColoniesGone "Colonies gone",
    PilesGone "piles gone",
    NoVictoryLeft "no Victory card left",
    MarginOutOfReach "a margin out of reach",
    SharedWin "a shared win",
    TieBroken "a tie broken by turn order",
}

/// A set of [`Note`]s, and the Actions that were followed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notes {
    corners: u32,
    followed: u128,
}

const _: () = assert!(Note::ALL.len() <= u32::BITS as usize && Card::ALL.len() <= u128::BITS as usize);

impl Notes {
    /// Whether `note` is in the set.
    pub fn contains(self, note: Note) -> bool {
        self.corners & (1 << note as u32) != 0
    }

    /// The notes in the set, ascending.
    pub fn iter(self) -> impl Iterator<Item = Note> {
        ones(self.corners.into()).map(|at| Note::ALL[at])
    }

    /// Each Action whose text was begun, ascending, whether a player or another card played it.
    pub fn followed(self) -> impl Iterator<Item = Card> {
        ones(self.followed).map(|at| Card::ALL[at])
    }

    pub(crate) fn add_followed(&mut self, card: Card) {
        self.followed |= 1 << card as u32;
    }

    pub(crate) fn add(&mut self, note: Note) {
        self.corners |= 1 << note as u32;
    }

    /// Adds `note` if `met`, and hands `met` back so that a rule can test and note in one line.
    pub(crate) fn add_if(&mut self, met: bool, note: Note) -> bool {
        self.corners |= u32::from(met) << note as u32;
        met
    }
}

fn ones(bits: u128) -> impl Iterator<Item = usize> {
    let rests = std::iter::successors(Some(bits), |bits| Some(bits & bits.wrapping_sub(1)));
    rests.take_while(|&bits| bits != 0).map(|bits| bits.trailing_zeros() as usize)
}
