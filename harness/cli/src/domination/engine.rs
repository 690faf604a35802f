//! `misplay engine`: the built-in engine or model as a program that speaks the protocol.

use std::io::{self, ErrorKind};

use super::Planted;
use crate::Verdict;
use crate::subject::Needs;

const MOST_PICKS_LISTED: usize = 256;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    planted: Planted,
    /// Serve the reference model instead
    #[arg(long, conflicts_with = "faults")]
    reference: bool,
}

pub(crate) fn run(args: &Args) -> anyhow::Result<Verdict> {
    let game = args.planted.game(Needs::default()).listing_picks_up_to(MOST_PICKS_LISTED);
    let (input, output) = (&mut io::stdin().lock(), &mut io::stdout().lock());
    let served =
        if args.reference { game.serve_model(input, output) } else { game.serve_engine(input, output) };
    match served {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(Verdict::Clean),
    }
}
