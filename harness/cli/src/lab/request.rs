//! What a user asks of the lab. It holds names only, never a file or a command.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::built_in::CustomRules;

/// What is left out takes the catalogue's default.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Request {
    pub(crate) bots: Option<Vec<String>>,
    pub(crate) rule_sets: Option<Vec<RuleSet>>,
    pub(crate) games: Option<u64>,
    pub(crate) budget: Option<u32>,
    pub(crate) seed: Option<u64>,
    pub(crate) max_plays: Option<u32>,
    #[serde(skip)]
    pub(crate) check: bool,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub(crate) enum RuleSet {
    Named(String),
    Custom(CustomRules),
}

// A derived one would not say what is wrong with a custom rule set.
impl<'de> Deserialize<'de> for RuleSet {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::String(name) => Ok(Self::Named(name)),
            custom => CustomRules::deserialize(custom).map(Self::Custom).map_err(D::Error::custom),
        }
    }
}
