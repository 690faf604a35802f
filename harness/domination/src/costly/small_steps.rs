//! Small steps: each reports what it did, and together they are the play, with a listener or without.

use domination_engine::internals::{Choice, GameInternals, PlayerInternals};
use domination_engine::rules::Rule;
use domination_engine::{Event, Game, Phase, Play, Refusal, Step, Verb, Work};

use crate::events::Heard;
use crate::verdict::{Verdict, ensure};

/// `game` got there by small steps, with no listener.
pub(super) fn every_way_to_play_agrees(heard: &Heard, game: &Game) -> Verdict {
    let Heard { before, play, told, agrees } = heard;
    ensure!(agrees, "`step` gives {game:?}, and `play_with` another game");
    // No small step follows these.
    if matches!(play.verb, Verb::Buy(_) | Verb::End) {
        return Ok(());
    }
    let refused = |why: Refusal| format!("the play is refused: {why}");
    let (mut unheard, mut in_halves) = (before.clone(), before.clone());
    unheard.play(play).map_err(refused)?;
    in_halves.submit(play).map_err(refused)?;
    in_halves.advance();
    let (mut singly, mut told_singly) = (before.clone(), Vec::new());
    singly.submit_with(play, &mut |event| told_singly.push(event)).map_err(refused)?;
    one_at_a_time(&mut singly, play, &mut told_singly)?;
    let ways = [("play", &unheard), ("advance", &in_halves), ("step_with", &singly)];
    for (way, other) in ways {
        ensure!(other == game, "`step` gives {game:?}, and `{way}` gives {other:?}");
    }
    ensure!(told_singly == *told, "single steps tell {told_singly:?}, and advancing tells {told:?}");
    Ok(())
}

fn one_at_a_time(game: &mut Game, play: &Play, told: &mut Vec<Event>) -> Verdict {
    loop {
        if game.to_act().is_none() && game.phase() != Phase::Over {
            let answer = game.submit(play);
            ensure!(answer == Err(Refusal::StepsPending), "between steps, a play gets {answer:?}");
            let mut listed = None;
            let all = game.for_each_play(1, |play| listed = Some(play));
            ensure!(all && listed.is_none(), "between steps, the engine lists {listed:?}");
        }
        let task = Task::next(game);
        let Some(step) = game.step_with(&mut |event| told.push(event)) else { return Ok(()) };
        task.ok_or("a step is taken with no choice to work on")?.is_reported(step, game)?;
    }
}

/// What the next small step has to work on.
struct Task {
    seat: usize,
    choice: Choice,
    is_a_pick: bool,
    queued: usize,
}

impl Task {
    fn next(game: &Game) -> Option<Self> {
        let (seat, choice) = game.head()?;
        Some(Self {
            seat,
            choice,
            is_a_pick: game.pick().is_some(),
            queued: game.players()[seat].queue().len(),
        })
    }

    fn is_reported(&self, step: Step, after: &Game) -> Verdict {
        let rule = after.rulebook().node(self.choice.node).rule;
        let work = match rule {
            _ if self.is_a_pick => Work::Picked,
            Rule::StackChoice { .. } => Work::Ran,
            Rule::Aim { attack: true, .. } => Work::Landed,
            Rule::Aim { .. } => Work::Aimed,
            _ if rule.parts().is_empty() => Work::Applied,
            _ => Work::Unfolded,
        };
        let (did, reports) =
            ((self.seat, Some(rule.kind()), work), (step.seat(), step.choice_kind(), step.work()));
        ensure!(did == reports, "a step on \"{rule}\" reports {reports:?}, and not {did:?}");
        ensure!(!rule.is_nothing(), "a step is spent on nothing");

        let queue = after.players()[self.seat].queue();
        if let (Work::Ran, Some(head)) = (work, queue.last())
            && (queue.len(), head.node) == (self.queued, self.choice.node)
        {
            let went_round = head.next_op <= self.choice.next_op;
            ensure!(went_round || after.to_act().is_some(), "\"{rule}\" paused with nothing to wait for");
        }
        Ok(())
    }
}
