//! The options of a run that a case may need in order to fail.

use serde::{Deserialize, Serialize};

use super::Case;
use crate::game::DynGame;

/// What a run asks of its programs beyond their handshakes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    /// Neither `partial` nor `strict: false` counts.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) strict: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tolerance: Option<f64>,
    /// For one reply, in seconds, where that is less than usual.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) timeout: Option<f64>,
}

impl Settings {
    /// Only a hang needs the timeout, and it needs nothing else.
    pub(crate) fn for_a_failure(self, hangs: bool) -> Self {
        if hangs { Self { timeout: self.timeout, ..Self::default() } } else { Self { timeout: None, ..self } }
    }
}

impl Case {
    /// The game as this case needs it. A case never makes a run more lenient.
    pub(crate) fn stricter<'g>(&self, game: DynGame<'g>) -> DynGame<'g> {
        let (own, given) = (self.settings, game.settings);
        let settings = Settings {
            strict: own.strict || given.strict,
            tolerance: own.tolerance.filter(|own| *own < game.tolerance()).or(given.tolerance),
            timeout: own.timeout.into_iter().chain(given.timeout).reduce(f64::min),
        };
        if game.programs.is_some() { DynGame { settings, ..game } } else { game }
    }
}
