//! The viewer's requests. They are answered one at a time, by the thread that holds the game.

use std::sync::mpsc::{Receiver, Sender};

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Json, Router};
use misplay::Case;
use misplay::protocol::Outside;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::oneshot;

use super::problem::Problem;
use super::viewed::Viewed;
use super::{Folder, FreshGame};
use crate::subject::Subject;

pub(super) type Answer = Result<Json<Value>, Problem>;
pub(super) type Asked = (Question, oneshot::Sender<Answer>);
pub(super) type Inbox = Sender<Asked>;

pub(super) enum Question {
    Names,
    Verdict(String),
    Steps(String),
    Upload(Upload),
}

/// A case from outside the folder, such as a file that the user chose in the browser.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Upload {
    pub(super) name: String,
    pub(super) text: String,
    /// Why the lab gave this game up, if it did.
    #[serde(skip)]
    pub(super) stuck: Option<String>,
}

pub(super) fn routes(inbox: Inbox) -> Router {
    Router::new()
        .route("/api/cases", get(|to| ask(to, Question::Names)))
        .route("/api/cases/{*name}", get(|to, Path(name)| ask(to, Question::Steps(name))))
        .route("/api/verdicts/{*name}", get(|to, Path(name)| ask(to, Question::Verdict(name))))
        .route("/api/upload", post(|to, Json(upload)| ask(to, Question::Upload(upload))))
        .with_state(inbox)
}

pub(super) async fn ask(State(inbox): State<Inbox>, question: Question) -> Answer {
    let (reply, answer) = oneshot::channel();
    // If nobody is there to take it, the reply is dropped and the wait below ends.
    let _ = inbox.send((question, reply));
    answer.await.map_err(|_| Problem::new(StatusCode::SERVICE_UNAVAILABLE, "the server is stopping"))?
}

/// Returns once the server has stopped.
pub(super) fn answer_all(
    mut game: FreshGame<'_>,
    subject: &Subject,
    folder: &Folder,
    questions: Receiver<Asked>,
) {
    for (question, reply) in questions.into_iter().filter(|(_, reply)| !reply.is_closed()) {
        if matches!(question, Question::Names | Question::Upload(_)) {
            game.start_anew();
        }
        let game = game.get().map_err(Problem::bad_input);
        let _ = reply.send(game.and_then(|game| answer(game, subject, folder, &question)));
    }
}

fn answer(game: &Outside, subject: &Subject, folder: &Folder, question: &Question) -> Answer {
    let (case, file) = match question {
        Question::Names => return Ok(Json(folder.names().into())),
        Question::Upload(Upload { name, text, .. }) => (Case::parse(game, name, text), None),
        Question::Verdict(name) | Question::Steps(name) => {
            let missing = || Problem::new(StatusCode::NOT_FOUND, "there is no such case file in the folder");
            let file = folder.file(name).ok_or_else(missing)?;
            (Case::load(game, &file), Some(file))
        }
    };
    let case = case.map_err(Problem::bad_input)?;
    let viewed = Viewed::replayed(game, &case).map_err(Problem::bad_input)?;
    Ok(Json(json!(match question {
        Question::Verdict(_) => viewed,
        Question::Upload(Upload { stuck: Some(why), .. }) => viewed.stuck(why).with_steps(game, &case),
        _ => viewed.saved_in(file.as_deref(), subject).with_suspects(game, &case).with_steps(game, &case),
    })))
}
