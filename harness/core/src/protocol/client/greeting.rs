//! Tells a program's handshake from what it prints as it starts up.

use serde_json::{Map, Value};

/// An object with no other keys is meant as a reply, however wrong. A logger's lines have keys of their own.
const KEYS_OF_A_REPLY: [&str; 5] = ["protocol", "game", "crash", "unusable", "view"];

#[derive(Debug, PartialEq)]
pub(super) enum Line {
    /// It comes `after` so many bytes of a banner that had no newline.
    Handshake {
        after: usize,
    },
    /// The program starts over, and needs its time again.
    Restart,
    Log,
}

impl Line {
    pub(super) fn of(line: &[u8]) -> Self {
        let after = line.iter().position(|&byte| byte == b'{').unwrap_or(0);
        let Ok(keys) = serde_json::from_slice::<Map<String, Value>>(&line[after..]) else { return Self::Log };
        let is_all_reply =
            after == 0 && !keys.is_empty() && keys.keys().all(|key| KEYS_OF_A_REPLY.contains(&key.as_str()));
        if keys.get("protocol").is_some_and(Value::is_number) || is_all_reply {
            Self::Handshake { after }
        } else if keys.get("restarting") == Some(&true.into()) {
            Self::Restart
        } else {
            Self::Log
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn banners_and_a_loggers_json_are_log_and_a_wrong_handshake_is_not() {
        for (line, expected) in [
            ("Engine v4 {beta}", Line::Log),
            (r#"{"level":30,"game":"nim","protocol":"tcp"}"#, Line::Log),
            ("settings: {}", Line::Log),
            (r#"> {"protocol":1,"game":"nim"}"#, Line::Handshake { after: 2 }),
            (r#"{"game":"nim"}"#, Line::Handshake { after: 0 }),
            (r#"{"restarting":true}"#, Line::Restart),
        ] {
            assert_eq!(Line::of(line.as_bytes()), expected, "{line}");
        }
    }
}
