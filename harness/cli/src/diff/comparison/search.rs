//! Searches two versions for a difference, and replays given cases on them.

use misplay::protocol::Outside;
use misplay::releases::{self, Sample, Sampling, Whose};
use misplay::{Case, Finding, Kind, Report, Stop};

use super::Comparison;
use crate::diff::reach;
use crate::diff::sides::Pairing;
use crate::diff::source::Side;
use crate::interrupt;

/// Of one search. A program that reports coverage is slower, so only the rest heads for lines that are yet to be reached.
const WITHOUT_COVERAGE: f64 = 0.5;
/// A search with a smaller share of the time would warn of all that it had no time for.
const LONG_SEARCH: f64 = 0.3;
/// A search begins again when it learns what to look past.
const MOST_BEGINNINGS: usize = 4;
/// What so few random games run, every search compares many times over.
const GAMES_FOR_COMMON_LINES: u64 = 4;

/// How far a search goes.
#[derive(Clone, Copy)]
pub(super) enum Until<'p> {
    TheFirstFinding,
    /// It also starts from these positions.
    TheEnd(&'p [Case]),
}

/// Cases to replay on both sides before any search. The next is the last.
pub(super) type Pending = Vec<Given>;

pub(super) enum Given {
    Recorded(Case),
    /// It is not shrunk again, so that it leads to the same edits as when it was accepted.
    Accepted(Case),
}

impl Comparison<'_> {
    pub(super) fn search(
        &mut self,
        pairing: &Pairing,
        share: f64,
        until: Until<'_>,
    ) -> anyhow::Result<Vec<Finding>> {
        for _ in 0..MOST_BEGINNINGS {
            let tolerated = self.sides.tolerated.len();
            let mut findings = self.search_in_parts(pairing, share, until)?;
            let varying: Vec<_> =
                findings.extract_if(.., |it| it.failure.kind == Kind::Unrepeatable).collect();
            let keys: Vec<_> = varying
                .iter()
                .flat_map(|it| it.failure.paths())
                .filter(|it| !self.sides.varying.contains(it))
                .collect();
            if let Some(finding) = varying.first().filter(|_| keys.is_empty()) {
                self.cut_short(format!(
                    "the same case gives different runs, so the two sides cannot be compared: {}",
                    finding.failure.detail
                ));
            }
            if keys.is_empty() && (!findings.is_empty() || self.sides.tolerated.len() == tolerated) {
                return Ok(findings);
            }
            self.sides.varying.extend(keys);
        }
        self.cut_short(
            "more and more of the view differs between two runs of one engine, so the two sides cannot \
             be compared; make all of its randomness come from the setup"
                .into(),
        );
        Ok(Vec::new())
    }

    fn search_in_parts(
        &mut self,
        pairing: &Pairing,
        share: f64,
        until: Until<'_>,
    ) -> anyhow::Result<Vec<Finding>> {
        let splits = matches!(until, Until::TheFirstFinding) && self.reach.has_yet_to_reach(&pairing.new);
        let first = if splits { WITHOUT_COVERAGE * share } else { share };
        for (share, covered) in
            [(first, false)].into_iter().chain(splits.then(|| ((share - first) / (1.0 - first), true)))
        {
            let game = &self.sides.pair(pairing, covered)?;
            let Report { findings, shared, warnings, untested, .. } =
                self.run_a_search(game, pairing, share, until)?;
            self.note_shared(shared, pairing);
            if !findings.is_empty() || interrupt::has_come() {
                return Ok(findings);
            } else if !covered && share >= LONG_SEARCH {
                // Only the last search that found nothing says how far the run has got.
                self.found.of_the_last_search = (warnings, untested);
            }
        }
        Ok(Vec::new())
    }

    pub(super) fn run_a_search(
        &mut self,
        game: &Outside,
        pairing @ Pairing { old, new, .. }: &Pairing,
        share: f64,
        until: Until<'_>,
    ) -> anyhow::Result<Report> {
        self.searches += 1;
        let check = match until {
            Until::TheFirstFinding => self.budget.check(game, share, self.searches),
            // It plays the same games however many searches came before, so that an accepted case comes back.
            Until::TheEnd(positions) => {
                self.budget.check(game, share, 0).keep_going(true).from_positions(positions)
            }
        };
        let targets = self.sides.source.as_ref().map(|source| reach::targets(source, new, &(new - old)));
        let report = check.towards(targets.unwrap_or_default()).run()?;
        (self.found.cases, self.found.plays) =
            (self.found.cases + report.cases, self.found.plays + report.plays);
        self.note_reach(game, pairing)?;
        Ok(report)
    }

    /// Takes in what the new side of this game has run, if it was asked to report that.
    pub(super) fn note_reach(&mut self, game: &Outside, pairing: &Pairing) -> anyhow::Result<()> {
        if let Some((source, covered)) = self.sides.source.as_ref().zip(game.covered()?) {
            self.reach.add(source, &pairing.new, &covered);
        }
        Ok(())
    }

    /// Learns which changed lines there are, and which of them need no looking for.
    pub(super) fn reach_the_common_lines(&mut self, whole: &Pairing) -> anyhow::Result<()> {
        let game = &self.sides.alone(Side::New, true)?;
        Sample::of(game, Sampling { games: GAMES_FOR_COMMON_LINES, ..self.budget.sampling() })?;
        self.note_reach(game, whole)
    }

    pub(super) fn pending(&self) -> Pending {
        let recorded = self.recorded.iter().chain(self.found.failures.iter().map(|it| &it.finding.case));
        let accepted = self.accepted.iter().rev().map(|it| Given::Accepted(it.case.clone()));
        recorded.rev().cloned().map(Given::Recorded).chain(accepted).collect()
    }

    /// The first of the cases on which the two sides differ, and how. It and those before it are taken out.
    pub(super) fn replay(
        &mut self,
        pairing: &Pairing,
        pending: &mut Pending,
    ) -> anyhow::Result<Option<(Given, Finding)>> {
        while let Some(given) = pending.pop() {
            let (Given::Recorded(case) | Given::Accepted(case)) = &given;
            let game = &self.sides.pair(pairing, false)?;
            let finding = match releases::run(game, case) {
                Err(Stop::Unusable(error)) => return Err(error.into()),
                Ok(Some(finding)) if finding.failure.whose == Whose::Both => {
                    let tolerated = self.sides.tolerated.len();
                    self.note_shared(vec![finding], pairing);
                    pending.extend((self.sides.tolerated.len() > tolerated).then_some(given));
                    continue;
                }
                Ok(Some(finding)) if matches!(given, Given::Accepted(_)) => Some(finding),
                // The shrinker also makes sure that the difference comes again.
                Ok(Some(finding)) => self.budget.check(game, 1.0, 0).shrink(&finding.case)?,
                _ => None,
            };
            if let Some(finding) = finding.filter(|it| it.failure.kind != Kind::Unrepeatable) {
                return Ok(Some((given, finding)));
            }
        }
        Ok(None)
    }
}
