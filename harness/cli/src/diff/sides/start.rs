//! Makes sure that both sides start, and that each runs its own revision's code.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, anyhow, ensure};
use misplay::releases::{self, Sample, Sampling};

use super::Sides;
use crate::diff::source::Side;
use crate::interrupt;

/// Some code is loaded only once a game is played.
const TRIAL_GAME: Sampling = Sampling { games: 1, longest: 60, plays: 0, deadline: None };

impl Sides<'_> {
    /// Returns the files that the old side had to borrow.
    pub(in crate::diff) fn start(&mut self) -> anyhow::Result<Vec<PathBuf>> {
        let advice = match (&self.source, &self.args.subject.build) {
            (Some(_), None) => " in a copy of the source (if it must be built first, give `build`)",
            _ => "",
        };
        let cannot_start = |side: String| move || format!("{side} cannot start{advice}");
        self.settle(Side::New, cannot_start("the new side".into()))?;
        let (old, mut lent) = (cannot_start(format!("the old side, {},", self.base_name())), Vec::new());
        let mut loaded = self.settle(Side::Old, &old);
        if let Some(source) = self.source.as_mut().filter(|_| loaded.is_err()) {
            self.running = [None, None];
            lent = source.lend_the_adapter(&self.args.subject)?;
            if !lent.is_empty() {
                loaded = self.settle(Side::Old, &old);
            }
        }
        let has_old_code = self
            .source
            .as_ref()
            .zip(loaded?)
            .is_none_or(|(source, it)| lent.is_empty() || source.has_old_code(&it, &lent));
        ensure!(
            has_old_code,
            "{} has none of the code that the adapter loads, so there is no old game to compare \
             with; name a later revision",
            self.base_name()
        );
        Ok(lent)
    }

    /// Starts a side until it loads nothing in the place of its own files. Returns what it loaded, if it says.
    fn settle(
        &mut self,
        side: Side,
        cannot_start: impl Fn() -> String,
    ) -> anyhow::Result<Option<BTreeSet<PathBuf>>> {
        for attempt in 0.. {
            let (game, program) = self.alone_with_its_program(side, false).with_context(&cannot_start)?;
            let (started, sample) =
                (Instant::now(), Sample::of(&game, TRIAL_GAME).with_context(&cannot_start)?);
            if side == Side::New && sample.failures.is_empty() {
                self.budget.set_pace(
                    started.elapsed() / (sample.plays[0] as u32).max(TRIAL_GAME.longest as u32 / 2),
                );
            }
            game.never_compared().with_context(&cannot_start)?;
            if side == Side::Old {
                self.has_steady_lists =
                    releases::has_steady_lists(&game, Sampling { longest: 20, ..TRIAL_GAME })?;
            }
            self.lists_its_sources = program.handshake().says("sources");
            let Some(source) = self.source.as_mut().filter(|_| self.lists_its_sources) else { break };
            let files = program.sources().map_err(|stop| anyhow!("{stop}"))?.unwrap_or_default();
            let loaded = files.iter().filter_map(|it| dunce::canonicalize(it).ok()).collect();
            match &source.stand_ins(side, &loaded)?[..] {
                [] => return Ok(Some(loaded)),
                stand_ins => source.import_from_the_copies(stand_ins, attempt)?,
            }
            self.running = [None, None];
        }
        Ok(None)
    }

    fn plays(&mut self) -> bool {
        let sample = self.alone(Side::New, false).and_then(|game| Ok(Sample::of(&game, TRIAL_GAME)?));
        sample.is_ok_and(|it| it.games > 0 && it.failures.is_empty())
    }

    /// Call it last, if no change was found. An error if the engine plays without the code of its copy.
    pub(in crate::diff) fn make_sure_that_the_code_counts(&mut self) -> anyhow::Result<()> {
        self.running = [None, None];
        let Some(source) = &mut self.source else { return Ok(()) };
        let Some(changed) = source.remove_the_code(&self.args.subject, !self.lists_its_sources)? else {
            return Ok(());
        };
        let mut runs_other_code = self.plays();
        // A library has said that the adapter is the copy's own. It may be the whole engine, unless it leans on an ignored file.
        if let Some(source) = self.source.as_mut().filter(|_| runs_other_code && self.lists_its_sources) {
            self.running = [None, None];
            source.remove_the_ignored()?;
            runs_other_code = !self.plays();
        }
        ensure!(
            interrupt::has_come() || !runs_other_code,
            "{changed} has changed, but the engine plays on even in a copy that has none of the source, so both sides ran the same \
             code; if it runs the output of a build, give `build` the command that makes it, and if it runs an installed package, \
             have it load the source by a relative path"
        );
        Ok(())
    }
}
