//! `misplay corpus minimize`.

use std::collections::BTreeSet;
use std::path::Path;

use anyhow::Context;
use misplay::case_files;
use misplay::protocol::Outside;
use serde_json::json;

use super::member::Member;
use crate::output::{GOOD, NOTICE, Output, counted};

/// `faulty` has the game with each fault that can be planted.
pub(super) fn minimize(
    (game, faulty): (&Outside, Vec<Outside>),
    corpus: &Path,
    dry_run: bool,
    output: Output,
) -> anyhow::Result<()> {
    let mut files = case_files(corpus)?;
    // The first of a kind stays: one that is really here, and has no number or `.draft` in its name.
    let top = corpus.canonicalize()?;
    let is_here = |file: &Path| file.canonicalize().is_ok_and(|real| real.starts_with(&top));
    files.sort_by_cached_key(|file| (!is_here(file), file.as_os_str().len()));
    let (mut kept, mut repeats) = (Vec::new(), Vec::new());
    for file in &files {
        let member = Member::load(game, file)?;
        // A file that a link leads to is not this corpus's to remove.
        if member.case.generated && is_here(file) && kept.iter().any(|other| member.repeats(other)) {
            repeats.push(file);
        } else {
            kept.push(member);
        }
    }
    let (goals, faults) = goals_and_faults(game, faulty, &kept)?;
    for path in &repeats {
        if !dry_run {
            std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        output.labelled(NOTICE, if dry_run { "would remove" } else { "removed" }, path.display());
    }
    let cases = counted(kept.len() as u64, "case");
    output.labelled(
        GOOD,
        "kept",
        format_args!("{cases}, for {} and {}", counted(goals, "goal"), counted(faults, "planted fault")),
    );
    let removed: Vec<_> = repeats.iter().map(|path| path.display().to_string()).collect();
    output.json(&json!({"cases": kept.len(), "goals": goals, "faults": faults, "removed": removed}));
    Ok(())
}

/// How many goals the cases reach, and how many of the faults that can be planted they catch.
fn goals_and_faults(
    game: &Outside,
    mut uncaught: Vec<Outside>,
    members: &[Member],
) -> anyhow::Result<(u64, u64)> {
    let mut goals = BTreeSet::new();
    let plantable = uncaught.len();
    for Member { case, .. } in members {
        let replay = case.replay(game)?;
        goals.extend(replay.goals);
        if replay.failure.is_none() {
            uncaught.retain(|faulty| !case.replay(faulty).is_ok_and(|it| it.failure.is_some()));
        }
    }
    game.never_compared()?;
    Ok((goals.len() as u64, (plantable - uncaught.len()) as u64))
}
