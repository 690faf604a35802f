//! The programs of one game, and what they have shown in a run.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::compared::Compared;
use super::cover::Reporters;
use super::descriptions::Descriptions;
use super::forms::Forms;
use super::process::lock;
use super::{Program, compared};
use crate::case::Case;
use crate::error::Error;
use crate::failure::AnyOrder;
use crate::game::{Description, DynGame, Native, Play, Who};
use crate::json::Path;

pub(crate) struct Programs {
    native: Arc<dyn Native + Send>,
    /// The model's and the engine's.
    sides: [Option<Program>; 2],
    has_a_generator: bool,
    leader: Who,
    /// Whether the model is an older release of the engine, and so no more to be trusted.
    pub(crate) are_releases: bool,
    /// Whether lists of plays must be the same even if they are not complete.
    pub(crate) compares_samples: bool,
    /// The last segments of the keys that the programs declared as multisets.
    any_order: Vec<String>,
    /// What a program that is asked about those has said.
    any_order_answers: Mutex<FxHashMap<String, bool>>,
    compared: Mutex<Compared>,
    /// A play that matched a listed one only with its names in another order.
    respelt: OnceLock<String>,
    /// The side that gave odds where the other gave none.
    lone_odds: OnceLock<Who>,
    /// Of the first program that describes its plays.
    descriptions: Option<Descriptions>,
    pub(crate) summaries: super::summary::Record,
    pub(super) reporters: Option<Reporters>,
    /// Why a program could not answer an optional request. It is then asked no more.
    trouble: OnceLock<Error>,
}

impl Programs {
    pub(super) fn new(
        native: Arc<dyn Native + Send>,
        sides: [Option<Program>; 2],
        leader: Who,
        has_a_generator: bool,
    ) -> Result<Self, Error> {
        let all = || sides.iter().flatten();
        if let Some(program) = all().find(|program| program.handshake().game != native.name()) {
            let (theirs, ours) = (&program.handshake().game, native.name());
            return Err(Error::new(
                program.pool.unusable(format_args!("plays `{theirs}`, not `{ours}`"), ""),
            ));
        }
        if let [Some(model), Some(engine)] = &sides {
            Forms::pair(&model.pool.forms, &engine.pool.forms);
        }
        Ok(Self {
            any_order: all()
                .flat_map(|program| &program.handshake().any_order)
                .map(|path| last_key(path))
                .collect(),
            descriptions: all().find(|program| program.handshake().can("describe")).map(Descriptions::new),
            reporters: Reporters::among(all())?,
            summaries: Default::default(),
            any_order_answers: Mutex::default(),
            compared: Mutex::default(),
            respelt: OnceLock::new(),
            lone_odds: OnceLock::new(),
            trouble: OnceLock::new(),
            are_releases: false,
            compares_samples: false,
            native,
            sides,
            leader,
            has_a_generator,
        })
    }

