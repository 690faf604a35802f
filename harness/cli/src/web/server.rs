//! The routes of `misplay serve`, and the thread that they run on.

use std::net::TcpListener;
use std::sync::mpsc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::get;
use axum::{Router, middleware};
use misplay::Game;
use serde_json::json;

use super::guard::{MOST_REQUEST_BYTES, guard};
use super::page::VIEWER;
use super::problem::Problem;
use super::viewed::describe;
use super::{Folder, cases};
use crate::subject::Subject;

/// Serves until the process is ended.
pub(crate) fn serve<G: Game>(
    listener: TcpListener,
    game: &G,
    subject: &Subject,
    folder: &Folder,
) -> anyhow::Result<()> {
    let (errands, inbox) = mpsc::channel();
    let data = json!({
        "game": describe(game),
        "subject": subject.options(),
        "folder": folder.given().to_string_lossy(),
        "most_bytes": MOST_REQUEST_BYTES,
    });
    let app = Router::new()
        .route("/", get(async move || Html(VIEWER.render(&data))))
        .merge(cases::routes(errands))
        .fallback(async || Problem::new(StatusCode::NOT_FOUND, "there is no such page"))
        .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
        .layer(middleware::from_fn_with_state(listener.local_addr()?.port(), guard));

    listener.set_nonblocking(true)?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let server = std::thread::spawn(move || {
        runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
    });
    cases::answer_all(game, subject, folder, inbox);
    Ok(server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
}
