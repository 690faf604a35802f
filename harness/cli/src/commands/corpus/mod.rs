//! `misplay corpus`: add to the regression corpus, and remove its repeats.

mod add;
mod member;
mod minimize;

use std::path::PathBuf;

use crate::output::Output;
use crate::subject::{Needs, Subject};
use crate::{Verdict, built_in};

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Add the cases that are not in the corpus yet. A generated case that still fails is shrunk first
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
    let (game, own) = (&subject.open(Needs::default())?, subject.own_game(Needs::default()));
    let unplanted = own.as_ref().map(built_in::unplanted).transpose()?;
    let sound = unplanted.as_ref().unwrap_or(game);
    match args {
        Args::Add { paths, corpus, title, .. } => {
            add::add((game, sound), paths, corpus, title.as_deref(), output)?
        }
        Args::Minimize { corpus, dry_run, .. } => {
            let faulty = own.as_ref().map(built_in::with_each_fault).transpose()?.unwrap_or_default();
            minimize::minimize((sound, faulty), corpus, *dry_run, output)?;
        }
    }
    Ok(Verdict::Clean)
}
