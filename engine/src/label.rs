//! The names of the options that cards offer.

use std::fmt;

use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

/// A short list of labels, kept off the heap.
pub type Labels = SmallVec<[Label; 8]>;

macro_rules! labels {
    ($($label:ident = $name:literal,)*) => {
        /// The name of an option, as in `choose cards, coins`. Labels are ordered alphabetically.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[repr(u8)]
        #[non_exhaustive]
        pub enum Label {
            $(#[doc = concat!("`", $name, "`")] $label,)*
        }

        impl Label {
            /// Every label, ascending.
            pub const ALL: [Label; [$($name),*].len()] = [$(Label::$label),*];

            /// The label as a player writes it.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Label::$label => $name,)*
                }
            }
        }
    };
}

labels! {
    Actions = "actions",
    Buys = "buys",
    Cards = "cards",
    Coins = "coins",
    Curse = "curse",
    Discard = "discard",
    Five = "five",
    Gain = "gain",
    One = "one",
    Three = "three",
    Trash = "trash",
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
