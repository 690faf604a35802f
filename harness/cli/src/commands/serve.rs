//! `misplay serve`: the case viewer and the lab, in a browser.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};

use anyhow::Context;
use serde_json::json;

use crate::Verdict;
use crate::coverage::Cover;
use crate::output::{GOOD, Output};
use crate::subject::Subject;
use crate::web::{Folder, FreshGame, Server};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The folder of cases to show, or one case file [default: misplay-failures]
    #[arg(value_name = "PATH")]
    cases: Option<PathBuf>,
    /// The port to listen on, at 127.0.0.1. With 0 a free one is taken
    #[arg(long, value_name = "N", default_value_t = 7878)]
    port: u16,
    /// Also offer the bot in this .toml file in the built-in game's lab; may be repeated
    #[arg(long = "bot-file", value_name = "FILE")]
    bot_files: Vec<PathBuf>,
    #[command(flatten)]
    cover: Cover,
    #[command(flatten)]
    pub(crate) subject: Subject,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    if let Some(path) = &args.cases {
        path.metadata().with_context(|| path.display().to_string())?;
    }
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, args.port))
        .with_context(|| format!("cannot listen on port {}; choose another with --port", args.port))?;
    let game = FreshGame::new(&args.subject, &args.cover.paths);
    let folder = Folder::new(args.cases.as_deref().unwrap_or(Path::new(misplay::FAILURES_FOLDER)));
    let url = format!("http://{}/", listener.local_addr()?);
    Server { listener, subject: &args.subject, folder, bot_files: &args.bot_files }.run(game, || {
        output.labelled(GOOD, "serving", format_args!("{url} until Ctrl-C"));
        output.json(&json!({"url": url}));
    })?;
    Ok(Verdict::Clean)
}
