//! A game whose model, engine or both are outside programs.

use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use arbitrary::Unstructured;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::compared::{self, Compared};
use super::cover::Reporters;
use super::descriptions::Descriptions;
use super::forms::Forms;
use super::omit::Sparing;
use super::playouts::Playouts;
use super::process::lock;
use super::session::Session;
use super::side::OutsideSide;
use super::{Covered, Limits, Program, scope};
use crate::error::{Error, Invalid};
use crate::failure::{Comparison, raise, to_json};
use crate::game::{
    Broken, Case, Cover, Description, Detours, Game, Hosting, Impatience, PlaysOut, Programs, Settings,
    Start, read_setup, read_valid_setup,
};
use crate::json::{self, Path};

/// Who plays the model's part, or the engine's.
#[derive(Clone)]
#[non_exhaustive]
pub enum Role {
    /// The game's own.
    BuiltIn,
    /// An outside program.
    Program(Program),
}

/// `G` with outside programs in the place of its model, its engine or both. Views are compared as JSON, and a
/// key that one side leaves out is a difference, unless that side says `partial`.
pub struct Outside<G> {
    game: Arc<G>,
    model: Option<Role>,
    engine: Role,
    /// The last segments of the keys that the programs declared as multisets.
    any_order: Vec<String>,
    /// What a program that is asked about those has said.
    any_order_answers: Mutex<FxHashMap<String, bool>>,
    /// These three are by the game and the handshakes. The settings overrule them.
    is_strict: bool,
    partial: [bool; 2],
    tolerance: f64,
    settings: Settings,
    compared: Mutex<Compared>,
    /// A play that matched a listed one only with its names in another order.
    respelt: OnceLock<String>,
    /// The side that gave odds where the other gave none.
    lone_odds: OnceLock<&'static str>,
    /// What the engine offers, if it is a program.
    detours: Option<Detours<bool>>,
    /// Of the first program that describes its plays.
    descriptions: Option<Descriptions>,
    reporters: Option<Reporters>,
    playouts: Option<Playouts>,
    /// Why a program could not answer an optional request. It is then asked no more.
    trouble: OnceLock<Error>,
}

impl<G: Game + Send> Outside<G> {
    /// With no `model`, the engine leads and is checked against itself.
    pub fn new(game: G, model: Option<Role>, engine: Role) -> Result<Self, Error> {
        Self::sharing(Arc::new(game), model, engine)
    }

    fn sharing(game: Arc<G>, model: Option<Role>, engine: Role) -> Result<Self, Error> {
        let is_partial = |role: &Role| role.program().is_some_and(|it| it.handshake().says("partial"));
        let mut outside = Self {
            is_strict: game.strict(),
            partial: [model.as_ref().is_some_and(is_partial), is_partial(&engine)],
            settings: Settings::default(),
            any_order_answers: Mutex::default(),
            tolerance: game.tolerance(),
            respelt: OnceLock::new(),
            lone_odds: OnceLock::new(),
            detours: engine.program().map(Program::handshake).map(|it| Detours {
                undo: it.can("undo"),
                reload: it.can("reload"),
                copy: it.can("copy"),
            }),
            playouts: Playouts::of(model.as_ref(), &engine),
            game,
            model,
            engine,
            any_order: Vec::new(),
            compared: Mutex::default(),
            descriptions: None,
            reporters: None,
            trouble: OnceLock::new(),
        };
        if let Some(program) =
            outside.programs().find(|program| program.handshake().game != outside.game.name())
        {
            let (theirs, ours) = (&program.handshake().game, outside.game.name());
            return Err(Error::new(
                program.pool.unusable(format_args!("plays `{theirs}`, not `{ours}`"), ""),
            ));
        }
        if let [model, engine] = outside.programs().collect::<Vec<_>>()[..] {
            Forms::pair(&model.pool.forms, &engine.pool.forms);
        }
        let declared = outside.programs().flat_map(|program| &program.handshake().any_order);
        outside.any_order = declared.map(|path| last_key(path)).collect();
        let describer = outside.programs().find(|program| program.handshake().can("describe"));
        outside.descriptions = describer.map(Descriptions::new);
        outside.reporters = Reporters::among(outside.programs())?;
        outside.is_strict =
            outside.is_strict && !outside.programs().any(|it| it.handshake().denies("strict"));
        let timeout =
            outside.programs().map(|it| it.timeout).min().filter(|it| *it < Limits::default().reply);
        outside.settings.timeout = timeout.map(|it| it.as_secs_f64());
        outside.tolerance =
            outside.programs().map(|it| it.handshake().tolerance()).fold(outside.tolerance, f64::max);
        Ok(outside)
    }

