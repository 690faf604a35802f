//! The program's end of the protocol, for a model or an engine in Rust.

mod case;
mod state;

use std::any::Any;
use std::io::{self, BufRead, BufWriter, Write};

use arbitrary::Unstructured;
use serde::Deserialize;
use serde_json::{Value, json};

use self::state::State;
use super::VERSION;
use crate::case::{Case, Move};
use crate::error::Error;
use crate::executor::{Shape, Side};
use crate::failure::{Failure, Kind, Stop, guard, raise};
use crate::game::{
    Cause, Description, DynGame, DynRules, Followed, Game, Reached, Rules, Setup, Start, Testable, Tuning,
    Who, erase, follow, start_side,
};
use crate::random;

/// The last line of the answer to `case`.
const END: &str = r#"{"end":true}"#;

#[derive(Deserialize)]
#[serde(tag = "op", rename_all = "lowercase")]
enum Request {
    Hello {},
    Case {},
    Start {
        setup: Value,
        engine: Option<Followed>,
        symmetry: Option<usize>,
    },
    Play {
        play: String,
        engine: Option<Followed>,
    },
    Undo {},
    Reload {},
    Picture {},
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

enum Answer {
    State(Box<State>),
    Other(Value),
}

type Starter<'g> = &'g dyn Fn(&Setup) -> Box<dyn DynRules + 'g>;

/// One side.
struct Server<'g> {
    game: DynGame<'g>,
    who: Who,
    name: &'g str,
    start: Starter<'g>,
    hello_of_the_model: Option<Value>,
    current: Option<(Setup, Side<'g>)>,
    /// Under which each state of this game has its image.
    symmetry: Option<usize>,
    reached: Reached,
}

/// Answers requests until `input` ends, with the side that `start` starts: `|setup| game.engine(setup)`.
/// [`channel`](super::channel()) gives `input` and `output`.
pub fn serve<G: Game, R: Rules<G> + 'static>(
    game: &G,
    name: &str,
    start: impl Fn(&G::Setup) -> R,
    mut input: impl BufRead,
    mut output: impl Write,
) -> io::Result<()> {
    let Tuning { model, engine, .. } = game.tuning();
    let tuning = [&model as &dyn Any, &engine]
        .into_iter()
        .find_map(|it| it.downcast_ref())
        .copied()
        .unwrap_or_default();
    let start = &|setup: &Setup| erase::<G, R>(start(setup.typed()), tuning);
    answer_all(&mut Server::new(game.as_dyn(), name, start), None, &mut input, &mut output)
}

/// The whole `main` of a program that serves a game to the `misplay` command: its engine, and its model if it has one.
///
/// With that program as the `engine` of a `misplay.toml`, the viewer, `corpus`, `diff` and `lab` work on the game.
pub fn serve_game<G: Game>(game: &G) -> io::Result<()> {
    let engine = &|setup: &Setup| erase::<G, _>(game.engine(setup.typed()), game.tuning().engine);
    let model = &|setup: &Setup| {
        start_side(game, Who::Model, setup)
            .unwrap_or_else(|| raise(Stop::Unsupported("it has no model".into())))
    };
    serve_sides(game.as_dyn(), engine, model)
}

fn serve_sides<'g>(game: DynGame<'g>, engine: Starter<'g>, model: Starter<'g>) -> io::Result<()> {
    let (mut input, mut output) = super::channel()?;
    // As in `cargo test`, stated rules and symmetries are about the engine.
    let mut model =
        Server { who: Who::Model, ..Server::new(DynGame { has_rules: false, ..game }, "model", model) };
    let model = model.has_a_model().then_some(&mut model);
    answer_all(&mut Server::new(game, "engine", engine), model, &mut input, &mut output)
}

fn answer_all<'g>(
    engine: &mut Server<'g>,
    mut model: Option<&mut Server<'g>>,
    input: &mut dyn BufRead,
    output: &mut dyn Write,
) -> io::Result<()> {
    let mut output = BufWriter::with_capacity(1 << 16, output);
    engine.hello_of_the_model = model.as_ref().map(|model| model.hello());
    for line in input.split(b'\n') {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            let server = model.as_deref_mut().filter(|_| is_for_the_model(&line));
            server.unwrap_or(engine).answer_line(&line, &mut output)?;
            output.flush()?;
        }
    }
    Ok(())
}

