//! `misplay corpus`: add to the regression corpus, and drop what it does not need.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use anyhow::Context;
use misplay::{Case, case_files};
use misplay_domination::{Domination, Fault};
use serde_json::json;

use crate::Verdict;
use crate::output::{GOOD, NOTICE, Output, counted};
use crate::subject::Planted;
use crate::summary::print_result;

#[derive(clap::Subcommand)]
pub(crate) enum Args {
    /// Add cases. One that fails is shrunk first; a generated one is left out if it adds nothing
    Add {
        /// Case files, or folders to search for them
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// The corpus to add to
        #[arg(long, value_name = "DIR", default_value = "corpus")]
        corpus: PathBuf,
        /// Give the case this title, and keep it as a written scenario
        #[arg(long)]
        title: Option<String>,
        #[command(flatten)]
        planted: Planted,
    },
    /// Remove the generated cases that no goal and no fault needs. Written scenarios always stay
    Minimize {
        /// The corpus
        #[arg(value_name = "DIR", default_value = "corpus")]
        corpus: PathBuf,
        /// Only say what would be removed
        #[arg(long)]
        dry_run: bool,
    },
}

/// A reason to keep a case.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Reaches(String),
    Catches(Fault),
    /// The failure that it was saved for, which may be a real one that has been fixed since.
    Recalls(String),
}

struct Member {
    case: Case<Domination>,
    worth: BTreeSet<Worth>,
    /// Written, known, or failing now.
    stays: bool,
    size: (usize, usize),
}

struct Assayer {
    sound: Domination,
    faulty: Vec<(Fault, Domination)>,
}

pub(crate) fn run(args: &Args, output: Output) -> anyhow::Result<Verdict> {
    let faulty = Fault::ALL.map(|fault| (fault, Domination::default().with_faults(&[fault]))).into();
    let assayer = Assayer { sound: Domination::default(), faulty };
    match args {
        Args::Add { paths, corpus, title, planted } => {
            add(&assayer, paths, corpus, title.as_deref(), planted, output)?
        }
        Args::Minimize { corpus, dry_run } => minimize(&assayer, corpus, *dry_run, output)?,
    }
    Ok(Verdict::Clean)
}

fn add(
    assayer: &Assayer,
    paths: &[PathBuf],
    corpus: &Path,
    title: Option<&str>,
    planted: &Planted,
    output: Output,
) -> anyhow::Result<()> {
    let files = paths.iter().map(case_files).collect::<Result<Vec<_>, _>>()?.concat();
    anyhow::ensure!(
        title.is_none() || files.len() == 1,
        "--title is for one case, and there are {}",
        files.len()
    );
    let game = planted.game();
    let prepare = |file: &PathBuf| {
        let mut case = Case::load(&game, file)?;
        if case.generated && case.known.is_none() {
            case = case.shrink(&game)?.map_or(case, |finding| finding.case);
        }
        if let Some(title) = title {
            (case.title, case.generated) = (title.to_owned(), false);
        }
        assayer.member(case)
    };
    // All of them first, so that one bad file leaves the corpus as it was.
    let offered = files.iter().map(prepare).collect::<anyhow::Result<Vec<_>>>()?;
    let present = if corpus.is_dir() { case_files(corpus).unwrap_or_default() } else { Vec::new() };
    let mut members = assayer.members(&present)?;
    let (mut added, mut left_out) = (Vec::new(), Vec::new());
    for (file, mut member) in files.iter().zip(offered) {
        // What fails with no fault planted is real, and must outlive its fix.
        member.case.generated &= !member.stays;
        let is_best_for = |worth: &Worth| members.iter().all(|other| !other.covers(worth, &member));
        let text = member.case.to_toml(&game)?;
        let is_there = members.iter().any(|other| other.case.to_toml(&game).is_ok_and(|it| it == text));
        if (member.stays || member.worth.iter().any(is_best_for)) && !is_there {
            let saved = member.case.save(&game, corpus)?.display().to_string();
            output.labelled(GOOD, "added", &saved);
            if let Some(failure) =
                member.case.replay(&assayer.sound)?.failure.filter(|_| member.case.known.is_none())
            {
                let until = "the corpus fails until that is fixed, or the case is marked as known";
                output.labelled(NOTICE, "fails", format_args!("{}; {until}", failure.summary));
            }
            added.push(saved);
            members.push(member);
        } else {
            let why = if is_there { "is already there" } else { "adds no goal and no fault" };
            output.labelled(NOTICE, "left out", format_args!("{} {why}", file.display()));
            left_out.push(file.display().to_string());
        }
    }
    output.json(&json!({"added": added, "left_out": left_out}));
    Ok(())
}