    /// Passes over a handshake's `partial`, and its `strict: false`.
    #[must_use]
    pub fn with_strict(self) -> Self {
        Self { settings: Settings { strict: true, ..self.settings }, ..self }
    }

    /// In the place of the handshakes' `tolerance`.
    #[must_use]
    pub fn with_tolerance(self, tolerance: f64) -> Self {
        Self { settings: Settings { tolerance: Some(tolerance), ..self.settings }, ..self }
    }

    /// Call it after a run, for each way in which the comparison was lenient. It fails as
    /// [`never_compared`](Self::never_compared) does.
    pub fn warnings(&self) -> Result<Vec<String>, Error> {
        self.never_compared()?;
        let respelt = self.respelt.get().map(|play| {
            format!("the lists of plays agree only with names reordered, as in `{play}`; `--strict` makes that a failure")
        });
        let odds = self
            .lone_odds
            .get()
            .map(|who| format!("only the {who} gave `odds` for some plays, so they were not compared"));
        Ok(lock(&self.compared).warnings().into_iter().chain(respelt).chain(odds).collect())
    }

    /// Call it after a search, for what went untested because a program's lists of plays may be samples.
    #[doc(hidden)]
    pub fn left_out_by_samples(&self) -> Option<String> {
        let pool = self.programs().map(|program| &program.pool).find(|pool| pool.lists_only_samples())?;
        let loss = if self.model.is_some() {
            "a play that it leaves out was not missed"
        } else {
            "no play was made up"
        };
        Some(format!(
            "the {} never said that its list of plays is complete (`all_plays`), so {loss}",
            pool.who
        ))
    }

    /// Call it after a run, for the lines that its programs ran. `None` if none was asked to report them.
    #[doc(hidden)]
    pub fn covered(&self) -> Result<Option<Covered>, Error> {
        self.reporters.as_ref().map(Reporters::covered).transpose()
    }

