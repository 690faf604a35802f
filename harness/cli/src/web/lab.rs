//! The lab page and its requests. A run is one response of JSON lines, and lasts only while somebody reads it.

mod lines;

use std::collections::BTreeMap;
use std::convert::Infallible;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::bail;
use axum::body::Body;
use axum::extract::State;
use axum::http::header::CONTENT_TYPE;
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Mutex, mpsc};
use tokio::task::spawn_blocking;

use self::lines::Run;
use super::cases::{self, Answer, Inbox, Question, Upload};
use super::page::LAB;
use super::problem::Problem;
use crate::lab::{BotFile, Lab, Request};
use crate::subject::Subject;

pub(super) struct LabPage {
    subject: Subject,
    bot_files: Vec<PathBuf>,
    /// What the page was told when the server started.
    first_data: Value,
    /// Held until a run's threads have ended. One run takes every core, so the next one waits.
    turn: Arc<Mutex<()>>,
}

/// The edition of each bot file, by its path, and that of a program's code.
type Editions = BTreeMap<String, String>;

/// Its key among the editions, which the page uses in sentences.
const ENGINE: &str = "the engine";

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GameOfRun {
    request: Request,
    row: usize,
    game: u64,
    #[serde(default)]
    editions: Editions,
}

impl LabPage {
    pub(super) fn open(subject: &Subject, bot_files: &[PathBuf]) -> anyhow::Result<Self> {
        let first_data = data(&Lab::open(subject, bot_files)?, subject);
        Ok(Self { subject: subject.clone(), bot_files: bot_files.to_vec(), first_data, turn: Arc::default() })
    }

    pub(super) fn routes(self, inbox: Inbox) -> Router {
        let game = move |page, Json(wanted)| view_game(page, inbox, wanted);
        Router::new()
            .route("/lab", get(document))
            .route("/api/lab", get(fresh_data))
            .route("/api/lab/run", post(run))
            .route("/api/lab/game", post(game))
            .with_state(Arc::new(self))
    }

    /// Works on a lab that is opened anew, as `misplay lab` would find it now: files are read, and programs started.
    async fn with_lab<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(Lab) -> anyhow::Result<T> + Send + 'static,
    ) -> anyhow::Result<T> {
        let page = self.clone();
        spawn_blocking(move || work(Lab::open(&page.subject, &page.bot_files)?)).await?
    }
}

fn data(lab: &Lab, subject: &Subject) -> Value {
    json!({
        "game": lab.catalogue().game,
        "subject": subject.options(),
        "built_in": subject.built_in(),
        "catalogue": lab.catalogue(),
        "editions": editions(lab, lab.bot_files()),
        "can_change": subject.is_outside() || !lab.bot_files().is_empty(),
    })
}

fn editions<'f>(lab: &Lab, files: impl IntoIterator<Item = &'f BotFile>) -> Editions {
    let files = files.into_iter().map(|file| (file.path.display().to_string(), file.edition.clone()));
    files.chain(lab.edition_of_the_engine().map(|edition| (ENGINE.into(), edition))).collect()
}

async fn fresh_data(State(page): State<Arc<LabPage>>) -> Json<Value> {
    let (mut shown, subject) = (page.first_data.clone(), page.subject.clone());
    if shown["can_change"] == true {
        match page.with_lab(move |lab| Ok(data(&lab, &subject))).await {
            Ok(fresh) => shown = fresh,
            Err(error) => shown["trouble"] = format!("{error:#}").into(),
        }
    }
    Json(shown)
}

async fn document(page: State<Arc<LabPage>>) -> Html<String> {
    Html(LAB.render(&fresh_data(page).await.0))
}

async fn run(
    State(page): State<Arc<LabPage>>,
    Json(request): Json<Request>,
) -> Result<impl IntoResponse, Problem> {
    let run = page.with_lab(|lab| Run::new(lab, request));
    let run = run.await.map_err(Problem::bad_input)?;
    let turn = page.turn.clone().lock_owned().await;
    let (lines, mut outbox) = mpsc::channel(1);
    spawn_blocking(move || {
        let last = run.play(&lines);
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

async fn view_game(State(page): State<Arc<LabPage>>, inbox: Inbox, wanted: GameOfRun) -> Answer {
    let game = page.with_lab(move |lab| {
        let now = editions(&lab, lab.bot_files());
        let mut edited = wanted.editions.keys().filter(|&file| now.get(file) != wanted.editions.get(file));
        if let Some(file) = edited.clone().find(|&file| file != ENGINE) {
            bail!(
                "{file} has changed since that run, so its games cannot be played again. Run the lab anew."
            );
        }
        let mut record = lab.plan(&wanted.request)?.experiment.record(wanted.row, wanted.game)?;
        if edited.next().is_some() {
            record.title.push_str(" (played anew, since the engine was edited after that run)");
        }
        Ok(Upload { name: "the lab's game".into(), text: record.to_toml()?, stuck: record.stuck })
    });
    cases::ask(State(inbox), Question::Upload(game.await.map_err(Problem::bad_input)?)).await
}
