//! `misplay corpus`: add to the regression corpus, and remove its repeats.

mod add;
mod member;
mod minimize;

use std::path::PathBuf;
use std::sync::Arc;

use crate::Verdict;
use crate::output::Output;
use crate::subject::{Subject, Task, Tested};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Add the cases that are not there yet. A generated one that still fails is shrunk first
    Add {
        /// Case files, or folders to search for them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The corpus to add to
        #[arg(long, value_name = "DIR", default_value = "corpus")]
        corpus: PathBuf,
        /// Give the case this title, and keep it as a written scenario
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        subject: Subject,
    },
    /// Remove each generated case that is an exact repeat of another. All others stay
    Minimize {
        /// The corpus
        #[arg(value_name = "DIR", default_value = "corpus")]
        corpus: PathBuf,
        /// Only say what would be removed
        #[arg(long)]
        dry_run: bool,
        #[command(flatten)]
        subject: Subject,
    },
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let (Args::Add { subject, .. } | Args::Minimize { subject, .. }) = args;
    subject.run(Curate { args, output })?;
    Ok(Verdict::Clean)
}

struct Curate<'a> {
    args: &'a Args,
    output: Output,
}

impl Task for Curate<'_> {
    type Done = ();

    fn run<G: Tested>(self, game: &Arc<G>) -> anyhow::Result<()> {
        let (game, unplanted) = (&**game, game.unplanted());
        let sound = unplanted.as_ref().unwrap_or(game);
        match self.args {
            Args::Add { paths, corpus, title, .. } => {
                add::add((game, sound), paths, corpus, title.as_deref(), self.output)
            }
            Args::Minimize { corpus, dry_run, .. } => {
                minimize::minimize(sound, corpus, *dry_run, self.output)
            }
        }
    }
}
