//! The corners of the rules that a play met, for coverage goals. No rule reads them.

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

/// A set of [`Note`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Notes(u32);

const _: () = assert!(Note::ALL.len() <= u32::BITS as usize);

impl Notes {
    /// Whether `note` is in the set.
    pub fn contains(self, note: Note) -> bool {
        self.0 & (1 << note as u32) != 0
    }

    /// The notes in the set, ascending.
    pub fn iter(self) -> impl Iterator<Item = Note> {
        Note::ALL.iter().copied().filter(move |&note| self.contains(note))
    }

    pub(crate) fn add(&mut self, note: Note) {
        self.0 |= 1 << note as u32;
    }

    /// Adds `note` if `met`, and hands `met` back so that a rule can test and note in one line.
    pub(crate) fn add_if(&mut self, met: bool, note: Note) -> bool {
        self.0 |= u32::from(met) << note as u32;
        met
    }
}
