//! The routes of `misplay serve`, and the thread that they run on.

use std::io;
use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::mpsc;
use std::thread::JoinHandle;

use axum::extract::DefaultBodyLimit;
use axum::http::StatusCode;
use axum::response::Html;
use axum::routing::get;
use axum::{Router, middleware};
use serde_json::json;

use super::cases::Asked;
use super::guard::{MOST_REQUEST_BYTES, guard};
use super::lab::LabPage;
use super::page::VIEWER;
use super::problem::Problem;
use super::{Folder, FreshGame, cases};
use crate::built_in;
use crate::subject::Subject;

pub(crate) struct Server<'a> {
    pub(crate) listener: TcpListener,
    pub(crate) subject: &'a Subject,
    pub(crate) folder: Folder,
    pub(crate) bot_files: &'a [PathBuf],
}

impl Server<'_> {
    /// Calls `ready` once nothing more can go wrong in starting, and serves until the process is ended.
    pub(crate) fn run(self, mut game: FreshGame<'_>, ready: impl FnOnce()) -> anyhow::Result<()> {
        let (thread, questions) = self.start(game.get()?.name())?;
        ready();
        cases::answer_all(game, self.subject, &self.folder, questions);
        Ok(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?)
    }

    fn start(&self, game: &str) -> anyhow::Result<(JoinHandle<io::Result<()>>, mpsc::Receiver<Asked>)> {
        let (inbox, questions) = mpsc::channel();
        let viewer = json!({
            "built_in": self.subject.built_in(),
            "game": built_in::viewer::describe(game),
            "subject": self.subject.options(),
            "folder": self.folder.given().to_string_lossy(),
            "most_bytes": MOST_REQUEST_BYTES,
        });
        let app = Router::new()
            .route("/", get(async move || Html(VIEWER.render(&viewer))))
            .merge(LabPage::open(self.subject, self.bot_files)?.routes(inbox.clone()))
            .merge(cases::routes(inbox))
            .fallback(async || Problem::new(StatusCode::NOT_FOUND, "there is no such page"))
            .layer(DefaultBodyLimit::max(MOST_REQUEST_BYTES))
            .layer(middleware::from_fn_with_state(self.listener.local_addr()?.port(), guard));

        let listener = self.listener.try_clone()?;
        listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let server = std::thread::spawn(move || {
            runtime.block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, app).await })
        });
        Ok((server, questions))
    }
}