    /// Call it after a run. Returns the keys of the model's views that the engine's never had, or an error if
    /// the run proved nothing: no value was ever compared, or a program never started a game.
    pub fn never_compared(&self) -> Result<Vec<String>, Error> {
        if let Some(unusable) = self.programs().find_map(|program| program.pool.never_started()) {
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

    fn programs(&self) -> impl Iterator<Item = &Program> {
        self.model.iter().chain([&self.engine]).filter_map(Role::program)
    }

    /// Trouble is kept for the end of the run, so that it cannot cost a failure that was found.
    fn ask_if_able<Reply: DeserializeOwned>(
        &self,
        op: &str,
        request: impl FnOnce() -> Value,
    ) -> Option<Reply> {
        let program = self.programs().find(|it| it.handshake().can(op) && self.trouble.get().is_none())?;
        let cannot =
            |stop| Error::new(program.pool.unusable(format_args!("cannot answer `{op}`:\n{stop}"), ""));
        program.ask(&request()).map_err(|stop| self.trouble.get_or_init(|| cannot(stop))).ok()
    }

    fn asks_any_order(&self, key: &str) -> bool {
        let ask = || self.ask_if_able("any_order", || json!({"op": "any_order", "key": key}));
        self.programs().any(|it| it.handshake().can("any_order"))
            && *lock(&self.any_order_answers)
                .entry(key.into())
                .or_insert_with(|| ask().is_some_and(|reply: Value| reply["any_order"] == true))
    }

    fn generate(&self, program: &Program, seed: u32) -> G::Setup {
        #[derive(Deserialize)]
        struct Generated {
            setup: Value,
        }
        let reply = program.ask(&json!({"op": "generate", "seed": seed}));
        let Generated { setup } = reply.unwrap_or_else(|stop| raise(stop));
        read_valid_setup(&*self.game, &setup).unwrap_or_else(|why| {
            raise(program.pool.unusable(format_args!("generated a bad setup: {why}"), ""))
        })
    }
}

impl Role {
    pub(super) fn program(&self) -> Option<&Program> {
        match self {
            Self::BuiltIn => None,
            Self::Program(program) => Some(program),
        }
    }
}

impl<G: Game + Send> Game for Outside<G> {
    type Setup = G::Setup;
    type Play = G::Play;
    type View = Value;
    type Model = OutsideSide<G::Model>;
    type Engine = OutsideSide<G::Engine>;

    fn name(&self) -> &str {
        self.game.name()
    }

    fn setup(&self, u: &mut Unstructured<'_>, start: Start) -> arbitrary::Result<G::Setup> {
        // The game's own generator comes first: it keeps to `start`, and to what both programs support.
        match self
            .programs()
            .find(|program| program.handshake().generate && self.game.hosting().lacks_generator)
        {
            Some(program) => Ok(self.generate(program, u.arbitrary()?)),
            None => self.game.setup(u, start),
        }
    }

    fn model(&self, setup: &G::Setup) -> Option<Self::Model> {
        Some(match self.model.as_ref()? {
            Role::BuiltIn => OutsideSide::BuiltIn(self.game.model(setup)?),
            Role::Program(program) => {
                OutsideSide::Program(Box::new(Session::start(program, &to_json(setup), true)))
            }
        })
    }

    fn engine(&self, setup: &G::Setup) -> Self::Engine {
        let leads = self.model.is_none();
        match &self.engine {
            Role::BuiltIn => OutsideSide::BuiltIn(self.game.engine(setup)),
            Role::Program(program) => {
                OutsideSide::Program(Box::new(Session::start(program, &to_json(setup), leads)))
            }
        }
    }

    fn goals(&self) -> Vec<String> {
        let mut goals = self.game.goals();
        for goal in self.programs().flat_map(|program| &program.handshake().goals) {
            if !goals.contains(goal) {
                goals.push(goal.clone());
            }
        }
        goals
    }

    fn describe(&self, play: &G::Play) -> Description {
        let described = self.descriptions.as_ref().and_then(|descriptions| descriptions.of(play.to_string()));
        described.unwrap_or_else(|| self.game.describe(play))
    }

    fn classify(&self, failure: &Value) -> Option<String> {
        #[derive(Deserialize)]
        struct Classified {
            class: Option<String>,
        }
        let reply = self.ask_if_able("classify", || json!({"op": "classify", "failure": failure}));
        reply.and_then(|Classified { class }| class).or_else(|| self.game.classify(failure))
    }

    fn groups(&self) -> Vec<(String, Vec<String>)> {
        self.game.groups()
    }

    fn invent(&self) -> bool {
        self.game.invent() || self.programs().any(|program| program.handshake().says("invent"))
    }

    fn follows_chance(&self) -> bool {
        match &self.model {
            Some(Role::Program(model)) => model.follows_chance(),
            Some(Role::BuiltIn) => self.game.follows_chance(),
            None => false,
        }
    }

    fn undo_rewinds_chance(&self) -> bool {
        self.game.undo_rewinds_chance()
            && !self.programs().any(|it| it.handshake().denies("undo_rewinds_chance"))
    }

    fn must_end(&self) -> bool {
        self.game.must_end() || self.programs().any(|program| program.handshake().says("must_end"))
    }

    fn any_order(&self, key: &str) -> bool {
        self.game.any_order(key)
            || self.any_order.iter().any(|declared| declared == key)
            || self.asks_any_order(key)
    }

    fn strict(&self) -> bool {
        self.is_strict || self.settings.strict
    }

    fn tolerance(&self) -> f64 {
        self.settings.tolerance.unwrap_or(self.tolerance)
    }

    fn views_agree(&self, model: &Self::Model, engine: &Self::Engine) -> bool {
        compared::agree(Comparison::of(self), &model.text::<G>(), &engine.text::<G>(), &self.compared)
    }

    fn costly_invariants(
        &self,
        model: Option<&Self::Model>,
        engine: &Self::Engine,
        refused: Option<&G::Play>,
    ) -> Result<(), Broken> {
        let model = model.and_then(OutsideSide::built_in);
        engine.built_in().map_or(Ok(()), |engine| self.game.costly_invariants(model, engine, refused))
    }

    fn check_setup(&self, setup: &G::Setup) -> Result<(), Invalid> {
        self.game.check_setup(setup)
    }

    fn supports(&self, setup: &G::Setup) -> bool {
        self.game.supports(setup)
    }

    fn read_play(&self, setup: &G::Setup, text: &str) -> Result<G::Play, String> {
        let respelt = self.programs().try_fold(text.to_owned(), |text, it| it.pool.forms.respelt(&text));
        self.game.read_play(setup, &respelt.ok_or("this is not a number")?)
    }

    fn spell(&self, key: &str, text: &str) -> Result<String, String> {
        self.game.spell(key, text)
    }

    fn simpler(&self, case: &Case<Self>) -> Vec<Case<Self>> {
        #[derive(Deserialize)]
        struct Simpler {
            setups: Option<Vec<Value>>,
        }
        let request = || json!({"op": "simpler", "setup": json::to_value(&case.setup).unwrap_or_default()});
        // A game with a generator of its own also knows best how its cases shrink.
        if self.game.hosting().lacks_generator
            && let Some(Simpler { setups: Some(setups) }) = self.ask_if_able("simpler", request)
        {
            let setups = setups.iter().filter_map(|setup| read_setup(setup).ok());
            return setups.map(|setup| Case::new(setup, case.steps.clone())).collect();
        }
        let simpler = self.game.simpler(&Case::new(case.setup.clone(), case.steps.clone()));
        simpler
            .into_iter()
            .map(|case| Case { is_a_guess: case.is_a_guess, ..Case::new(case.setup, case.steps) })
            .collect()
    }

    fn small_step_limit(&self, setup: &G::Setup) -> u64 {
        self.game.small_step_limit(setup)
    }

    fn hosting(&self) -> Hosting<'_> {
        let plans_ahead = matches!((&self.model, &self.engine), (Some(Role::BuiltIn), Role::Program(_)))
            && !self.game.follows_chance();
        let cover = self.reporters.as_ref().map(|it| it as &dyn Cover);
        // Coverage is asked for case by case.
        let playouts = self.playouts.as_ref().filter(|_| cover.is_none()).map(|it| it as &dyn PlaysOut);
        Hosting {
            programs: Some(self),
            cover,
            playouts,
            plans_ahead,
            detours: self.detours,
            partial: self.partial.map(|partial| partial && !self.settings.strict),
            settings: self.settings,
            ..self.game.hosting()
        }
    }

    fn with_settings(&self, settings: Settings) -> Option<Self> {
        let (mut model, mut engine) = (self.model.clone(), self.engine.clone());
        for role in model.iter_mut().chain([&mut engine]) {
            if let Role::Program(program) = role {
                let timeout = settings.timeout.and_then(|it| Duration::try_from_secs_f64(it).ok());
                program.timeout = timeout.unwrap_or(program.timeout);
            }
        }
        Some(Self { settings, ..Self::sharing(self.game.clone(), model, engine).ok()? })
    }
}

impl<G: Game + Send> Programs for Outside<G> {
    fn afresh(&self, work: &mut dyn FnMut()) {
        scope::afresh(&self.programs().map(|program| &*program.pool).collect::<Vec<_>>(), work);
    }

