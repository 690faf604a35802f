//! One run of `misplay diff`: the searches, and what they have found so far.

mod blame;
mod faults;
mod peel;
mod within;

use std::path::PathBuf;

use misplay::protocol::Outside;
use misplay::releases::{Nature, Sample};
use misplay::{Case, Finding, Kind, Report, case_files};

pub(super) use self::faults::Fault;
use super::Args;
use super::accepted::Accepted;
use super::budget::Budget;
use super::change::{self, Change};
use super::patch::Edits;
use super::reach::{self, Reach};
use super::sides::{Pairing, Sides};
use super::source::Side;
use crate::web::Viewed;
use crate::{config, destination, interrupt, progress};

/// Each is a share of the time that is left.
const FOR_THE_NEW_ALONE: f64 = 0.06;
const WITH_NO_PATCH: f64 = 0.7;

/// Of one search. A program that reports coverage is slower, so only the rest heads for lines that are yet to be reached.
const WITHOUT_COVERAGE: f64 = 0.5;
/// Nothing need be said of how such a case was shrunk.
const SHORT_ENOUGH: usize = 4;
const LONG_SEARCH: f64 = 0.3;

/// Below `--save`. It is hidden so that a bare `replay` does not take a change that is meant for a failure.
const CASES_OF_CHANGES: &str = ".diff";

pub(super) struct Comparison<'a> {
    args: &'a Args,
    budget: &'a Budget<'a>,
    pub(super) sides: Sides<'a>,
    pub(super) accepted: Vec<Accepted>,
    /// The project's saved cases.
    recorded: Vec<Case>,
    /// Failures of the new engine by itself, which are yet to be tried on the old.
    suspects: Vec<Finding>,
    searches: u64,
    pub(super) reach: Reach,
    pub(super) found: Found,
}