    pub(crate) fn of(&self, who: Who) -> Option<&Program> {
        self.sides[who as usize].as_ref()
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Program> {
        self.sides.iter().flatten()
    }

    /// Whether the game in Rust has one.
    pub(crate) fn has_a_generator(&self) -> bool {
        self.has_a_generator
    }

    /// The game's own generator comes first: it keeps to a start, and to what both programs support.
    pub(crate) fn generator(&self) -> Option<&Program> {
        self.all().find(|program| program.handshake().generate && !self.has_a_generator)
    }

    pub(crate) fn leader_takes_a_policy(&self) -> bool {
        self.of(self.leader)
            .map(Program::handshake)
            .is_some_and(|it| it.says("cases") && !(self.leader == Who::Model && it.offers.follows_chance))
    }

    /// Neither a built-in side nor a simplified model has a summary.
    pub(crate) fn can_summarize(&self) -> bool {
        self.leader_takes_a_policy()
            && self.of(Who::Engine).is_some()
            && self.all().all(|it| {
                it.handshake().says("summaries") && !it.handshake().adopts && it.pool.limits.lens.is_clear()
            })
    }

    /// `None` unless a program reports the lines that it runs.
    pub(crate) fn cost_of_coverage(&self) -> Option<u64> {
        self.reporters.as_ref().map(Reporters::cost)
    }

    pub(crate) fn path_of(&self, file: u64) -> PathBuf {
        self.reporters.as_ref().and_then(|it| it.path_of(file)).unwrap_or_default()
    }

    pub(crate) fn describe(&self, play: &Play) -> Option<Description> {
        self.descriptions.as_ref()?.of(play.to_string())
    }

    pub(crate) fn classify(&self, failure: &Value) -> Option<String> {
        #[derive(Deserialize)]
        struct Classified {
            class: Option<String>,
        }
        self.ask_if_able::<Classified>("classify", || json!({"op": "classify", "failure": failure}))?.class
    }

    /// A game with a generator of its own also knows best how its cases shrink.
    pub(crate) fn simpler(&self, case: &Case) -> Option<Vec<Case>> {
        #[derive(Deserialize)]
        struct Simpler {
            setups: Option<Vec<Value>>,
        }
        (!self.has_a_generator).then_some(())?;
        let setups = self
            .ask_if_able::<Simpler>("simpler", || json!({"op": "simpler", "setup": case.setup.json()}))?
            .setups?;
        Some(
            setups
                .iter()
                .filter_map(|setup| Some(Case::new(case.setup.read_another(setup)?, case.steps.clone())))
                .collect(),
        )
    }

    /// `false` only means that they may differ.
    pub(crate) fn views_agree(&self, game: DynGame<'_>, model: &str, engine: &str) -> bool {
        compared::agree(game.between_sides(), model, engine, &self.compared)
    }

    /// Whether views that agree are equal.
    pub(crate) fn compares_exactly(&self, game: DynGame<'_>) -> bool {
        let has_no_sets = self.any_order.is_empty() && self.all().all(|it| it.pool.sets.is_empty());
        has_no_sets && game.strict() && game.tolerance() == 0.0 && game.between_sides().partial == [false; 2]
    }

    pub(crate) fn has_passed_over(&self, place: &str) -> bool {
        lock(&self.compared).has_passed_over(place)
    }

    pub(crate) fn note_respelt(&self, play: &Play) {
        self.respelt.get_or_init(|| play.to_string());
    }

    pub(crate) fn note_lone_odds(&self, who: Who) {
        self.lone_odds.get_or_init(|| who);
    }

    pub(crate) fn untested(&self) -> Vec<String> {
        self.all().flat_map(|program| program.handshake().unknown_requests()).collect()
    }

    pub(crate) fn warnings(&self) -> Result<Vec<String>, Error> {
        self.never_compared()?;
        let respelt = self.respelt.get().map(|play| {
            format!("the lists of plays agree only with names reordered, as in `{play}`; `--strict` makes that a failure")
        });
        let odds = self.lone_odds.get().map(|who| {
            format!(
                "only the {who} gave `odds` for some plays, so they were not compared; give `odds` on \
                 both sides, or on neither"
            )
        });
        Ok(lock(&self.compared).warnings().into_iter().chain(respelt).chain(odds).collect())
    }

    /// Call it after a search, for what went untested because a program's lists of plays may be samples.
    pub(crate) fn left_out_by_samples(&self) -> Option<String> {
        let pool = self.all().map(|program| &program.pool).find(|pool| pool.lists_only_samples())?;
        let loss = if self.leader == Who::Model {
            "a play that it leaves out would go unnoticed"
        } else if self.of(Who::Model).is_some() {
            "no play was made up to test its refusals, and a missing play would go unnoticed"
        } else {
            "no play was made up to test its refusals"
        };
        Some(format!(
            "the {} never said that its list of plays is complete (`all_plays`), so {loss}; set \
             `all_plays` if it lists every legal play",
            pool.who
        ))
    }

    /// As [`Outside::never_compared`].
    pub(crate) fn never_compared(&self) -> Result<Vec<String>, Error> {
        if let Some(unusable) = self.all().find_map(|program| program.pool.never_started()) {
            return Err(Error::new(unusable));
        }
        if let Some(error) =
            self.descriptions.as_ref().and_then(Descriptions::trouble).or(self.trouble.get().cloned())
        {
            return Err(error);
        }
        let mut compared = lock(&self.compared);
        let keys = compared.never_compared();
        if compared.views > 0 && !compared.any_value {
            return Err(Error::new(match keys.join(", ") {
                none if none.is_empty() => "nothing was compared: the model's views hold no value".into(),
                keys => format!("nothing was compared: the engine's views have none of {keys}"),
            }));
        }
        Ok(keys)
    }

    /// Trouble is kept for the end of the run, so that it cannot cost a failure that was found.
    fn ask_if_able<Reply: DeserializeOwned>(
        &self,
        op: &str,
        request: impl FnOnce() -> Value,
    ) -> Option<Reply> {
        let program = self.all().find(|it| it.handshake().can(op) && self.trouble.get().is_none())?;
        let cannot =
            |stop| Error::new(program.pool.unusable(format_args!("cannot answer `{op}`:\n{stop}"), ""));
        program.ask(&request()).map_err(|stop| self.trouble.get_or_init(|| cannot(stop))).ok()
    }
}

impl AnyOrder for Programs {
    fn holds_for(&self, key: &str) -> bool {
        let ask = || {
            self.ask_if_able("any_order", || json!({"op": "any_order", "key": key}))
                .is_some_and(|reply: Value| reply["any_order"] == true)
        };
        self.native.holds_for(key)
            || self.any_order.iter().any(|declared| declared == key)
            || self.all().any(|it| it.handshake().can("any_order"))
                && *lock(&self.any_order_answers).entry(key.into()).or_insert_with(ask)
    }

    fn is_a_set(&self, path: &Path<'_>) -> bool {
        self.all().any(|program| program.pool.sets.has(path))
    }
}

/// Of a dotted path, the last key and the stars after it.
fn last_key(path: &str) -> String {
    let named = path.trim_end_matches(".*");
    path[named.rfind('.').map_or(0, |dot| dot + 1)..].to_owned()
}
