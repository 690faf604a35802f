//! The lab page's requests. A run is one response of JSON lines, and lasts only while somebody reads it.

use std::convert::Infallible;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::IntoResponse;
use axum::routing::post;
use axum::{Json, Router};
use misplay_lab::{Report, Row};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc};
use tokio::task::spawn_blocking;

use super::cases::{self, Answer, Inbox, Question, Upload};
use super::problem::Problem;
use crate::built_in::CustomRules;
use crate::lab::{Catalogue, Lab, Plan, Request, RuleSet, table};
use crate::subject::Subject;

/// Each line holds the whole table, so a large table is sent less often.
const PAUSE: Duration = Duration::from_millis(200);
const PAUSE_FOR_A_ROW: Duration = Duration::from_millis(4);

pub(super) struct LabPage {
    lab: Lab,
    options: String,
    /// Held until a run's threads have ended. One run takes every core, so the next one waits.
    turn: Arc<Mutex<()>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameOfRun {
    request: Request,
    row: usize,
    game: u64,
}

impl LabPage {
    pub(super) fn open(subject: &Subject, files: &[PathBuf]) -> anyhow::Result<Self> {
        Ok(Self { lab: Lab::open(subject, files)?, options: subject.options(), turn: Arc::default() })
    }

    pub(super) fn catalogue(&self) -> &Catalogue {
        self.lab.catalogue()
    }

    pub(super) fn routes(self, inbox: Inbox) -> Router {
        let game = move |page, Json(wanted)| view_game(page, inbox, wanted);
        Router::new()
            .route("/api/lab/run", post(run))
            .route("/api/lab/game", post(game))
            .with_state(Arc::new(self))
    }

    /// What to type for the same table.
    fn command(&self, request: &Request) -> String {
        let file =
            |bot| self.lab.bot_files().find(|(name, _)| *name == bot).and_then(|(_, file)| file.to_str());
        let bots = request.bots.iter().flatten().map(|bot| file(bot).unwrap_or(bot));
        let (mut names, mut customs) = (Vec::new(), Vec::new());
        for rule_set in request.rule_sets.iter().flatten() {
            match rule_set {
                RuleSet::Named(name) => names.push(name.as_str()),
                RuleSet::Custom(custom) => customs.push(custom),
            }
        }
        let list = |names: Vec<&str>| (!names.is_empty()).then(|| names.join(","));
        let mut options = vec![("--bots", list(bots.collect())), ("--rules", list(names))];
        options.extend(CustomRules::options(&customs));
        options.extend([
            ("--games", request.games.map(|it| it.to_string())),
            ("--seed", request.seed.map(|it| it.to_string())),
        ]);
        let words = options.iter().filter_map(|(option, value)| Some([*option, value.as_deref()?])).flatten();
        let words = misplay::shell::join(words);
        format!("misplay lab {words} {}", self.options).trim_end().to_owned()
    }
}

async fn run(
    State(page): State<Arc<LabPage>>,
    Json(request): Json<Request>,
) -> Result<impl IntoResponse, Problem> {
    let plan = page.lab.plan(&request).map_err(Problem::bad_input)?;
    let command = page.command(&request);
    let turn = page.turn.clone().lock_owned().await;
    let (lines, mut outbox) = mpsc::channel(1);
    spawn_blocking(move || {
        let last = play(&plan, &command, &lines);
        drop(turn);
        let _ = lines.blocking_send(last);
    });
    let next_line = move |context: &mut std::task::Context<'_>| {
        outbox.poll_recv(context).map(|line| line.map(|line| Ok::<_, Infallible>(format!("{line}\n"))))
    };
    Ok((
        [(CONTENT_TYPE, "application/x-ndjson")],
        Body::from_stream(futures_util::stream::poll_fn(next_line)),
    ))
}

/// Sends the table as it fills, and returns the last line.
fn play(plan: &Plan, command: &str, lines: &mpsc::Sender<Value>) -> Value {
    let jobs = std::thread::available_parallelism().map_or(1, Into::into);
    let mut due = Instant::now();
    let outcome = plan.attempt(jobs, &mut |so_far| {
        // A slow reader misses lines, and never holds the games up.
        if let Some(room) = lines.try_reserve().ok().filter(|_| Instant::now() >= due) {
            room.send(progress(so_far, command));
            due = Instant::now() + PAUSE + PAUSE_FOR_A_ROW * so_far.rows.len() as u32;
        }
        if lines.is_closed() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    match outcome {
        Ok(Ok(report)) => progress(&report, command),
        Ok(Err(halt)) => {
            let case = Some(&halt.record).filter(|it| !it.setup.is_null()).and_then(|it| it.to_toml().ok());
            json!({"error": halt.to_string(), "case": case})
        }
        Err(error) => json!({"error": format!("{error:#}"), "case": null}),
    }
}

/// The terminal's code spells each cell, so that the two tables cannot round differently.
fn progress(report: &Report, command: &str) -> Value {
    let row = |(row, distributions): (&Row, _)| {
        let cells = report.columns.iter().map(|column| {
            Some(row.get(&column.key))
                .filter(|value| !value.is_null())
                .map(|value| table::cell(column, value))
        });
        json!({"cells": cells.collect::<Vec<_>>(), "first_stuck": row.get("first_stuck"), "distributions": distributions})
    };
    json!({
        "games": report.games,
        "planned_games": report.planned_games,
        "complete": report.complete,
        "seconds": report.seconds,
        "notes": report.notes,
        "columns": report.columns,
        "rows": report.rows.iter().zip(&report.distributions).map(row).collect::<Vec<_>>(),
        "csv": report.to_csv(),
        "command": command,
    })
}

async fn view_game(State(page): State<Arc<LabPage>>, inbox: Inbox, wanted: GameOfRun) -> Answer {
    let record = spawn_blocking(move || page.lab.plan(&wanted.request)?.case(wanted.row, wanted.game));
    let text = record.await.map_err(Problem::bad_input)?.map_err(Problem::bad_input)?;
    let game = Upload { name: "the lab's game".into(), text, stuck: None };
    cases::ask(State(inbox), Question::Upload(game)).await
}
