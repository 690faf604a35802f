//! What a served side says of itself after a request.

use arbitrary::Unstructured;
use serde::Serialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use crate::error::Error;
use crate::executor::Side;
use crate::failure::{Kind, Stop};
use crate::game::{
    Draw, DynRules, Image, Listing, Mapped, PlayList, Reached, Ruling, Snapshot, goal_id, odds_beside,
};
use crate::random;

#[derive(Serialize)]
pub(super) struct State {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) refused: Option<String>,
    view: Box<RawValue>,
    pub(super) plays: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    weights: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    odds: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    drew: Vec<Draw>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    knows: Vec<Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    shown: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to_act: Option<usize>,
    all_plays: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    illegal: Vec<String>,
    pub(super) over: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) broken: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reached: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) next: Option<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(super) applied: Vec<Ruling>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(super) image: Option<Value>,
}

impl State {
    /// Brings the side to rest first. The keys of `without` are left out.
    pub(super) fn of(
        side: &mut Side<'_>,
        refused: Option<String>,
        without: &[String],
        reached: &mut Reached,
    ) -> Result<Self, Stop> {
        side.drew.clear();
        let broken = match side.settle().and_then(|()| side.round_trip()) {
            Ok(()) => Vec::new(),
            Err(Stop::Failed(failure)) if failure.kind == Kind::Invariant => vec![failure.cause],
            Err(Stop::Failed(failure)) if failure.kind == Kind::RoundTrip => {
                vec!["the state survives encoding".into()]
            }
            Err(stop) => return Err(stop),
        };
        let (rules, wants) = (&*side.rules, |key: &str| !without.iter().any(|it| it == key));
        let (plays, listing) = rules.plays();
        reached.marks.clear();
        if refused.is_none() {
            rules.reached(reached);
        }
        let by_seat = |key, seats: fn(&dyn DynRules) -> Vec<Snapshot>| {
            if wants(key) {
                seats(rules).iter().map(|seat| seat.json().into_owned()).collect()
            } else {
                Vec::new()
            }
        };
        let raw = |text: String| {
            RawValue::from_string(text)
                .map_err(|why| Error::new(format_args!("a setup or view cannot be serialized: {why}")))
        };
        Ok(Self {
            refused,
            view: raw(rules.view_text().into()).inspect_err(|_| drop(rules.view().json()))?,
            plays: plays.iter().map(|play| play.to_string()).collect(),
            weights: wants("weights").then(|| rules.weights(&*plays)).flatten(),
            odds: Some(rules.odds())
                .filter(|odds| !odds.is_empty())
                .and_then(|odds| odds_beside(&plays.to_vec(), &odds)),
            drew: side.drew.clone(),
            knows: by_seat("knows", |rules| rules.knows()),
            shown: by_seat("shown", |rules| rules.shown()),
            to_act: rules.to_act(),
            all_plays: listing == Listing::All,
            illegal: if listing == Listing::All && wants("illegal") {
                unlisted_near_misses(rules, &*plays)
            } else {
                Vec::new()
            },
            over: rules.is_over().unwrap_or(plays.is_empty()),
            broken,
            reached: reached.names_of(&reached.marks),
            position: wants("position")
                .then(|| rules.position())
                .flatten()
                .map(|it| raw(it.json().to_string()))
                .transpose()?,
            next: None,
            applied: Vec::new(),
            image: None,
        })
    }
}

/// Call it under a guard.
pub(super) fn written(mapped: Mapped) -> Option<Value> {
    let Image { setup, play, view, plays } = match mapped {
        Ok(image) => image?,
        Err(trace) => return Some(json!({"error": trace})),
    };
    let (play, plays) =
        (play.map(|it| it.to_string()), Vec::from_iter(plays.iter().map(ToString::to_string)));
    Some(json!({"setup": setup.map(|it| it.json()), "play": play, "view": view.json(), "plays": plays}))
}

/// Seeded by the position, so that the same case gives the same replies.
fn unlisted_near_misses(rules: &dyn DynRules, legal: &dyn PlayList) -> Vec<String> {
    let last = legal.iter().rev().take(2).map(|play| play.to_string()).collect::<String>();
    let bytes: [u8; 128] = random::bytes(goal_id(&last), legal.len() as u64);
    let mut u = Unstructured::new(&bytes);
    let plays = (0..4).flat_map(|_| rules.near_misses(&mut u).to_vec()).map(|play| rules.normalize(&play));
    plays.filter(|play| !legal.contains(play)).map(|play| play.to_string()).collect()
}
