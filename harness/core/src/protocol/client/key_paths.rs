//! Which keys a view has, read off its text several times faster than it could be parsed.

use crate::random::hash;

/// A hash for each key of this JSON, of its whole path but for the indices.
pub(super) fn key_paths(json: &str) -> Vec<u64> {
    let (bytes, mut paths) = (json.as_bytes(), Vec::with_capacity(64));
    // The path of the value that comes next, and that of each list or table around it.
    let (mut here, mut around) = (0, Vec::<u64>::with_capacity(8));
    let (mut at, mut last_text) = (0, 0..0);
    while let Some(byte) = bytes.get(at) {
        at += 1;
        match byte {
            b'"' => {
                last_text = at..end_of_text(bytes, at);
                at = last_text.end + 1;
            }
            b':' => {
                here = hash((around.last(), &bytes[last_text.clone()]));
                paths.push(here);
            }
            b'{' => around.push(here),
            b'[' => {
                around.push(here);
                here = hash(here);
            }
            b'}' | b']' => here = around.pop().unwrap_or_default(),
            _ => {}
        }
    }
    paths
}

fn end_of_text(bytes: &[u8], mut at: usize) -> usize {
    loop {
        match bytes.get(at) {
            None => return bytes.len(),
            Some(b'"') => return at,
            Some(b'\\') => at += 2,
            Some(_) => at += 1,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn values_and_indices_do_not_count() {
        let paths = key_paths(r#"{"a":[{"b":1}],"c":2}"#);
        assert_eq!(key_paths(r#"{ "a" : [ "x", [], {"b": "\\\":{["} ], "c": "\\" }"#), paths);
        assert_eq!(key_paths(r#"{"a":[{"b":[]},{"b":{}}],"c":2}"#), [paths[0], paths[1], paths[1], paths[2]]);
    }

    #[test]
    fn a_key_is_another_at_each_place() {
        let mut paths = key_paths(r#"{"a":{"a":1},"b":{"a":1},"c":[{"a":1},[{"a":1}]],"d":{"c":{"a":1}}}"#);
        paths.sort_unstable();
        paths.dedup();
        assert_eq!(paths.len(), 10);
    }
}
