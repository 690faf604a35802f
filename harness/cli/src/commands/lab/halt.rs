//! What `misplay lab` says and saves when a game ends the run.

use std::fs;
use std::path::Path;

use anyhow::{Context, bail};
use misplay::Stop;
use misplay::protocol::AnyGame;
use misplay::text::printable;
use misplay_lab::{Halt, Record};

use super::{Args, save};
use crate::output::Output;
use crate::progress;
use crate::subject::Needs;
use crate::summary::{Entry, explain};
use crate::verdict::{Ending, Verdict};

impl Args {
    pub(super) fn report_halt(&self, halt: Halt, output: Output) -> anyhow::Result<Verdict> {
        if matches!(halt.stop, Stop::Failed(_)) && !halt.record.setup.is_null() {
            // Starting the programs again and replaying the game may take long, or fail.
            let text = halt.record.to_toml()?;
            let draft = self.failures_folder().join(format!("lab-game.{}.draft.toml", std::process::id()));
            let drafted = fs::create_dir_all(self.failures_folder()).and_then(|()| fs::write(&draft, text));
            let saved = drafted.map(|()| format!("; saved in {}", draft.display())).unwrap_or_default();
            progress::news(&printable(&format!("found: a failure in {}{saved}", halt.record.title)));
            let shrunk = self.shrink(&halt.record, output)?;
            let _ = fs::remove_file(draft);
            if let Some(entry) = shrunk {
                let document = self.document(&halt.report, &[], vec![entry]);
                return Ok(Ending::failed().tell(output, &halt.record.title, &document));
            }
        }
        let file = (!halt.record.setup.is_null()).then(|| save(&halt.record, self.failures_folder()));
        let file = file.transpose().with_context(|| halt.to_string())?;
        let so_far = file.iter().map(|file| format!("\nthe game so far is in {file}")).collect::<String>();
        let Stop::Failed(failure) = &halt.stop else { bail!("{halt}{so_far}") };
        let case = halt.record.case(&AnyGame::named(&halt.record.game))?;
        let entry = Entry { file, ..Entry::new(failure, &case, case.steps.len()) };
        let document = self.document(&halt.report, &[], vec![entry]);
        Ok(Ending::failed().tell(output, format_args!("{halt}{so_far}"), &document))
    }

    pub(super) fn failures_folder(&self) -> &Path {
        self.save.as_deref().unwrap_or(Path::new(misplay::FAILURES_FOLDER))
    }

    /// Shrinks, saves and prints a game, if it fails in lockstep.
    fn shrink(&self, record: &Record, output: Output) -> anyhow::Result<Option<Entry>> {
        let game = &self.subject.open(Needs::default())?;
        let check = self.shrinking.check(game, &self.subject, self.failures_folder());
        let Some(mut finding) = check.shrink(&record.case(game)?)? else { return Ok(None) };
        let saved = finding.save(game, self.failures_folder()).map(drop);
        output.line(explain(&finding, &self.subject).coloured());
        saved?;
        Ok(Some(Entry::of(&finding)))
    }
}