fn minimize(assayer: &Assayer, corpus: &Path, dry_run: bool, output: Output) -> anyhow::Result<()> {
    let mut members = assayer.members(&case_files(corpus)?)?;
    members.sort_by_key(|member| (member.size, !member.stays));
    // Each fault keeps its smallest case. A goal keeps one only if no case that stays anyway reaches it.
    let mut smallest = BTreeMap::new();
    for (index, member) in members.iter().enumerate() {
        member.worth.iter().for_each(|worth| _ = smallest.entry(worth).or_insert(index));
    }
    let mut kept: BTreeSet<_> = (0..members.len()).filter(|&index| members[index].stays).collect();
    kept.extend(
        smallest.iter().filter(|(worth, _)| !matches!(worth, Worth::Reaches(_))).map(|(_, index)| index),
    );
    for (worth, &index) in &smallest {
        if !kept.iter().any(|&index| members[index].worth.contains(worth)) {
            kept.insert(index);
        }
    }
    let mut removed = Vec::new();
    for path in (0..members.len())
        .filter(|index| !kept.contains(index))
        .filter_map(|index| members[index].case.path())
    {
        if !dry_run {
            std::fs::remove_file(path).with_context(|| format!("cannot remove {}", path.display()))?;
        }
        output.labelled(NOTICE, if dry_run { "would remove" } else { "removed" }, path.display());
        removed.push(path.display().to_string());
    }
    let count = |wanted: fn(&Worth) -> bool| smallest.keys().filter(|worth| wanted(worth)).count() as u64;
    let (goals, faults) = (
        count(|worth| matches!(worth, Worth::Reaches(_))),
        count(|worth| matches!(worth, Worth::Catches(_))),
    );
    let cases = counted(kept.len() as u64, "case");
    print_result(
        output,
        false,
        format_args!("{cases} kept, for {} and {}", counted(goals, "goal"), counted(faults, "planted fault")),
    );
    output.json(&json!({"cases": kept.len(), "goals": goals, "faults": faults, "removed": removed}));
    Ok(())
}

impl Assayer {
    fn members(&self, files: &[PathBuf]) -> anyhow::Result<Vec<Member>> {
        files.iter().map(|file| self.member(Case::load(&self.sound, file)?)).collect()
    }

    fn member(&self, case: Case<Domination>) -> anyhow::Result<Member> {
        let replay = case.replay(&self.sound)?;
        let stays = !case.generated || case.known.is_some() || replay.failure.is_some();
        let mut worth: BTreeSet<_> = replay.goals.into_iter().map(Worth::Reaches).collect();
        worth.insert(Worth::Recalls(case.title.replace(|c: char| c.is_ascii_digit(), "")));
        for (fault, game) in self.faulty.iter().filter(|_| replay.failure.is_none()) {
            worth.extend(case.replay(game)?.failure.map(|_| Worth::Catches(*fault)));
        }
        let size = (case.steps.len(), serde_json::to_string(&case.setup)?.len());
        Ok(Member { case, worth, stays, size })
    }
}

impl Member {
    /// Whether `newcomer` is not needed for this reason while this case is there.
    fn covers(&self, worth: &Worth, newcomer: &Self) -> bool {
        self.worth.contains(worth) && (matches!(worth, Worth::Reaches(_)) || self.size <= newcomer.size)
    }
}
