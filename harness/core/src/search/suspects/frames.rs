//! Finds where a crash was thrown.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::ranking::Line;
use crate::failure::{Failure, Kind};

/// The innermost frame of the trace that is in one of `files`.
pub(super) fn innermost(failure: &Failure, files: &BTreeMap<u64, PathBuf>) -> Option<Line> {
    let files: Vec<_> =
        files.iter().filter_map(|(file, path)| Some((path.canonicalize().ok()?, *file))).collect();
    let covered = |(path, line): (String, u32)| {
        let path = Path::new(&path).canonicalize().ok()?;
        files.iter().find(|(its, _)| *its == path).map(|(_, file)| (*file, line))
    };
    let lines = || failure.detail.lines().map(str::trim).filter(|_| failure.kind == Kind::Crash);
    // Python lists the innermost frame last, and most others list it first.
    lines().rev().filter_map(of_python).chain(lines().filter_map(of_others)).find_map(covered)
}

/// `File "/a/e.py", line 9, in pay`
fn of_python(frame: &str) -> Option<(String, u32)> {
    let (path, rest) = frame.strip_prefix("File \"")?.rsplit_once("\", line ")?;
    Some((path.to_owned(), rest.split(',').next()?.parse().ok()?))
}

/// `at Game.pay (file:///a/e.js:9:3)`, or `at /a/e.rs:9:3`
fn of_others(frame: &str) -> Option<(String, u32)> {
    let place = frame.strip_prefix("at ")?;
    let place = place.strip_suffix(')').and_then(|it| it.split_once(" (")).map_or(place, |(_, place)| place);
    let (path, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
    let url = path.split_once(if cfg!(windows) { "file:///" } else { "file://" });
    let decoded = |(_, path)| percent_encoding::percent_decode_str(path).decode_utf8_lossy().into_owned();
    Some((url.map_or_else(|| path.to_owned(), decoded), line.parse().ok()?))
}
