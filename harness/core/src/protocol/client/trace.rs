//! The traces and logs that programs leave.

use super::frames::{Frame, frames, is_of_go};
use crate::failure::{Failure, Kind};
use crate::text;

const MOST_LIBRARY_FRAMES: usize = 2;

/// The failure for a `crash` reply.
pub(super) fn crashed(who: &str, op: &str, trace: &str) -> Failure {
    // Python ends a trace with the message and JavaScript begins with it. All but Go indent their frames.
    let mut unindented =
        trace.lines().filter(|line| !line.starts_with(char::is_whitespace) && !line.is_empty());
    let message = if is_of_go(trace) { unindented.next() } else { unindented.next_back() };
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
    let frames = frames(trace);
    let Some(innermost) = frames.first() else {
        let site = first_place(trace).map(|place| format!("{what} {place}"));
        return failure.cause(what).site(site.unwrap_or_default());
    };
    // Many faults throw from one line of a library, so the game's own frame counts too. An installed engine has none
    // but its adapter's, and is told apart by the frames on the way.
    let own = frames.iter().position(|frame| !frame.is_of_a_library()).unwrap_or(0);
    // A package that also calls the adapter back is the engine itself.
    let is_the_engine =
        innermost.package().is_some() && frames[own..].iter().any(|it| it.package() == innermost.package());
    let own = if is_the_engine { 0 } else { own };
    let line = |frame: &Frame<'_>| format!(" {}{}", frame.text, frame.place);
    let site: String = frames[..=own]
        .iter()
        .rev()
        .take(1)
        .chain(frames[..own].iter().take(MOST_LIBRARY_FRAMES))
        .map(line)
        .collect();
    let code = innermost.code.map(|code| format!(" at `{}`", text::shorten(code, 80))).unwrap_or_default();
    let caller = if own > 0 { frames[own].function().into() } else { String::new() };
    Failure {
        caller,
        stack: frames
            .iter()
            .filter_map(Frame::file_and_line)
            .map(|(file, line)| (file.to_string(), line))
            .collect(),
        ..failure.cause(format!("{what} in {}{code}", innermost.function())).site(format!("{what}{site}"))
    }
}

/// The first `file.ext:line` of a trace in any other language.
fn first_place(trace: &str) -> Option<String> {
    trace.split_whitespace().find_map(|word| {
        let mut parts = word.split(':');
        let file = parts
            .find(|part| part.rsplit_once('.').is_some_and(|(_, it)| it.starts_with(char::is_alphabetic)))?;
        Some(format!("{file}:{}", parts.next()?.trim_end_matches(')').parse::<u32>().ok()?))
    })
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
    use crate::failure::Signature;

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

    #[test]
    fn crashes_in_one_library_function_are_told_apart_by_the_games_own_frame() {
        let traces = [
            "java.lang.RuntimeException: wrapped\n\tat toy.Main.serve(Main.java:3)\n\
             Caused by: java.util.NoSuchElementException\n\tat java.base/java.util.ArrayDeque.pop(ArrayDeque.java:7)\n\
             \tat toy.OWN.top(OWN.java:18)\n\t... 2 more",
            "System.InvalidOperationException: Stack empty.\n   at System.Collections.Generic.Stack`1.Pop()\n   \
             at Toy.OWN.Top() in /src/OWN.cs:line 18\n   at Toy.Game.Play(String play) in /src/Game.cs:line 5",
            "runtime error: index out of range [0]\n\ngoroutine 1 [running]:\nruntime/debug.Stack()\n\
             \t/usr/local/go/src/runtime/debug/stack.go:26 +0x5e\nmain.serve.func1()\n\t/src/main.go:9 +0x1\n\
             panic({0x4a, 0xcADDRESS})\n\t/usr/local/go/src/runtime/panic.go:785 +0x132\n\
             main.(*OWN).top(0xcADDRESS)\n\t/src/OWN.go:18 +0x1d\nmain.play({0xcADDRESS, 0x4})\n\t/src/main.go:20 +0x2",
            "Traceback:\n  File \"/src/OWN.py\", line 3, in top_of_OWN\n    x\n  \
             File \"/usr/lib/python3.11/random.py\", line 9, in choice\n    y\nIndexError: empty",
            "TypeError: Reduce of empty array\n    at Array.reduce (<anonymous>)\n    at OWN.top (file:///src/OWN.js:9:3)",
        ];
        let of = |trace: &str, own, address| {
            let trace = trace.replace("OWN", own).replace("ADDRESS", address);
            crashed("engine", "play", &trace).signature()
        };
        let stored = |it: &Signature| Signature { site: String::new(), ..it.clone() };
        for trace in traces {
            let [deck, again, market] =
                [of(trace, "Deck", "1"), of(trace, "Deck", "2"), of(trace, "Market", "1")];
            assert!(deck.covers(&again) && stored(&deck).covers(&again), "{trace}");
            assert!(!deck.covers(&market) && !stored(&deck).covers(&market), "{trace}");
        }
        let installed = "  File \"/a/site-packages/game/turn.py\", line 1, in run\n  File \"/src/seat.py\", line 3, in OWN\n  \
                         File \"/a/lib/python3/site-packages/game/cards.py\", line 9, in play\nAssertionError";
        assert!(of(installed, "once", "").covers(&of(installed, "twice", "")));
        let lua =
            "OWN.lua:18: attempt to index a nil value\nstack traceback:\n\tOWN.lua:18: in function 'top'";
        assert!(!of(lua, "deck", "").covers(&of(lua, "market", "")));
    }
}
