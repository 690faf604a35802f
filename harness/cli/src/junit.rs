//! JUnit XML, for CI systems.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::Context;
use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

pub(crate) struct Junit(TestSuite);

impl Junit {
    pub(crate) fn new(suite: &str) -> Self {
        Self(TestSuite::new(suite))
    }

    /// Puts an error in the place of the report, so that CI does not read an earlier run's.
    pub(crate) fn write_error(suite: &str, path: Option<&Path>, error: &anyhow::Error) {
        let Some(path) = path else { return };
        let mut junit = Self::new(suite);
        junit.unreadable("the run", &format!("{error:#}"));
        // The run ends with the first error, which is the one to show.
        let _ = junit.write(path, Duration::ZERO);
    }

    pub(crate) fn passed(&mut self, name: &str) {
        self.add(name, TestCaseStatus::success());
    }

    pub(crate) fn skipped(&mut self, name: &str, why: &str) {
        let mut status = TestCaseStatus::skipped();
        status.set_message(why);
        self.add(name, status);
    }

    pub(crate) fn failed(&mut self, name: &str, kind: &str, summary: &str, explanation: &str) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Failure);
        status.set_type(kind).set_message(summary).set_description(explanation);
        self.add(name, status);
    }

    pub(crate) fn unreadable(&mut self, name: &str, error: &str) {
        let mut status = TestCaseStatus::non_success(NonSuccessKind::Error);
        status.set_message(error);
        self.add(name, status);
    }

    pub(crate) fn write(mut self, path: &Path, time: Duration) -> anyhow::Result<()> {
        let mut report = Report::new("misplay");
        self.0.set_time(time);
        report.set_time(time).add_test_suite(self.0);
        let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
        let xml = report.to_string()?;
        folder.and_then(|()| fs::write(path, xml)).with_context(|| format!("cannot write {}", path.display()))
    }

    fn add(&mut self, name: &str, status: TestCaseStatus) {
        let mut case = TestCase::new(name, status);
        case.set_classname(self.0.name.clone());
        self.0.add_test_case(case);
    }
}
