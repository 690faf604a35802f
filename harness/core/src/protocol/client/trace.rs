//! The traces and logs that programs leave.

use crate::failure::{Failure, Kind, frames};
use crate::text;

/// The failure for a `crash` reply.
pub(super) fn crashed(who: &str, op: &str, trace: &str) -> Failure {
    // Python ends a trace with the message and JavaScript begins with it; the frames are indented.
    let message = trace.lines().rfind(|line| !line.starts_with(char::is_whitespace) && !line.is_empty());
    let message = text::shorten(message.unwrap_or("no message"), 120);
    let class = message.split(':').next().unwrap_or_default().replace(|c: char| c.is_ascii_digit(), "");
    let failure =
        Failure::new(Kind::Crash, format!("the {who} crashed: {message}")).detail(text::shorten(trace, 4000));
    let mut failure = placed(failure, &format!("{who} {op} {class}"), trace);
    failure.cause += &format!(": {}", text::gist(&message, |_| false));
    failure.cause = failure.cause.trim_end_matches([':', ' ']).into();
    failure
}

/// Tells a crash from others by `what` happened and where it was thrown, which says more than a message does.
pub(super) fn placed(failure: Failure, what: &str, trace: &str) -> Failure {
    let Some(frame) = frames(trace).into_iter().next() else { return failure.cause(what) };
    let code = frame.code.map(|code| format!(" at `{}`", text::shorten(code, 80))).unwrap_or_default();
    failure.cause(format!("{what} in {}{code}", frame.function())).site(format!("{what} {}", frame.text))
}

pub(super) fn quoted(log: &str) -> String {
    if log.is_empty() {
        return String::new();
    }
    log.lines().fold("\nthe end of its log:".to_owned(), |quote, line| quote + "\n  " + line)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cause_has_functions_and_no_line_or_folder() {
        let python = "Traceback:\n  File \"/a/e.py\", line 3, in toll\n    x\n  File \"/a/e.py\", line 9, in pay\n    y\n\
            ValueError: overdrawn by 3";
        let node = "RangeError: overdrawn\n    at Game.pay (file:///a/e.js:9:3)\n    at file:///a/e.js:3:1\n    at x (y)";
        let rust = "at src/e.rs:9:3\nthe engine panicked: overdrawn";
        assert_eq!(
            [python, node, rust].map(|trace| crashed("engine", "play", trace).cause),
            [
                "engine play ValueError in pay at `y`: overdrawn by",
                "engine play RangeError in Game.pay: overdrawn",
                "engine play the engine panicked in e.rs: the engine overdrawn",
            ]
        );
        let [here, below] =
            [python, &python.replace('9', "12")].map(|it| crashed("engine", "play", it).signature());
        assert!(here.cause == below.cause && !here.covers(&below), "within one run, the lines do count");
    }
}