fn is_for_the_model(request: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Address<'r> {
        side: Option<&'r str>,
    }
    serde_json::from_slice(request).is_ok_and(|Address { side }| side == Some("model"))
}

impl<'g> Server<'g> {
    fn new(game: DynGame<'g>, name: &'g str, start: Starter<'g>) -> Self {
        let (who, reached) = (Who::Engine, Reached::default());
        Self { game, who, name, start, hello_of_the_model: None, current: None, symmetry: None, reached }
    }

    fn answer_line(&mut self, line: &[u8], output: &mut dyn Write) -> io::Result<()> {
        let bad = |error| json!({"crash": format!("bad request: {error}")});
        match serde_json::from_slice(line) {
            // Read by itself, since a float does not pass through a tagged enum with every feature of serde_json.
            Ok(Request::Case {}) => match serde_json::from_slice(line) {
                Ok(case) => self.play_case(case, output),
                Err(error) => writeln!(output, "{}\n{END}", bad(error)),
            },
            Ok(request) => writeln!(output, "{}", line_of(self.guarded_answer(request, &[]))),
            Err(error) => writeln!(output, "{}", bad(error)),
        }
    }

    fn guarded_answer(&mut self, request: Request, without: &[String]) -> Result<Answer, Stop> {
        guard(self.who.name(), || self.answer(request, without)).and_then(|answer| answer)
    }

    fn answer(&mut self, request: Request, without: &[String]) -> Result<Answer, Stop> {
        let (game, other) = (self.game, |reply| Ok(Answer::Other(reply)));
        let mut accepted = None;
        let is_a_start = matches!(request, Request::Start { .. });
        let refused = match request {
            Request::Hello {} => return other(self.hello()),
            Request::Case {} => return Err(Error::new("a `case` cannot be a step of another").into()),
            Request::Generate { seed } => {
                let bytes: [u8; 2048] = random::bytes(seed, 0);
                let u = &mut Unstructured::new(&bytes);
                let start = Shape::draw(u, None).start;
                return other(json!({"setup": game.draw_setup(u, start)?.map(|setup| setup.json())}));
            }
            Request::Describe { play } => {
                return other(json!(
                    game.parse_play(&play)
                        .map_or_else(|_| Description::guess(&play), |play| game.describe(&play))
                ));
            }
            Request::Picture {} => {
                let picture = self.current.as_ref().and_then(|(_, side)| side.picture());
                return other(picture.map_or_else(|| json!({}), |it| json!(it)));
            }
            Request::Classify { failure } => return other(json!({"class": game.classify(&failure)})),
            Request::AnyOrder { key } => return other(json!({"any_order": game.native.holds_for(&key)})),
            Request::Simpler { setup } => {
                let cases = game.read_valid_setup(&setup).map(|it| game.simpler(&Case::new(it, Vec::new())));
                // misplay makes the default's guesses by itself, and knows when not to trust them.
                let cases = cases.ok().filter(|cases| !cases.iter().any(|case| case.is_a_guess));
                return other(
                    json!({"setups": cases.map(|cases| Vec::from_iter(cases.iter().map(|case| case.setup.json())))}),
                );
            }
            Request::Start { setup, engine, symmetry } => {
                follow::offer(engine);
                (self.current, self.symmetry) = (None, symmetry);
                match game.read_valid_setup(&setup) {
                    Ok(setup) => {
                        self.current = Some((
                            setup.clone(),
                            Side::new(self.who, (self.start)(&setup), game.native.small_step_limit(&setup)),
                        ))
                    }
                    Err(why) => return other(json!({"unsupported": why.to_string()})),
                }
                None
            }
            Request::Play { play, engine } => {
                follow::offer(engine);
                let (setup, side) = self.current.as_mut().ok_or_else(not_started)?;
                if game.has_rules {
                    side.keep_its_view(game)?;
                }
                let answer = game
                    .read_play(setup, &play)
                    .and_then(|play| side.rules.play(&play).map(|()| play).map_err(|no| no.why()));
                answer.map(|play| accepted = Some(play)).err()
            }
            Request::Undo {} | Request::Reload {} | Request::Copy { .. } => {
                let (setup, side) = self.current.as_mut().ok_or_else(not_started)?;
                let detour = match request {
                    Request::Copy { keep, plays } => Move::Copy {
                        keeps_the_copy: keep == "copy",
                        plays: plays.iter().map_while(|play| game.read_play(setup, play).ok()).collect(),
                    },
                    Request::Undo {} => Move::Undo,
                    _ => Move::Reload,
                };
                if !side.rules.detour(&detour) {
                    return other(json!({"unsupported": "not now"}));
                }
                None
            }
        };
        let (setup, side) = self.current.as_mut().ok_or_else(not_started)?;
        let mut state = State::of(side, refused, without, &mut self.reached)?;
        if let Some(play) = &accepted {
            state.applied = side.rulings(game, play)?;
        }
        let cause = accepted.as_ref().map(Cause::Play).or(is_a_start.then_some(Cause::Start(setup)));
        if let Some((number, cause)) = self.symmetry.zip(cause) {
            state.image = state::written(side.image(game, number, cause)?);
        }
        Ok(Answer::State(state.into()))
    }

