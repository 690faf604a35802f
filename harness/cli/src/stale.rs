//! A command line that cannot be read starts no run, so the reports that it names would pass for that run's.

use std::ffi::OsString;
use std::path::Path;

use crate::commands::{check, replay};
use crate::config::home;
use crate::destination::Format;
use crate::junit::Junit;
use crate::{diff, web};

/// Puts the error in the place of each earlier report that the words name.
pub(crate) fn replace_reports(words: &[OsString], error: &str) {
    let words: Vec<_> = words.iter().skip(1).filter_map(|word| word.to_str()).collect();
    let earlier = |format: Format| {
        let at = words.iter().position(|word| word.split('=').next() == Some(format.option()))?;
        let value = words[at].split_once('=').map(|(_, value)| value).or(words.get(at + 1).copied())?;
        home::placed(Path::new(""), Path::new(value)).ok().filter(|path| format.wrote(path))
    };
    match words.iter().find(|word| !word.starts_with('-')) {
        Some(&"check") => {
            Junit::write_unfinished(check::SUITE, earlier(Format::Junit).as_deref(), Some(error));
            web::report::write_unfinished(earlier(Format::Report).as_deref(), None, Some(error));
        }
        Some(&"diff") => {
            diff::write_unfinished(
                earlier(Format::Markdown).as_deref(),
                earlier(Format::Report).as_deref(),
                Some(error),
            );
        }
        Some(&"replay") => {
            Junit::write_unfinished(replay::SUITE, earlier(Format::Junit).as_deref(), Some(error))
        }
        _ => {}
    }
}
