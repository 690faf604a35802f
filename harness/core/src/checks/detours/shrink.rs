//! Fewer and shorter detours, and how they are carried over to an edited case.

use super::verdict;
use crate::case::{Case, Move, Step, undone};
use crate::checks::{Found, Occasion};
use crate::executor::Executor;
use crate::game::Play;
use crate::variation::{Gap, Repair, places, plays_as_written};

/// With more, only whole detours are dropped.
const FEW_DETOURS: usize = 8;

/// Fewer detours, then shorter ones.
pub(super) fn smaller(case: &Case) -> Vec<Case> {
    let wholes = wholes(&case.detours);
    let sizes =
        std::iter::successors(Some(wholes.len().div_ceil(2)), |size| (*size > 1).then(|| size.div_ceil(2)));
    // Most faults show at the very detour that causes them, which is then the last.
    let last_alone = wholes.last().filter(|_| wholes.len() > 2).map(|last| last.to_vec());
    let mut cases = Vec::from_iter(last_alone.map(|detours| Case { detours, ..case.clone() }));
    for size in sizes.filter(|_| wholes.len() > 1) {
        for start in (0..wholes.len()).step_by(size).take(4 * FEW_DETOURS) {
            let kept = [&wholes[..start], &wholes[wholes.len().min(start + size)..]].concat();
            cases.push(Case { detours: kept.concat(), ..case.clone() });
        }
    }
    if wholes.len() <= FEW_DETOURS {
        cases.extend(shorter(&case.moves()).iter().map(|moves| Case::of_moves(case.setup.clone(), moves)));
    }
    cases.retain(|it| !it.detours.is_empty());
    cases
}

pub(super) fn carry(executor: &mut Executor<'_>, like: &Case, edited: &Case) -> Found {
    let own: Vec<_> = like.detours.iter().map(|(at, _)| *at).collect();
    for place in places(&like.steps, &edited.steps, &own) {
        let mut carried = edited.clone();
        for whole in wholes(&like.detours) {
            let at = place[whole[0].0];
            carried
                .detours
                .extend(fitted(executor, edited, at, whole).into_iter().flatten().map(|one| (at, one)));
        }
        if !carried.detours.is_empty()
            && let found @ Some(_) = verdict::compare_runs(executor, &carried, Occasion::Shrink).0?
        {
            return Ok(found);
        }
    }
    Ok(None)
}

/// Whether the plays of its detours are still as they are marked.
pub(super) fn can_be_played(executor: &mut Executor<'_>, case: &Case) -> bool {
    let (mut can_play, mut line) =
        (|steps: &[Step]| plays_as_written(executor, &case.setup, steps), Vec::new());
    case.moves().into_iter().all(|one| match one {
        Move::Play(step) if step.illegal => {
            case.steps.contains(&step) || can_play(&[&line[..], &[step]].concat())
        }
        Move::Play(step) => {
            line.push(step);
            true
        }
        Move::Undo => can_play(&line) && line.pop().is_some(),
        Move::Copy { plays, .. } => {
            can_play(&Vec::from_iter(line.iter().cloned().chain(plays.into_iter().map(Step::legal))))
        }
        Move::Reload => true,
    })
}

/// Each detour by itself: a reload, a copy, or plays with all their undos.
fn wholes(detours: &[(usize, Move)]) -> Vec<&[(usize, Move)]> {
    let mut owed = 0usize;
    let is_the_last = |(_, one): &(usize, Move)| {
        owed = (owed + usize::from(one.is_a_legal_play()))
            .saturating_sub(usize::from(matches!(one, Move::Undo)));
        owed == 0
    };
    detours.split_inclusive(is_the_last).collect()
}

fn shorter(moves: &[Move]) -> Vec<Vec<Move>> {
    let without = |dropped: &[usize]| {
        moves.iter().enumerate().filter(|(at, _)| !dropped.contains(at)).map(|(_, one)| one.clone()).collect()
    };
    let (mut variants, mut ahead) = (Vec::<Vec<_>>::new(), Vec::new());
    for ((at, one), is_undone) in moves.iter().enumerate().zip(undone(moves)) {
        match one {
            Move::Play(step) if is_undone && !step.illegal => ahead.push(at),
            Move::Undo => {
                let Some(play) = ahead.pop() else { continue };
                variants.push(without(&[play, at]));
                // The play stands, and need not be made again.
                let is_made_again = moves.get(at + 1) == Some(&moves[play]);
                variants.extend(ahead.is_empty().then(|| without(&[at, at + usize::from(is_made_again)])));
            }
            Move::Copy { keeps_the_copy, plays } if !plays.is_empty() => {
                let with = |before: &[Play], plays: &[Play]| {
                    let before: Vec<_> = before.iter().cloned().map(Step::legal).map(Move::Play).collect();
                    let copy = Move::Copy { keeps_the_copy: *keeps_the_copy, plays: plays.to_vec() };
                    let rest = moves[at + 1..].strip_prefix(&before[..]).unwrap_or(&moves[at + 1..]);
                    [&moves[..at], &before, &[copy], rest].concat()
                };
                variants.extend([with(&[], &plays[..plays.len() - 1]), with(&[], &plays[1..])]);
                variants.extend((plays.len() > 1 && !is_undone).then(|| with(&plays[..1], &plays[1..])));
            }
            _ => variants.extend(is_undone.then(|| without(&[at]))),
        }
    }
    variants
}

/// A detour with its plays repaired for the position after so many steps. `None` if one to be undone cannot be.
fn fitted(executor: &mut Executor<'_>, case: &Case, at: usize, whole: &[(usize, Move)]) -> Option<Vec<Move>> {
    let mut line: Vec<_> = case.steps[..at].iter().filter(|step| !step.illegal).cloned().collect();
    let mut after = |line: &[Step], more: Vec<Step>| {
        let wanted = [line, &more].concat();
        let mut repair = Repair::new(executor.game, &wanted, Gap::Skip, wanted.len());
        let trace = executor.lead(&case.setup, &mut repair, &mut |_, _| Ok(()));
        trace.outcome.ok()?;
        Some(trace.steps.strip_prefix(line)?.to_vec())
    };
    let fit = |(_, one): &(usize, Move)| match one {
        Move::Play(step) => {
            let step = after(&line, vec![step.clone()])?.pop().filter(|it| it.illegal == step.illegal)?;
            line.extend((!step.illegal).then(|| step.clone()));
            Some(Move::Play(step))
        }
        Move::Copy { keeps_the_copy, plays } if !plays.is_empty() => {
            let steps = after(&line, plays.iter().cloned().map(Step::legal).collect())?;
            Some(Move::Copy {
                keeps_the_copy: *keeps_the_copy,
                plays: steps.into_iter().map(|it| it.play).collect(),
            })
        }
        other => {
            line.pop_if(|_| *other == Move::Undo);
            Some(other.clone())
        }
    };
    whole.iter().map(fit).collect()
}
