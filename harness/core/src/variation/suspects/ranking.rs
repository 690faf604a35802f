//! Scores each line that the failing case ran, by Ochiai's measure over failing and passing runs.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::Point;

const MOST_SUSPECTS: usize = 5;
/// Lines this close are one place, which gets one suspect.
const NEAR: u32 = 4;
/// Against the play that failed, how likely an earlier one is to have done the harm.
const EARLIER: f64 = 0.8;

/// How much likelier a line is if it names what the failure is about.
const MENTIONED: f64 = 1.2;

/// A file and a line.
pub(super) type Line = (u64, u32);

#[derive(Clone, Copy, Default)]
struct Counts {
    failing: f64,
    passing: f64,
}

/// How many runs had a point, counted by their plays and as whole games.
#[derive(Clone, Copy, Default)]
struct Evidence {
    plays: Counts,
    games: Counts,
}

pub(super) struct Ranking {
    points: BTreeMap<Point, Evidence>,
    failures: f64,
}

impl Ranking {
    /// `ran` is of the failing case, by step.
    pub(super) fn new(ran: &[Vec<Point>]) -> Self {
        let points = ran.iter().flatten().map(|point| (*point, Evidence::default())).collect();
        let mut ranking = Self { points, failures: 0.0 };
        ranking.add_failing(ran);
        ranking
    }

    /// Its earlier plays may have done the harm, so they do not count as passing.
    pub(super) fn add_failing(&mut self, ran: &[Vec<Point>]) {
        self.failures += 1.0;
        self.count(ran.last().into_iter().flatten(), |it| &mut it.plays.failing);
        self.count(ran.iter().flatten().collect::<BTreeSet<_>>(), |it| &mut it.games.failing);
    }

    pub(super) fn add_passing(&mut self, ran: &[Vec<Point>]) {
        self.count(ran.iter().flatten(), |it| &mut it.plays.passing);
        self.count(ran.iter().flatten().collect::<BTreeSet<_>>(), |it| &mut it.games.passing);
    }

    fn count<'p>(&mut self, points: impl IntoIterator<Item = &'p Point>, of: fn(&mut Evidence) -> &mut f64) {
        for point in points {
            self.points.get_mut(point).into_iter().for_each(|evidence| *of(evidence) += 1.0);
        }
    }

    /// Those in which the failing case ran anything.
    pub(super) fn files(&self) -> BTreeSet<u64> {
        self.points.keys().map(|point| point.file).collect()
    }

    /// The lines of the side that is blamed, if it has any, after the one that is sure to come `first`.
    pub(super) fn best(
        &self,
        blames_the_model: bool,
        first: Option<Line>,
        mentions: &BTreeSet<Line>,
    ) -> Vec<Line> {
        let is_blamed = |point: &Point| point.is_the_models == blames_the_model;
        let has_any = self.points.keys().any(is_blamed);
        let mut scores = BTreeMap::<Line, f64>::new();
        for (point, evidence) in self.points.iter().filter(|(point, _)| is_blamed(point) || !has_any) {
            let score = scores.entry((point.file, point.line)).or_default();
            *score = score.max(self.score(evidence));
        }
        scores
            .iter_mut()
            .filter(|(line, _)| mentions.contains(line))
            .for_each(|(_, score)| *score *= MENTIONED);
        // Lines that always run together tie. The one amid most others stands for them best.
        let company = |&(file, line): &Line| -> f64 {
            let near = scores.range((file, line.saturating_sub(NEAR))..=(file, line.saturating_add(NEAR)));
            near.map(|(_, score)| score.powi(4)).sum()
        };
        let mut ranked: Vec<_> = scores.iter().map(|(line, score)| (*score, company(line), *line)).collect();
        ranked.sort_by(|a, b| b.0.total_cmp(&a.0).then(b.1.total_cmp(&a.1)));
        let mut best = Vec::from_iter(first);
        for (.., (file, line)) in ranked {
            if best.len() < MOST_SUSPECTS && best.iter().all(|it| it.0 != file || it.1.abs_diff(line) > NEAR)
            {
                best.push((file, line));
            }
        }
        best
    }

    fn score(&self, &Evidence { plays, games }: &Evidence) -> f64 {
        let ochiai =
            |Counts { failing, passing }| failing / (self.failures * (failing + passing)).sqrt().max(1.0);
        let (at_once, later) = (ochiai(plays), EARLIER * ochiai(games));
        at_once.max(later) + 0.1 * at_once.min(later)
    }
}
