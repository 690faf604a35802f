//! A run that notes which lines each step ran.

use super::{Depth, Runner, Source};
use crate::failure::Stop;
use crate::game::{Cover, Game, Point};

pub(crate) struct Traced {
    /// What the start ran, and then each step. If the run stopped, the last is where.
    pub(crate) ran: Vec<Vec<Point>>,
    pub(crate) result: Result<(), Stop>,
}

impl<G: Game> Runner<'_, G> {
    pub(crate) fn trace(
        &mut self,
        cover: &dyn Cover,
        setup: &G::Setup,
        source: &mut dyn Source<G>,
        depth: Depth,
    ) -> Traced {
        cover.while_traced(|| {
            let mut ran = Vec::new();
            let result = self.drive(setup, source, depth, &mut |_, _| {
                ran.push(cover.take());
                Ok(())
            });
            ran.extend(result.is_err().then(|| cover.take()));
            Traced { ran, result }
        })
    }
}
