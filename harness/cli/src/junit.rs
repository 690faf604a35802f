//! JUnit XML, for CI systems.

use std::collections::HashSet;
use std::path::Path;
use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::destination;
use crate::summary::Summary;

/// Hosts keep names in columns of about this width, and show them on one line.
const LONGEST_NAME: usize = 200;

pub(crate) struct Junit {
    suite: TestSuite,
    /// Hosts merge or drop test cases of one name.
    names: HashSet<String>,
    /// How long the next test case took.
    time: Duration,
    built_in: Option<&'static str>,
}

impl Junit {
    pub(crate) fn new(suite: &str, built_in: Option<&'static str>) -> Self {
        // Of a run that passes, hosts show little but the names.
        let aside = built_in.map_or("", |_| " of the built-in game, and no engine of yours");
        let suite = TestSuite::new(format!("{suite}{aside}"));
        Self { suite, names: HashSet::new(), time: Duration::ZERO, built_in }
    }

    /// `failures` has the explanation of each of the summary's, and when it was met.
    pub(crate) fn with_a_search(
        mut self,
        summary: &Summary,
        failures: Vec<(String, Duration)>,
        require_goals: bool,
    ) -> Self {
        let (junit, time) = (&mut self, Duration::from_secs_f64(summary.seconds));
        if summary.interrupted {
            junit.taking(time).unreadable("lockstep", &format!("interrupted: {}", summary.totals(false)));
        } else if failures.is_empty() {
            junit.taking(time).passed("lockstep");
        }
        for (entry, (explanation, time)) in summary.failures.iter().zip(failures) {
            let name = match entry.story() {
                story if story.is_empty() => entry.summary.clone(),
                story => format!("{} after {story}", entry.summary),
            };
            junit.taking(time).failed(&name, &entry.kind, &entry.summary, &explanation);
        }
        summary.known.iter().for_each(|known| junit.skipped(&known.title, "known to fail"));
        match summary.unreached.join("; ") {
            none if none.is_empty() => junit.passed("goals"),
            unreached if require_goals => {
                junit.failed("goals", "unreached", "goals were not reached", &unreached)
            }
            unreached => junit.skipped("goals", &format!("not reached: {unreached}")),
        }
        junit.untested(&summary.untested);
        junit.say(&summary.totals(false), &summary.warnings);
        self
    }

    /// Takes the place of an earlier run's report, which CI would read as this one's: with the error that ended
    /// the run, or before it starts, for the case that it is killed.
    pub(crate) fn write_unfinished(suite: &str, path: Option<&Path>, error: Option<&str>) {
        let Some(path) = path.filter(|path| !destination::is_a_stream(path)) else { return };
        let mut junit = Self::new(suite, None);
        junit.unreadable("the run", error.unwrap_or("interrupted: the run did not get to its end"));
        // If the file cannot be written, the run's own report will say so.
        let _ = junit.write(path, Duration::ZERO);
    }

    pub(crate) fn taking(&mut self, time: Duration) -> &mut Self {
        self.time = time;
        self
    }

    pub(crate) fn say(&mut self, totals: &str, warnings: &[String]) {
        let warnings: String = warnings.iter().map(|warning| format!("\nwarning: {warning}")).collect();
        let note = self.built_in.map(|note| format!("note: {note}\n")).unwrap_or_default();
        self.suite.set_system_out(xml_text(&format!("{note}{totals}{warnings}")));
    }

    pub(crate) fn untested(&mut self, reasons: &[String]) {
        reasons.iter().for_each(|why| self.unreadable("untested", why));
    }

    pub(crate) fn passed(&mut self, name: &str) {
        self.add(name, TestCaseStatus::success());
    }

    pub(crate) fn skipped(&mut self, name: &str, why: &str) {
        let mut status = TestCaseStatus::skipped();
        status.set_message(xml_text(why)).set_description(xml_text(why));
        self.add(name, status);
    }

    pub(crate) fn failed(&mut self, name: &str, kind: &str, summary: &str, explanation: &str) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(kind).set_message(xml_text(summary)).set_description(xml_text(explanation));
        self.add(name, status);
    }

    pub(crate) fn unreadable(&mut self, name: &str, error: &str) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(xml_text(error)).set_description(xml_text(error));
        self.add(name, status);
    }

    pub(crate) fn write(mut self, path: &Path, time: Duration) -> anyhow::Result<()> {
        let mut report = Report::new("misplay");
        self.suite.set_time(time);
        report.set_time(time).add_test_suite(self.suite);
        destination::write(path, &report.to_string()?)
    }

    fn add(&mut self, name: &str, status: TestCaseStatus) {
        let name: String = xml_text(name).replace(['\n', '\t'], " ").chars().take(LONGEST_NAME).collect();
        let numbered = (2..).map(|number| format!("{name} ({number})"));
        let unique = [name.clone()].into_iter().chain(numbered).find(|name| self.names.insert(name.clone()));
        let mut case = TestCase::new(unique.unwrap_or(name), status);
        case.set_classname(self.suite.name.clone()).set_time(std::mem::take(&mut self.time));
        self.suite.add_test_case(case);
    }
}

/// XML cannot hold control characters or these two, not even escaped.
fn xml_text(text: &str) -> String {
    misplay::text::printable(text).replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
