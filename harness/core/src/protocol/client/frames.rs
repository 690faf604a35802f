//! The frames of a trace from Python, JavaScript, Rust, Java, C# or Go.

/// How the frames of each language's own library begin, and what the paths of installed packages hold.
const LIBRARY_NAMES: [&str; 12] = [
    "java.",
    "javax.",
    "jdk.",
    "sun.",
    "kotlin.",
    "scala.",
    "System.",
    "Microsoft.",
    "UnityEngine.",
    "Godot.",
    "runtime.",
    "(wrapper ",
];
const LIBRARY_PATHS: [&str; 10] = [
    "/lib/python",
    "\\Lib\\",
    "\"<frozen",
    "node:",
    "node_modules",
    "(<anonymous>)",
    "/rustc/",
    "/go/src/",
    "/libexec/src/",
    "/pkg/mod/",
];

pub(crate) struct Frame<'t> {
    pub(crate) text: &'t str,
    /// Its line of code, if the trace quotes that.
    pub(crate) code: Option<&'t str>,
    /// Its file and line, if the trace has those below it.
    pub(crate) place: &'t str,
}

/// The innermost first. Python lists that last, and most others list it first.
pub(crate) fn frames(trace: &str) -> Vec<Frame<'_>> {
    let lines: Vec<_> = trace.lines().collect();
    if is_of_go(trace) {
        return frames_of_go(&lines);
    }
    let python = (0..lines.len()).rev().filter(|&at| lines[at].trim().starts_with("File \"")).map(|at| {
        let code = lines.get(at + 1).filter(|line| line.starts_with("    "));
        Frame { text: lines[at].trim(), code: code.map(|code| code.trim()), place: "" }
    });
    let panic = lines.iter().rev().find_map(|line| Some(line.split_once(" panicked at ")?.1));
    // Java lists an exception's cause below it.
    let exceptions = lines.rsplit(|line| line.trim_start().starts_with("Caused by: "));
    let others = exceptions.flatten().map(|line| line.trim()).filter(|line| line.starts_with("at "));
    python.chain(panic.into_iter().chain(others).map(|text| Frame { text, code: None, place: "" })).collect()
}

pub(crate) fn is_of_go(trace: &str) -> bool {
    trace.lines().any(|line| line.trim_start().starts_with("goroutine ") && line.ends_with("]:"))
}

/// Each is a function with its arguments, and then its place. The frames above `panic` are of the code that caught it.
fn frames_of_go<'t>(lines: &[&'t str]) -> Vec<Frame<'t>> {
    let thrown =
        lines.iter().rposition(|line| line.trim_start().starts_with("panic(")).map_or(0, |at| at + 1);
    let frame = |pair: &[&'t str]| {
        let place = pair[1].trim().split(" +0x").next().filter(|place| place.contains(".go:"))?;
        Some(Frame { text: pair[0].trim().rsplit_once('(')?.0, code: None, place })
    };
    lines[thrown..].windows(2).filter_map(frame).collect()
}

impl<'t> Frame<'t> {
    /// Or else the name of its file. Either outlasts an edit, and a move to another machine.
    pub(crate) fn function(&self) -> &'t str {
        if !self.place.is_empty() {
            return self.text;
        }
        let text = self.text.trim_start_matches("at ");
        let named =
            text.rsplit_once(", in ").map(|(_, name)| name).or(text.split_once('(').map(|(name, _)| name));
        let file =
            || text.rsplit(['/', '\\']).next().and_then(|rest| rest.split([':', '"']).next()).unwrap_or(text);
        named.map_or_else(file, str::trim)
    }

    /// The installed package that it is in.
    pub(crate) fn package(&self) -> Option<&'t str> {
        let (_, below) = ["site-packages", "node_modules"].iter().find_map(|it| self.text.rsplit_once(it))?;
        below.split(['/', '\\']).nth(1)
    }

    pub(crate) fn is_of_a_library(&self) -> bool {
        LIBRARY_NAMES.iter().any(|name| self.text.trim_start_matches("at ").starts_with(name))
            || LIBRARY_PATHS.iter().any(|path| self.text.contains(path) || self.place.contains(path))
    }

    pub(crate) fn file_and_line(&self) -> Option<(String, u32)> {
        of_python(self.text).or_else(|| of_others(self.text))
    }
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
