//! Spaces around a play that someone typed. A program would take them as part of the play.

use crate::case::{Case, Step};
use crate::executor::{Claim, Executor, Next, Pair, Source};
use crate::game::{DynGame, Play};

impl Case {
    /// Trims each play of a written case, unless the leader lists it with just those spaces.
    pub(super) fn drop_stray_spaces(&mut self, game: DynGame<'_>) {
        if self.generated || game.programs.is_none() {
            return;
        }
        let trim = |play: &Play| game.read_play(&self.setup, play.to_string().trim()).unwrap_or(play.clone());
        let trimmed = self.steps.iter().map(|step| Step { play: trim(&step.play), illegal: step.illegal });
        let mut source = AsListed { typed: &self.steps, steps: trimmed.collect() };
        if source.steps != self.steps {
            // Whatever stops this run will stop the replay too, and is told there.
            Executor::new(game).lead(&self.setup, &mut source, &mut |_, _| Ok(()));
            self.steps = source.steps;
        }
    }
}

struct AsListed<'s> {
    typed: &'s [Step],
    steps: Vec<Step>,
}

impl Source for AsListed<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let Some((typed, step)) = self.typed.get(so_far.len()).zip(self.steps.get_mut(so_far.len())) else {
            return Ok(None);
        };
        if lead.plays().contains(&typed.play) {
            step.clone_from(typed);
        }
        Ok(Some((step.play.clone(), if step.illegal { Claim::Illegal } else { Claim::Legal })))
    }
}
