//! How every command that finds a failure shrinks and saves it.

use std::path::Path;
use std::time::Duration;

use misplay::Check;
use misplay::protocol::Outside;

use super::{Subject, seconds};
use crate::{interrupt, progress};

pub(crate) const USUAL_TIME_OUTSIDE: Duration = Duration::from_secs(20);

#[derive(clap::Args)]
pub(crate) struct Shrinking {
    /// Shrink each failure for at most this long; 0 turns shrinking off [default: 20 with --engine or --model; otherwise no limit]
    #[arg(long, value_name = "SECONDS", value_parser = seconds_or_none)]
    pub(crate) shrink_time: Option<Duration>,
}

impl Shrinking {
    /// A check that saves and tells each failure at once, and that Ctrl-C stops.
    pub(crate) fn check<'g>(&self, game: &'g Outside, subject: &Subject, save: &Path) -> Check<'g, Outside> {
        let check =
            Check::new(game).without_varying().save(save).monitor(interrupt::monitor()).news(progress::news);
        match self.shrink_time.or(subject.is_outside().then_some(USUAL_TIME_OUTSIDE)) {
            Some(time) => check.shrink_time(time),
            None => check,
        }
    }
}

fn seconds_or_none(text: &str) -> Result<Duration, String> {
    if text.trim().parse() == Ok(0.0) { Ok(Duration::ZERO) } else { seconds(text) }
}
