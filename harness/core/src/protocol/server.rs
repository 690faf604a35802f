//! The program's end of the protocol, for a model or an engine in Rust.

use std::io::{self, BufRead, Write};

use arbitrary::Unstructured;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::VERSION;
use crate::error::Error;
use crate::failure::{Failure, Kind, Stop, guard, to_json};
use crate::game::Start::Opening;
use crate::game::{
    Case, Description, Draw, Game, Listing, Reached, Rules, goal_id, odds_beside, read_valid_setup,
};
use crate::json::Whole;
use crate::lockstep::follow::{self, Followed};
use crate::lockstep::{Shape, Side, detours_of, draw_setup};
use crate::random;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Hello {},
    Start {
        setup: Value,
        engine: Option<Followed>,
        omit: Option<Vec<String>>,
    },
    Play {
        play: String,
        engine: Option<Followed>,
    },
    Undo {},
    Reload {},
    Copy {
        keep: String,
        plays: Vec<String>,
    },
    Generate {
        seed: u64,
    },
    Describe {
        play: String,
    },
    Classify {
        failure: Value,
    },
    Simpler {
        setup: Value,
    },
    #[serde(rename = "any_order")]
    AnyOrder {
        key: String,
    },
}

#[derive(Serialize)]
struct Reply<View, Setup> {
    #[serde(skip_serializing_if = "Option::is_none")]
    refused: Option<String>,
    view: View,
    plays: Vec<String>,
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
    over: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    broken: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    reached: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    position: Option<Setup>,
}

struct Server<'g, G: Game, R, Start> {
    game: &'g G,
    name: &'g str,
    start: Start,
    current: Option<(G::Setup, Side<R>)>,
    /// The keys that this game's states may leave out.
    omit: Vec<String>,
    reached: Reached,
}

/// Answers requests until `input` ends, with the side that `start` starts: `|setup| game.engine(setup)`.
/// [`channel`](super::channel()) gives `input` and `output`.
pub fn serve<G: Game, R: Rules<G>>(
    game: &G,
    name: &str,
    start: impl Fn(&G::Setup) -> R,
    input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let mut server =
        Server { game, name, start, current: None, omit: Vec::new(), reached: Reached::default() };
    for line in input.split(b'\n') {
        let line = line?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let request = serde_json::from_slice(&line);
        let is_a_request = request.is_ok();
        let reply = match request {
            Ok(request) => guard("engine", || server.answer(request)).and_then(|reply| reply),
            Err(error) => Err(Stop::Unusable(Error::new(format_args!("bad request: {error}")))),
        };
        let reply = reply.unwrap_or_else(|stop| match stop {
            Stop::Failed(failure) if failure.kind == Kind::ImpossibleChance => {
                let why = failure.summary.split_once(": ").map_or(&*failure.summary, |(_, why)| why);
                json!({"impossible": format!("{why}\n{}", failure.detail).trim_end()}).to_string()
            }
            Stop::Failed(failure) => {
                json!({"crash": format!("{}\n{}", failure.detail, failure.summary)}).to_string()
            }
            Stop::Unusable(error) if is_a_request => json!({"unusable": error.to_string()}).to_string(),
            other => json!({"crash": other.to_string()}).to_string(),
        });
        output.write_all((reply + "\n").as_bytes())?;
        output.flush()?;
    }
    Ok(())
}

