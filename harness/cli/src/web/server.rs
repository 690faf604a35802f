//! The routes of `misplay serve`, and the thread that they run on.

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::mpsc;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::get;
use axum::{Router, middleware};
use misplay::Game;
use serde_json::json;

use super::cases::Errands;
use super::guard::{MOST_REQUEST_BYTES, guard};
use super::lab::Bench;
use super::page::{LAB, VIEWER};
use super::problem::Problem;
use super::viewed::describe;
use super::{Folder, cases};
use crate::subject::Subject;

pub(crate) struct Server<'a> {
    pub(crate) listener: TcpListener,
    pub(crate) subject: &'a Subject,
    pub(crate) folder: Folder,
    pub(crate) bot_files: &'a [PathBuf],
}

impl Server<'_> {
    /// Calls `ready` once nothing more can go wrong in starting, and serves until the process is ended.
    pub(crate) fn run<G: Game>(self, game: &G, ready: impl FnOnce()) -> anyhow::Result<()> {
        let (errands, inbox) = mpsc::channel();
        let viewer = json!({
            "game": describe(game),
            "subject": self.subject.options(),
            "folder": self.folder.given().to_string_lossy(),
            "most_bytes": MOST_REQUEST_BYTES,
        });
        let app = Router::new()
            .route("/", get(async move || Html(VIEWER.render(&viewer))))
            .merge(self.lab_routes(game.name(), errands.clone())?)
            .merge(cases::routes(errands))
            .fallback(async || Problem::new(StatusCode::NOT_FOUND, "there is no such page"))
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(self.listener.local_addr()?.port(), guard));

        let Self { listener, subject, folder, .. } = self;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let server = std::thread::spawn(move || {
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
        });
        ready();
        cases::answer_all(game, subject, &folder, inbox);
        Ok(server.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    }

    fn lab_routes(&self, game: &str, errands: Errands) -> anyhow::Result<Router> {
        let bench = Bench::open(self.subject, self.bot_files)?;
        let data = json!({"game": game, "subject": self.subject.options(), "catalogue": bench.catalogue()});
        Ok(bench.routes(errands).route("/lab", get(async move || Html(LAB.render(&data)))))
    }
}