    fn impatiently(&self, impatience: &Impatience<'_>, work: &mut dyn FnMut()) {
        scope::impatiently(impatience, work);
    }

    fn sparingly(&self, peeks: bool, work: &mut dyn FnMut()) {
        // With no model, making each key is one of the few checks there are. With coverage, each runs lines.
        let may_spare = self.model.is_some() && self.reporters.is_none();
        // `shown` is the engine's own code. Only a built-in game leaves it to twins, as it does for its own engine.
        let needs_shown = peeks || !matches!(self.model, Some(Role::BuiltIn));
        scope::sparingly(may_spare.then_some(Sparing { needs_knows: peeks, needs_shown }), work);
    }

    fn earlier_games(&self) -> Vec<(Value, Vec<String>)> {
        let last = self.engine.program().and(scope::last_game());
        last.map(|(history, number)| history.before(number)).unwrap_or_default()
    }

    fn is_a_set(&self, path: &Path<'_>) -> bool {
        self.programs().any(|program| program.pool.sets.has(path))
    }

    fn has_passed_over(&self, place: &str) -> bool {
        lock(&self.compared).has_passed_over(place)
    }

    fn note_respelt(&self, play: &str) {
        // A built-in model knows where order means nothing. For a program it is a guess.
        if !matches!(self.model, Some(Role::BuiltIn)) {
            self.respelt.get_or_init(|| play.to_owned());
        }
    }

    fn note_lone_odds(&self, who: &'static str) {
        self.lone_odds.get_or_init(|| who);
    }

    fn compares_exactly(&self) -> bool {
        let has_no_sets = self.any_order.is_empty() && self.programs().all(|it| it.pool.sets.is_empty());
        has_no_sets && self.strict() && self.tolerance() == 0.0 && self.hosting().partial == [false; 2]
    }

    fn merely_tries(&self, check: &str) -> bool {
        self.programs().any(|program| program.handshake().lists("tries", check))
    }

    fn untested(&self) -> Vec<String> {
        self.programs().flat_map(|program| program.handshake().unknown_requests()).collect()
    }

    fn warnings(&self) -> Result<Vec<String>, Error> {
        Self::warnings(self)
    }
}

/// Of a dotted path, the last key and the stars after it.
fn last_key(path: &str) -> String {
    let named = path.trim_end_matches(".*");
    path[named.rfind('.').map_or(0, |dot| dot + 1)..].to_owned()
}
