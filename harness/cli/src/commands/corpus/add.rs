//! `misplay corpus add`.

use std::path::{Path, PathBuf};

use misplay::protocol::Outside;
use misplay::{Case, Finding, Standing, case_files};
use serde_json::json;

use crate::output::{GOOD, NOTICE, Output};

/// `sound` is the game with no fault planted.
pub(super) fn add(
    (game, sound): (&Outside, &Outside),
    paths: &[PathBuf],
    corpus: &Path,
    title: Option<&str>,
    output: Output,
) -> anyhow::Result<()> {
    let files = paths.iter().map(case_files).collect::<Result<Vec<_>, _>>()?.concat();
    anyhow::ensure!(
        title.is_none() || files.len() == 1,
        "--title is for one case, and there are {}",
        files.len()
    );
    // All of them first, so that one bad file leaves the corpus as it was.
    let mut offered = Vec::new();
    for file in &files {
        let mut case = shrunk(game, Case::load(game, file)?)?;
        if let Some(title) = title {
            (case.title, case.generated) = (title.to_owned(), false);
        }
        offered.push((file.display().to_string(), case.replay(sound)?, case));
    }
    // If nothing was compared, every case would seem to pass.
    sound.never_compared()?;
    let present = if corpus.is_dir() { case_files(corpus).unwrap_or_default() } else { Vec::new() };
    let texts = present.iter().map(|file| Case::load(game, file)?.to_toml(game));
    let mut texts = texts.collect::<Result<std::collections::HashSet<_>, _>>()?;

    let (mut added, mut left_out, mut warnings) = (Vec::new(), Vec::new(), Vec::new());
    for (file, replay, case) in offered {
        if !texts.insert(case.to_toml(game)?) {
            output.labelled(NOTICE, "left out", format_args!("{file} is already there"));
            left_out.push(file);
            continue;
        }
        let saved = case.save(game, corpus)?.display().to_string();
        output.labelled(GOOD, "added", &saved);
        let until = "the corpus fails until that is fixed, or the case is marked as known";
        let fails = replay.failure.filter(|_| replay.standing == Standing::Fails);
        let fails = fails.map(|failure| format!("fails: {}; {until}", failure.summary));
        let skipped = replay.skipped.map(|why| format!("is unsupported, and so tests nothing: {why}"));
        warnings.extend(fails.or(skipped).or(replay.warning).map(|text| format!("{saved} {text}")));
        added.push(saved);
    }
    output.warnings(&warnings);
    output.json(&json!({"added": added, "left_out": left_out, "warnings": warnings}));
    Ok(())
}

fn shrunk(game: &Outside, case: Case) -> anyhow::Result<Case> {
    if !case.generated || case.known.is_some() {
        return Ok(case);
    }
    // Shrunk for another fault, it would no longer guard against its own.
    let is_its_own = |it: &Finding| case.signature().is_none_or(|own| own.matches(&it.failure.signature()));
    Ok(case.shrink(game)?.filter(is_its_own).map_or(case, |finding| finding.case))
}
