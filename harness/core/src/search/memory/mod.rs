//! What a search keeps for later runs: short [`Line`]s of play that between them show each rare thing that it saw.
//!
//! A later run plays them again, and learns from them as from any case. So nothing is stored that depends on how features are
//! hashed, or on how the engine answered.

mod cover;
mod file;
mod line;
mod vocabulary;

use std::path::PathBuf;
use std::time::{Duration, Instant};

use self::cover::Candidates;
use self::file::{Folder, Stored};
pub(super) use self::line::{Candidate, Line};
use self::vocabulary::Vocabulary;
use super::feedback::Novelty;
use super::{Config, Report};
use crate::error::Error;
use crate::executor::Executor;
use crate::game::DynGame;
use crate::text::counted;

/// Of the observed plays, while any line is waiting. The rest are fresh, so that a short run is not the same every time.
const SHARE_OF_REPLAYS: f64 = 0.8;
/// A run that is killed loses no more than this.
const BETWEEN_SAVES: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(crate) struct Settings {
    pub(crate) folder: PathBuf,
    pub(crate) is_read_only: bool,
}

#[derive(Default)]
pub(super) struct Memory {
    /// `None` unless the run adds to it.
    folder: Option<Folder>,
    vocabulary: Vocabulary,
    /// The best first. One that has been played gives way to the candidates that its case yields.
    stored: Vec<Option<Stored>>,
    /// How many of those have had their turn.
    next: usize,
    /// If the present round replays lines: the ordinal of its first case, and its size.
    round: Option<(u64, usize)>,
    replayed: u64,
    candidates: Candidates,
    saved_at: Option<Instant>,
    warnings: Vec<String>,
}

impl Memory {
    pub(super) fn open(config: &Config<'_>, executor: &mut Executor<'_>) -> Result<Self, Error> {
        let Some(settings) = &config.memory else { return Ok(Self::default()) };
        let mut folder = Folder::new(settings, config.game.name(), &config.test)?;
        let Some(vocabulary) = Vocabulary::of(executor)? else {
            let warning =
                "the memory was neither read nor added to, since the game hung or failed as it started";
            return Ok(Self { warnings: vec![warning.into()], ..Self::default() });
        };
        let (stored, warnings) = folder.read(&vocabulary)?;
        Ok(Self {
            folder: Some(folder).filter(|_| !settings.is_read_only),
            vocabulary,
            stored: stored.into_iter().map(Some).collect(),
            saved_at: Some(Instant::now()),
            warnings,
            ..Self::default()
        })
    }

    pub(super) fn is_added_to(&self) -> bool {
        self.folder.is_some()
    }

    /// Decides whether a round of up to `size` observed cases replays lines, and says how many cases it has.
    pub(super) fn begin_round(&mut self, first: u64, size: u64, (replays, plays): (f64, f64)) -> u64 {
        let lines = (self.stored.len() - self.next).min(size as usize);
        self.round = Some((first, lines)).filter(|_| lines > 0 && replays <= SHARE_OF_REPLAYS * plays);
        self.round.map_or(size, |_| lines as u64)
    }

    /// The line for this case, with its number, if it is to have one and the game still takes that.
    pub(super) fn line(&self, game: DynGame<'_>, ordinal: u64) -> Option<(usize, Line)> {
        let number = self.next + (ordinal - self.round?.0) as usize;
        Some((number, self.stored[number].as_ref()?.line(game)?))
    }

    /// A line that failed stays, so that the next run tries it again.
    pub(super) fn count_a_replay(&mut self, number: usize, has_failed: bool) {
        self.replayed += 1;
        self.stored[number].take_if(|_| !has_failed);
    }

    pub(super) fn consider(&mut self, candidates: Vec<Candidate>, novelty: &Novelty, room: usize) {
        self.candidates.extend(candidates, novelty, room);
    }

    pub(super) fn end_round(&mut self, game: DynGame<'_>, novelty: &Novelty) {
        self.next += self.round.take().map_or(0, |(_, lines)| lines);
        if self.saved_at.is_some_and(|at| at.elapsed() > BETWEEN_SAVES) {
            // What cannot be saved is tried again at the end, and told then.
            let _ = self.save(game, novelty);
        }
    }

    pub(super) fn finish(mut self, game: DynGame<'_>, novelty: &Novelty, report: &mut Report) {
        report.remembered = self.replayed;
        let mut told = Vec::new();
        if !self.stored.is_empty() {
            let lines = counted(self.stored.len() as u64, "remembered case");
            told.push(format!("played {} of {lines}", self.replayed));
        }
        match self.save(game, novelty) {
            Ok(kept) => told.extend(kept.map(|it| format!("kept {} for later runs", counted(it, "case")))),
            Err(error) => self.warnings.push(format!("the memory was not saved: {error}")),
        }
        report.notes.extend((!told.is_empty()).then(|| format!("the memory: {}", told.join(", and "))));
        report.warnings.append(&mut self.warnings);
    }

    /// Says how many lines it kept.
    fn save(&mut self, game: DynGame<'_>, novelty: &Novelty) -> Result<Option<u64>, Error> {
        let Some(folder) = &mut self.folder else { return Ok(None) };
        let (had_their_turn, waiting) = self.stored.split_at(self.next);
        let still_fit = |lines: &'_ [Option<Stored>]| -> Vec<Line> {
            lines.iter().flatten().take(cover::MOST_LINES).filter_map(|it| it.line(game)).collect()
        };
        let lines = [still_fit(had_their_turn), self.candidates.best(novelty), still_fit(waiting)];
        let kept = folder.write(&self.vocabulary, lines.iter().flatten());
        self.saved_at = Some(Instant::now());
        kept.map(Some)
    }
}
