//! The game that the viewer replays on. Its programs are started again when they may be out of date.

use std::path::PathBuf;

use misplay::protocol::Outside;

use crate::subject::{Code, Needs, Subject};

pub(crate) struct FreshGame<'s> {
    subject: &'s Subject,
    cover: &'s [PathBuf],
    /// `None` after an edit that left the programs unable to start.
    running: Option<Running>,
}

struct Running {
    game: Outside,
    code: Code,
    edition: String,
}

impl<'s> FreshGame<'s> {
    pub(crate) fn new(subject: &'s Subject, cover: &'s [PathBuf]) -> Self {
        Self { subject, cover, running: None }
    }

    /// Not every program lists its files, and none lists the data that it reads. So a page that loads starts anew.
    pub(super) fn start_anew(&mut self) {
        self.running.take_if(|_| self.subject.is_outside());
    }

    pub(super) fn get(&mut self) -> anyhow::Result<&Outside> {
        self.running.take_if(|running| running.code.edition() != running.edition);
        let running = match self.running.take() {
            Some(running) => running,
            None => {
                let game = self.subject.open(Needs { cover: self.cover, ..Needs::default() })?;
                let code = self.subject.code(game.programs());
                Running { edition: code.edition(), code, game }
            }
        };
        Ok(&self.running.insert(running).game)
    }
}
