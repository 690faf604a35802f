//! Asks programs which lines they have run.

use std::path::PathBuf;

use super::pool::Pool;
use super::process::{Process, lock};
use super::reply::Flaw;
use super::{Covered, Program, reply};
use crate::error::Error;
use crate::executor::Halt;
use crate::game::{Point, Who};

const MOST_COST: u64 = 10_000;

/// The programs of a game that report coverage.
pub(super) struct Reporters(Vec<Program>);

impl Reporters {
    /// `None` if none was asked to, and an error if none that was asked can.
    pub(super) fn among<'p>(programs: impl Iterator<Item = &'p Program>) -> Result<Option<Self>, Error> {
        let asked = programs.filter(|program| !lock(&program.pool.tally).roots.is_empty());
        let (able, unable): (Vec<_>, Vec<_>) = asked.cloned().partition(|it| it.handshake().can("cover"));
        match unable.last() {
            Some(program) if able.is_empty() => {
                let cause =
                    "cannot report coverage: its handshake has no `cover` in `can`; leave out --cover";
                Err(Error::new(program.pool.unusable(cause, "")))
            }
            _ => Ok((!able.is_empty()).then_some(Self(able))),
        }
    }

    /// All that they have run so far. No game may be in progress.
    pub(super) fn covered(&self) -> Result<Covered, Error> {
        let mut covered = Covered::default();
        for pool in self.pools() {
            let idle: Vec<_> = std::iter::from_fn(|| pool.take_idle()).collect();
            idle.into_iter().filter_map(|it| pool.tallied(it)).for_each(|it| pool.keep_idle(it));
            let tally = lock(&pool.tally);
            tally.trouble.clone().map_or(Ok(()), Err)?;
            tally.add_to(&mut covered).map_err(|file| {
                Error::new(
                    pool.unusable(format_args!("ran {}, and never gave its `lines`", file.display()), ""),
                )
            })?;
        }
        Ok(covered)
    }

    /// What one case costs with coverage, in cases without.
    pub(super) fn cost(&self) -> u64 {
        let of = |program: &Program| program.handshake().other.get("cover_cost")?.as_u64();
        self.0.iter().filter_map(of).map(|cost| cost.min(MOST_COST)).sum()
    }

    pub(super) fn path_of(&self, file: u64) -> Option<PathBuf> {
        self.pools().find_map(|pool| lock(&pool.tally).path_of(file))
    }

    fn pools(&self) -> impl Iterator<Item = &Pool> {
        self.0.iter().map(|program| &*program.pool)
    }
}

impl Pool {
    /// What the process has run since it was last asked. If it is lost on the way, `slot` is left empty.
    pub(super) fn ran(&self, slot: &mut Option<Process>) -> Vec<Point> {
        let Some(mut process) = slot.take_if(|it| it.reports_coverage && it.has_worked) else {
            return Vec::new();
        };
        process.send(r#"{"op":"cover"}"#);
        process.has_worked = false;
        // A file's first report may take as long as loading it did.
        let Ok(line) = process.receive(self.limits.startup.max(self.limits.reply), Halt::default()) else {
            self.note_a_gap();
            return Vec::new();
        };
        *slot = Some(process);
        let cause = match reply::read(&line, "cover", |_| true) {
            Ok(reply) => {
                return lock(&self.tally).add(reply, self.who == Who::Model && !self.serves_both_sides());
            }
            Err(Flaw::Crash(trace)) => format!("crashed on `cover`:\n{trace}"),
            Err(Flaw::NoView(cause) | Flaw::Malformed(cause)) => cause,
        };
        lock(&self.tally).trouble.get_or_insert_with(|| Error::new(self.unusable(cause, "")));
        Vec::new()
    }

    /// The process, once all that it has run is counted.
    pub(super) fn tallied(&self, process: Process) -> Option<Process> {
        let mut slot = Some(process);
        self.ran(&mut slot);
        slot
    }

    pub(super) fn note_a_gap(&self) {
        lock(&self.tally).has_gaps = true;
    }
}