    fn opening(&self) -> Option<Setup> {
        let bytes = random::bytes::<2048>(0, 0);
        guard("generator", || self.game.draw_setup(&mut Unstructured::new(&bytes), Start::Opening))
            .ok()?
            .ok()?
    }

    /// A game may name a model's type and still start none.
    fn has_a_model(&self) -> bool {
        let is_absent = |setup| matches!(guard("model", || (self.start)(&setup)), Err(Stop::Unsupported(_)));
        self.game.has_a_model && !self.opening().is_some_and(is_absent)
    }

    fn hello(&self) -> Value {
        let (game, setup) = (self.game, self.opening());
        let traits = |rules: Box<dyn DynRules + '_>| (rules.refuses_illegal(), rules.is_over().is_none());
        let (refuses_illegal, guesses_over) = setup
            .and_then(|setup| guard("engine", || traits((self.start)(&setup))).ok())
            .unwrap_or((true, false));
        let mut hello = json!({
            "protocol": VERSION,
            "game": game.name(),
            "name": self.name,
            "generate": true,
            "cases": true,
            "can": Vec::from_iter(["describe", "classify", "simpler", "any_order"].iter().chain(game.native.can())),
            "perhaps": ["undo", "reload", "copy", "picture"],
            "refuses_illegal": refuses_illegal,
            "guesses_over": guesses_over,
            "goals": game.native.goals(),
        });
        if self.who == Who::Engine {
            (hello["rules"], hello["symmetries"]) = (json!(game.rules()), json!(game.native.symmetries()));
        }
        if let Some(model) = &self.hello_of_the_model {
            hello["model"] = model.clone();
        }
        if let (Value::Object(keys), Value::Object(offers)) = (&mut hello, json!(game.offers)) {
            keys.extend(offers);
        }
        hello
    }
}

fn line_of(answer: Result<Answer, Stop>) -> String {
    let reply = match answer {
        Ok(Answer::State(state)) => return serde_json::to_string(&state).expect("a state holds only JSON"),
        Ok(Answer::Other(reply)) => reply,
        Err(Stop::Failed(failure)) if failure.kind == Kind::ImpossibleChance => {
            json!({"impossible": failure.reason})
        }
        Err(Stop::Failed(failure)) => json!({"crash": format!("{}\n{}", failure.detail, failure.summary)}),
        Err(Stop::Unusable(error)) => json!({"unusable": error.to_string()}),
        Err(Stop::Unsupported(why)) => json!({"unsupported": why}),
    };
    reply.to_string()
}

fn not_started() -> Stop {
    Failure::new(Kind::Crash, "no game has been started").into()
}
