//! The names of the options that cards offer.

use std::{fmt, str::FromStr};

use smallvec::SmallVec;

use crate::names::{ParseError, look_up};

/// A list of labels.
pub type Labels = SmallVec<[Label; 8]>;

/// The label of an option. Labels compare in alphabetical order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::IntoStaticStr, strum::VariantArray,
)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "each variant is its own label")]
#[non_exhaustive]
pub enum Label {
    Actions,
    Buys,
    Cards,
    Coins,
    Curse,
    Discard,
    Five,
    Gain,
    One,
    Three,
    Trash,
}

impl Label {
    /// Every label, ascending.
    pub const ALL: &[Label] = <Label as strum::VariantArray>::VARIANTS;

    /// The label as a play spells it.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl fmt::Display for Label {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Label {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Label, ParseError> {
        look_up("label", text, Label::ALL, Label::name)
    }
}
