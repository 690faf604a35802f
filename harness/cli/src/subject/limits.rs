//! The options that limit an outside program.

use std::time::Duration;

use misplay::protocol::Limits;

#[derive(Clone, clap::Args)]
pub(crate) struct ProgramLimits {
    /// How long a program may take to answer one request [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
    /// How long a program may take to start and answer `hello` [default: 20, or --timeout if that is given]
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    startup_timeout: Option<Duration>,
    /// The longest reply that a program may write
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().line_bytes)]
    max_line: usize,
    /// The most that a program may write to its log between two replies
    #[arg(long, value_name = "BYTES", default_value_t = Limits::default().log_bytes)]
    max_log: usize,
}

impl ProgramLimits {
    pub(crate) fn limits(&self) -> Limits {
        let mut limits = Limits::default();
        limits.reply = self.timeout.unwrap_or(limits.reply);
        limits.startup = self.startup_timeout.or(self.timeout).unwrap_or(limits.startup);
        (limits.line_bytes, limits.log_bytes) = (self.max_line, self.max_log);
        limits
    }

    /// The options that were given, since a hang under one timeout may be none under another.
    pub(super) fn options(&self) -> Vec<Vec<String>> {
        let usual = Limits::default();
        let time = |time: Option<Duration>| time.map(|time| time.as_secs_f64().to_string());
        let bytes = |bytes: usize, usual| (bytes != usual).then(|| bytes.to_string());
        let options = [
            ("--timeout", time(self.timeout)),
            ("--startup-timeout", time(self.startup_timeout)),
            ("--max-line", bytes(self.max_line, usual.line_bytes)),
            ("--max-log", bytes(self.max_log, usual.log_bytes)),
        ];
        options.into_iter().filter_map(|(option, value)| Some(vec![option.to_owned(), value?])).collect()
    }
}

pub(crate) fn seconds(text: &str) -> Result<Duration, String> {
    let duration = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or_else(|| "this must be a number of seconds above 0".into())
}