#[derive(Default)]
pub(super) struct Found {
    pub(super) game: String,
    /// Each with its name and the text of its case file.
    pub(super) changes: Vec<(Change, String, String)>,
    pub(super) failures: Vec<Fault>,
    pub(super) shared: Vec<Fault>,
    pub(super) cases: u64,
    pub(super) plays: u64,
    /// The largest share of the play in random games that came after a change which could not be seen past.
    pub(super) uncompared: f64,
    /// Whether the search ended before it had got past the changes.
    pub(super) is_cut_short: bool,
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
                it.found.is_cut_short = true;
                it.found
                    .untested
                    .push(it.sides.in_the_users_terms(&format!("the run could not go on: {error:#}")));
            }
            Ok(()) => {}
        }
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
        self.read_cases()?;
        progress::news("testing the new engine by itself");
        self.search_the_new_alone(FOR_THE_NEW_ALONE)?;
        self.judge_suspects()?;
        if self.sides.source.is_some() {
            self.take_the_patch_apart()?
        } else {
            self.look_within(&Pairing::default(), None, WITH_NO_PATCH)?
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
        Ok(())
    }

    /// Until the first difference, or with `from` for all of them, from those positions too.
    fn search(
        &mut self,
        pairing: &Pairing,
        share: f64,
        from: Option<&[Case]>,
    ) -> anyhow::Result<Vec<Finding>> {
        let splits = from.is_none() && self.reach.has_yet_to_reach(&(&pairing.new - &pairing.old));
        let first = if splits { WITHOUT_COVERAGE * share } else { share };
        let mut findings = self.search_once(pairing, first, from, false)?;
        if splits && findings.is_empty() && !interrupt::has_come() {
            findings = self.search_once(pairing, (share - first) / (1.0 - first), from, true)?;
        }
        let Some(varies) = findings.iter().position(|it| it.failure.kind == Kind::Unrepeatable) else {
            return Ok(findings);
        };
        let Finding { failure, .. } = findings.swap_remove(varies);
        let keys: Vec<_> =
            failure.paths().into_iter().filter(|it| !self.sides.varying.contains(it)).collect();
        if keys.is_empty() {
            self.found.untested.push(format!(
                "the same case gives different runs, so the two sides cannot be compared: {}",
                failure.detail
            ));
            self.found.is_cut_short = true;
            findings.retain(|it| it.failure.kind != Kind::Unrepeatable);
            return Ok(findings);
        }
        self.found.untested.push(format!(
            "the view differs between two runs of one engine at {}, so that was not compared; if that is meant, as with a \
             timestamp, add `ignore = {}` to misplay.toml",
            keys.join(", "), serde_json::json!(keys)
        ));
        self.sides.varying.extend(keys);
        self.search(pairing, share, from)
    }

    fn search_once(
        &mut self,
        pairing: &Pairing,
        share: f64,
        from: Option<&[Case]>,
        covered: bool,
    ) -> anyhow::Result<Vec<Finding>> {
        let game = &self.sides.pair(pairing, covered)?;
        let Report { findings, shared, warnings, untested, .. } =
            self.run_a_search(game, pairing, share, from)?;
        self.note_shared(shared, pairing);
        // A short search would warn of all that it had no time for.
        if findings.is_empty() && !covered && share >= LONG_SEARCH {
            add_new(&mut self.found.warnings, warnings);
            add_new(&mut self.found.untested, untested);
        }
        Ok(findings)
    }

    fn run_a_search(
        &mut self,
        game: &Outside,
        Pairing { old, new, .. }: &Pairing,
        share: f64,
        from: Option<&[Case]>,
    ) -> anyhow::Result<Report> {
        self.searches += 1;
        let targets = self.sides.source.as_ref().map(|source| reach::targets(source, new, &(new - old)));
        // One that keeps going plays the same games however many searches came before, so an accepted case comes back.
        let check = self.budget.check(game, share, if from.is_some() { 0 } else { self.searches });
        let report = check
            .towards(targets.unwrap_or_default())
            .keep_going(from.is_some())
            .from_positions(from.unwrap_or_default())
            .run()?;
        (self.found.cases, self.found.plays) =
            (self.found.cases + report.cases, self.found.plays + report.plays);
        if let Some((source, covered)) = self.sides.source.as_ref().zip(game.covered()?) {
            self.reach.add(source, new, &covered);
        }
        Ok(report)
    }

    fn sample(&self, game: &Outside) -> anyhow::Result<Sample> {
        Ok(Sample::of(game, self.budget.sampling())?)
    }

    /// Adds a change to the review, and saves its case. `game` has that change between its sides.
    fn tell(
        &mut self,
        game: &Outside,
        mut finding: Finding,
        nature: Nature,
        edits: Edits,
        met: (u64, u64),
    ) -> anyhow::Result<()> {
        let title = change::describe(&nature, &finding).into_iter().next().unwrap_or_default();
        progress::news(&misplay::text::printable(&format!("found a change: {title}")));
        finding.case.title = title;
        // That command has no old side.
        finding.caveat = finding.caveat.filter(|_| finding.case.steps.len() > SHORT_ENOUGH).map(|it| {
            it.replace("`misplay shrink` can go on from this case", "--shrink-time gives it longer")
        });
        finding.failure.detail = if nature == Nature::FaultGone {
            self.sides.in_the_users_terms(&finding.failure.detail)
        } else {
            String::new()
        };
        let patch = self.sides.patch();
        let texts = patch.texts(&patch.with_helpers(edits.clone()));
        let mut change = Change { finding, nature, edits, texts, met, accepted: None, viewed: None };
        change.accepted = self.accepted.iter().find(|it| it.excuses(game, &change)).map(|it| it.file.clone());

        let stem = change.name();
        let names = (1..).map(|number| if number == 1 { stem.clone() } else { format!("{stem}-{number}") });
        let name = names
            .into_iter()
            .find(|name| self.found.changes.iter().all(|(_, its, _)| its != name))
            .unwrap_or_default();
        let finding = &mut change.finding;
        let text = finding.case.to_toml(game)?;
        finding.file = Some(self.save_a_change(&name, &text)?);
        (finding.failure.summary, finding.failure.columns) =
            (change::describe(&change.nature, finding).join("; "), ["old", "new"]);
        change.viewed = self
            .args
            .report
            .as_ref()
            .map(|_| Viewed::found(finding).with_steps(game, &finding.case).as_a_change());
        self.found.changes.push((change, name, text));
        Ok(())
    }

    fn save_a_change(&self, name: &str, text: &str) -> anyhow::Result<PathBuf> {
        let folder = self.args.save.join(CASES_OF_CHANGES);
        let file = folder.join(format!("{name}.toml"));
        destination::write(&folder.join(".gitignore"), "*\n")?;
        destination::write(&file, text).map(|()| file)
    }
}

fn add_new(lines: &mut Vec<String>, more: Vec<String>) {
    let new: Vec<_> = more.into_iter().filter(|it| !lines.contains(it)).collect();
    lines.extend(new);
}
