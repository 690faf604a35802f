//! A child's streams: requests in, lines out, and the end of its log. No call blocks for longer than it is told.
//!
//! Requests and replies go by its standard streams, until it calls on its [`socket`]. Its output is then log too.

#[cfg(unix)]
mod polled;
mod socket;
#[cfg(any(not(unix), test))]
mod threaded;

use std::collections::VecDeque;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

#[cfg(unix)]
pub(super) use self::polled::Pipes;
pub(super) use self::socket::Listener;
#[cfg(not(unix))]
pub(super) use self::threaded::Pipes;

/// As much as a pipe holds, so that one read empties it.
const CHUNK: usize = 1 << 16;
const LOG_BYTES_KEPT: usize = 4096;
const LOG_LINES_SHOWN: usize = 20;

/// How soon a call on the socket is seen.
const BETWEEN_LISTENS: Duration = Duration::from_millis(1);

pub(super) type Streams = (ChildStdin, ChildStdout, ChildStderr, Listener);

/// Why no line came.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Silence {
    Closed,
    TimedOut,
    /// Nobody wants it any more.
    GivenUp,
    EndlessLine,
    FloodedLog,
}

#[derive(Default)]
struct Log {
    end: VecDeque<u8>,
    bytes_since_reply: usize,
}

impl Log {
    fn add(&mut self, bytes: &[u8]) {
        self.end.extend(&bytes[bytes.len().saturating_sub(LOG_BYTES_KEPT)..]);
        self.end.drain(..self.end.len().saturating_sub(LOG_BYTES_KEPT));
        self.bytes_since_reply += bytes.len();
    }

    fn last_lines(&mut self) -> String {
        let text = String::from_utf8_lossy(self.end.make_contiguous());
        let lines: Vec<_> = text.trim_end().lines().map(|line| crate::text::shorten(line, 300)).collect();
        lines[lines.len().saturating_sub(LOG_LINES_SHOWN)..].join("\n")
    }
}

#[cfg(all(test, unix))]
mod tests {
    /// Both kinds of `Pipes` must behave alike.
    macro_rules! tests_of {
        ($kind:ident) => {
            mod $kind {
                use std::time::Duration;

                use crate::protocol::Limits;
                use crate::protocol::client::group::Group;
                use crate::protocol::client::pipes::$kind::Pipes;
                use crate::protocol::client::pipes::Silence;

                /// What the script writes once it has been sent `requests`: its lines, why they end, and its log.
                fn talk(script: &str, requests: &str) -> (Vec<String>, Silence, String) {
                    let limits = Limits { line_bytes: 200_000, log_bytes: 500_000, ..Limits::default() };
                    let (mut child, streams) =
                        Group::start(&["bash", "-c", script].map(String::from), &limits, &[]).unwrap();
                    let (mut pipes, mut lines) = (Pipes::new(streams, &limits).unwrap(), Vec::new());
                    pipes.send(requests.into());
                    let silence = loop {
                        match pipes.receive(Duration::from_secs(1)) {
                            None => {}
                            Some(Ok(line)) => lines.push(String::from_utf8(line).unwrap()),
                            Some(Err(silence)) => break silence,
                        }
                    };
                    child.kill();
                    while silence == Silence::Closed && !pipes.has_log_ended() {
                        std::thread::yield_now();
                    }
                    (lines, silence, pipes.log_end())
                }

                #[test]
                fn more_than_the_pipes_hold_goes_both_ways_at_once() {
                    let line = format!("{}\n", "x".repeat(150_000));
                    let (lines, silence, _) = talk("exec head -n 4", &line.repeat(4));
                    assert!(lines == [&*line; 4] && silence == Silence::Closed);
                }

                #[test]
                fn a_long_log_holds_up_no_reply_and_its_end_is_kept() {
                    let script = "for n in 1 2 3 4; do yes | head -c 100000 >&2; echo $n; done; echo bye >&2; printf 5";
                    let (lines, silence, log) = talk(script, "");
                    assert_eq!((lines.concat().as_str(), silence), ("1\n2\n3\n4\n5", Silence::Closed));
                    assert!(log.ends_with("y\nbye"), "{log}");
                }

                #[test]
                fn a_program_that_calls_gets_its_requests_there_and_all_it_prints_is_log() {
                    let script = r#"exec 3<>/dev/tcp/${MISPLAY_SOCKET/://}; echo $MISPLAY_TOKEN >&3
                        read request <&3; yes | head -c 100000; echo printed; echo "re: $request" >&3"#;
                    let (lines, silence, log) = talk(script, "hello\n");
                    assert_eq!((lines.concat().as_str(), silence), ("re: hello\n", Silence::Closed));
                    assert!(log.ends_with("y\nprinted"), "{log}");
                }

                #[test]
                fn output_without_end_meets_a_limit() {
                    assert_eq!(talk("exec cat /dev/zero", "").1, Silence::EndlessLine);
                    assert_eq!(talk("yes >&2; echo", "").1, Silence::FloodedLog);
                }
            }
        };
    }

    tests_of!(polled);
    tests_of!(threaded);
}
