//! One run of `misplay diff`: the searches, and what they have found so far.

mod blame;
mod faults;
mod peel;
mod search;
mod tell;
mod within;

use misplay::{Case, case_files};

pub(super) use self::faults::Fault;
use self::faults::Suspect;
use self::tell::CASES_OF_CHANGES;
use super::Args;
use super::accepted::Accepted;
use super::budget::Budget;
use super::change::Change;
use super::reach::Reach;
use super::sides::Sides;
use super::source::Side;
use crate::{config, interrupt, progress};

/// A share of the time that is left.
const FOR_THE_NEW_ALONE: f64 = 0.06;

pub(super) struct Comparison<'a> {
    args: &'a Args,
    budget: &'a Budget<'a>,
    pub(super) sides: Sides<'a>,
    pub(super) accepted: Vec<Accepted>,
    /// The project's saved cases.
    recorded: Vec<Case>,
    /// Failures of the new engine by itself, which are yet to be tried on the old.
    suspects: Vec<Suspect>,
    searches: u64,
    pub(super) reach: Reach,
    pub(super) found: Found,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) game: String,
    pub(super) changes: Vec<Change>,
    pub(super) failures: Vec<Fault>,
    pub(super) shared: Vec<Fault>,
    pub(super) cases: u64,
    pub(super) plays: u64,
    /// The largest share of the play in random games that came after a change which could not be seen past.
    pub(super) uncompared: f64,
    /// Whether the search ended before it had got past the changes.
    pub(super) is_cut_short: bool,
    /// Its warnings, and what it left untested.
    of_the_last_search: (Vec<String>, Vec<String>),
    pub(super) notes: Vec<String>,
    pub(super) warnings: Vec<String>,
    pub(super) untested: Vec<String>,
}

impl<'a> Comparison<'a> {
    pub(super) fn run(args: &'a Args, budget: &'a Budget<'a>, sides: Sides<'a>) -> anyhow::Result<Self> {
        let (accepted, recorded, suspects, reach, found) = Default::default();
        let mut it = Self { args, budget, sides, accepted, recorded, suspects, searches: 0, reach, found };
        match it.search_for_all() {
            // A signal also ends a build, or a program that is starting.
            Err(_) if interrupt::has_come() => {}
            Err(error) if it.found.changes.is_empty() && it.found.failures.is_empty() => {
                anyhow::bail!("{}", it.sides.in_the_users_terms(&format!("{error:#}")))
            }
            Err(error) => {
                it.cut_short(it.sides.in_the_users_terms(&format!("the run could not go on: {error:#}")))
            }
            Ok(()) => {}
        }
        let (warnings, untested) = std::mem::take(&mut it.found.of_the_last_search);
        it.found.warnings.extend(warnings);
        it.found.untested.extend(untested);
        it.found.untested.extend(it.sides.varying.first().filter(|_| !it.found.is_cut_short).map(|_| format!(
"the view differs between two runs of one engine at {}, so that was not compared; if that is meant, as with a timestamp, \
                 add `ignore = {}` to misplay.toml", it.sides.varying.join(", "), serde_json::json!(it.sides.varying))));
        Ok(it)
    }

    fn search_for_all(&mut self) -> anyhow::Result<()> {
        progress::news(&format!(
            "starting the engine, as it is now and as {}",
            self.sides
                .source
                .as_ref()
                .map_or("--base-engine gives it".into(), |it| format!("it was at {}", it.base_name()))
        ));
        let lent: Vec<_> = self.sides.start()?.iter().map(|it| self.sides.shown(it)).collect();
        if !lent.is_empty() {
            self.found.notes.push(format!("the old side has no adapter, so it borrows {}", lent.join(", ")));
        }
        if !self.sides.has_steady_lists {
            self.found.warnings.push(
                "the lists of plays are not complete and vary from run to run, so they were not \
                 compared; list every legal play, and set `all_plays`"
                    .into(),
            );
        }
        self.read_cases()?;
        progress::news("testing the new engine by itself");
        self.search_the_new_alone(FOR_THE_NEW_ALONE, None)?;
        self.judge_suspects()?;
        if self.sides.source.is_some() {
            self.take_the_patch_apart()?
        } else {
            self.compare_with_no_patch()?
        }
        self.judge_suspects()
    }

    fn read_cases(&mut self) -> anyhow::Result<()> {
        let game = &self.sides.alone(Side::New, false)?;
        self.found.game = game.name().into();
        // What the old revision has accepted was about an earlier change.
        self.accepted = Accepted::read_all(game, |file| {
            self.sides.source.as_ref().is_some_and(|it| it.is_in_the_base(file))
        })?;
        let saved = Some(&self.args.save).filter(|it| config::may_hold_cases(it));
        for file in
            saved.into_iter().chain(&self.args.known).map(case_files).collect::<Result<Vec<_>, _>>()?.concat()
        {
            match Case::load(game, &file) {
                Ok(case) => self.recorded.push(case),
                Err(error) => self.found.warnings.push(format!("a saved case was not replayed: {error}")),
            }
        }
        // A rare change must be met again to be accepted, and a new search may miss it.
        let reviewed = self.args.save.join(CASES_OF_CHANGES);
        if !self.args.accept.is_empty() && config::may_hold_cases(&reviewed) {
            self.recorded.extend(case_files(reviewed)?.iter().filter_map(|file| Case::load(game, file).ok()));
        }
        Ok(())
    }

    /// Notes why the run cannot vouch for the rest of the patch.
    fn cut_short(&mut self, why: String) {
        self.found.is_cut_short = true;
        self.found.untested.extend((!interrupt::has_come()).then_some(why));
    }
}
