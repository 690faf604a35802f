//! The review for a pull request. All that comes from the game or its source stands in code, where nothing is markup.

use super::review::{Review, Section};
use crate::destination::MARKDOWN_MARK;

/// `ending` is the last line of the run.
pub(super) fn of(Review { title, sections, notices }: &Review, ending: &str) -> String {
    let mut text = format!("{MARKDOWN_MARK}\n## misplay diff\n\n{}\n", span(title));
    for Section { heading, lines } in sections {
        text += &format!("\n### {}\n\n{}", span(heading), block(&lines.join("\n")));
    }
    let notices = notices.iter().map(|(label, text)| format!("{label}: {text}"));
    text + "\n" + &block(&notices.chain([ending.into()]).collect::<Vec<_>>().join("\n"))
}

/// With the error that ended the run, or else for one that has not ended.
pub(super) fn unfinished(error: Option<&str>) -> String {
    let why =
        error.map_or("The run has written no review: it was killed, or it is still going.\n".into(), block);
    format!("{MARKDOWN_MARK}\n## misplay diff did not finish\n\n{why}")
}

fn span(text: &str) -> String {
    let ticks = "`".repeat(most_ticks(text) + 1);
    format!("{ticks} {} {ticks}", text.replace('\n', " "))
}

fn block(text: &str) -> String {
    let fence = "`".repeat(most_ticks(text).max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}

fn most_ticks(text: &str) -> usize {
    text.split(|it| it != '`').map(str::len).max().unwrap_or(0)
}