impl<G: Game, R: Rules<G>, Start: Fn(&G::Setup) -> R> Server<'_, G, R, Start> {
    fn answer(&mut self, request: Request) -> Result<String, Stop> {
        let game = self.game;
        match request {
            Request::Hello {} => Ok(self.hello().to_string()),
            Request::Undo {} => self.detour(|_, rules| rules.undo()),
            Request::Reload {} => self.detour(|_, rules| rules.reload()),
            Request::Copy { keep, plays } => self.detour(|setup, rules| {
                let plays: Vec<_> = plays.iter().map_while(|play| game.read_play(setup, play).ok()).collect();
                rules.play_on_a_copy(keep == "copy", &plays)
            }),
            Request::Generate { seed } => {
                let bytes: [u8; 2048] = random::bytes(seed, 0);
                let u = &mut Unstructured::new(&bytes);
                let start = Shape::draw(u, None).start;
                let setup = draw_setup(game, u, start).map_err(Stop::Unusable)?;
                Ok(json!({"setup": to_json(&setup)}).to_string())
            }
            Request::Describe { play } => {
                let description =
                    play.parse().map_or_else(|_| Description::guess(&play), |play| game.describe(&play));
                Ok(to_json(&description).to_string())
            }
            Request::Classify { failure } => Ok(json!({"class": game.classify(&failure)}).to_string()),
            Request::AnyOrder { key } => Ok(json!({"any_order": game.any_order(&key)}).to_string()),
            Request::Simpler { setup } => {
                let cases = read_valid_setup(game, &setup).map(|it| game.simpler(&Case::new(it, Vec::new())));
                // misplay makes the default's guesses by itself, and knows when not to trust them.
                let cases = cases.ok().filter(|cases| !cases.iter().any(|case| case.is_a_guess));
                let setups =
                    cases.map(|cases| cases.iter().map(|case| to_json(&case.setup)).collect::<Vec<_>>());
                Ok(json!({"setups": setups}).to_string())
            }
            Request::Start { setup, engine, omit } => {
                follow::offer(engine);
                (self.current, self.omit) = (None, omit.unwrap_or_default());
                match read_valid_setup(game, &setup) {
                    Ok(setup) => {
                        let side = Side { rules: (self.start)(&setup), who: "engine" };
                        self.current = Some((setup, side));
                        self.settle_and_describe(None)
                    }
                    Err(why) => Ok(json!({"unsupported": why.to_string()}).to_string()),
                }
            }
            Request::Play { play, engine } => {
                follow::offer(engine);
                let (setup, side) = self.current.as_mut().ok_or_else(not_started)?;
                let played = game
                    .read_play(setup, &play)
                    .and_then(|play| side.rules.play(&play).map_err(|no| no.why()));
                self.settle_and_describe(played.err())
            }
        }
    }

    fn hello(&self) -> Value {
        let (game, bytes) = (self.game, random::bytes::<2048>(0, 0));
        let setup = draw_setup(game, &mut Unstructured::new(&bytes), Opening).ok().flatten();
        let detours =
            setup.as_ref().map(|setup| detours_of::<G, R>(|| (self.start)(setup))).unwrap_or_default();
        let traits = |rules: R| (rules.refuses_illegal(), rules.is_over().is_none());
        let (refuses_illegal, guesses_over) = setup
            .and_then(|setup| guard("engine", || traits((self.start)(&setup))).ok())
            .unwrap_or((true, false));
        let offered = detours.named().into_iter().filter_map(|(name, is_offered)| is_offered.then_some(name));
        json!({
            "protocol": VERSION,
            "game": game.name(),
            "name": self.name,
            "generate": true,
            "omits": true,
            "can": Vec::from_iter(["describe", "classify", "simpler", "any_order"].into_iter().chain(offered)),
            "refuses_illegal": refuses_illegal,
            "guesses_over": guesses_over,
            "strict": game.strict(),
            "tolerance": game.tolerance(),
            "goals": game.goals(),
            "invent": game.invent(),
            "follows_chance": game.follows_chance(),
            "undo_rewinds_chance": game.undo_rewinds_chance(),
            "must_end": game.must_end(),
        })
    }

    fn detour(&mut self, take: impl FnOnce(&G::Setup, &mut R) -> bool) -> Result<String, Stop> {
        let (setup, side) = self.current.as_mut().ok_or_else(not_started)?;
        match take(setup, &mut side.rules) {
            true => self.settle_and_describe(None),
            false => Ok(json!({"unsupported": "not now"}).to_string()),
        }
    }

    fn settle_and_describe(&mut self, refused: Option<String>) -> Result<String, Stop> {
        let (setup, side) = self.current.as_mut().ok_or_else(not_started)?;
        let mut drew = Vec::new();
        let settled = side.settle(self.game.small_step_limit(setup)).map(|draws| drew = draws);
        let broken = match settled.and_then(|()| side.round_trip()) {
            Ok(()) => Vec::new(),
            Err(Stop::Failed(failure)) if failure.kind == Kind::Invariant => vec![failure.cause],
            Err(Stop::Failed(failure)) if failure.kind == Kind::RoundTrip => {
                vec!["the state survives encoding".into()]
            }
            Err(stop) => return Err(stop),
        };
        let rules = &side.rules;
        let mut plays = Vec::new();
        let all_plays = rules.plays(&mut plays) == Listing::All;
        self.reached.marks.clear();
        if refused.is_none() {
            rules.reached(&mut self.reached);
        }
        let wants = |key: &str| !self.omit.iter().any(|omitted| omitted == key);
        let reply = Reply {
            odds: odds_beside(&plays, &rules.odds()),
            drew,
            knows: if wants("knows") { rules.knows() } else { Vec::new() },
            shown: if wants("shown") { rules.shown() } else { Vec::new() },
            to_act: rules.to_act(),
            refused,
            view: rules.view(),
            illegal: if all_plays && wants("illegal") {
                unlisted_near_misses(rules, &plays)
            } else {
                Vec::new()
            },
            over: rules.is_over().unwrap_or(plays.is_empty()),
            plays: plays.iter().map(ToString::to_string).collect(),
            weights: wants("weights").then(|| rules.weights(&plays)).flatten(),
            all_plays,
            broken,
            reached: self.reached.names_since(0),
            position: wants("position").then(|| rules.position()).flatten(),
        };
        serde_json::to_string(&Whole(&reply)).map_err(|error| Stop::Unusable(Error::new(error)))
    }
}

/// Seeded by the position, so that the same case gives the same replies.
fn unlisted_near_misses<G: Game>(rules: &impl Rules<G>, legal: &[G::Play]) -> Vec<String> {
    let mut plays = Vec::new();
    let last = legal.iter().rev().take(2).map(ToString::to_string).collect::<String>();
    let bytes: [u8; 128] = random::bytes(goal_id(&last), legal.len() as u64);
    let mut u = Unstructured::new(&bytes);
    for _ in 0..4 {
        let _ = rules.near_misses(&mut u, &mut plays);
    }
    plays.iter_mut().for_each(|play| rules.normalize(play));
    plays.iter().filter(|play| !legal.contains(play)).map(ToString::to_string).collect()
}

fn not_started() -> Stop {
    Failure::new(Kind::Crash, "`play` came before `start`").into()
}
