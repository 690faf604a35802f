//! The games that one process has played, in case one of them leaks into a later one.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use super::process::lock;
use crate::json;

/// Past this much, the oldest games are forgotten.
const MOST_BYTES: usize = 1 << 20;

/// Each game as the lines of its requests. Keeping those costs next to nothing, and they are seldom read.
#[derive(Clone, Default)]
pub(super) struct History(Arc<Mutex<Games>>);

#[derive(Default)]
struct Games {
    requests: VecDeque<Vec<u8>>,
    bytes: usize,
    forgotten: usize,
}

impl History {
    /// Returns the number of the game that now begins.
    pub(super) fn begin(&self) -> usize {
        let games = &mut *lock(&self.0);
        while games.bytes > MOST_BYTES
            && games.requests.len() > 2
            && let Some(oldest) = games.requests.pop_front()
        {
            (games.bytes, games.forgotten) = (games.bytes - oldest.len(), games.forgotten + 1);
        }
        games.requests.push_back(Vec::new());
        games.forgotten + games.requests.len() - 1
    }

    pub(super) fn note(&self, lines: &[u8]) {
        let games = &mut *lock(&self.0);
        games.requests.back_mut().into_iter().for_each(|game| game.extend(lines));
        games.bytes += lines.len();
    }

    /// A game that was one request.
    pub(super) fn note_whole(&self, setup: &Value, plays: &[String]) {
        let mut lines = format!("{}\n", json!({"setup": setup})).into_bytes();
        for play in plays {
            lines.extend(br#"{"play":"#);
            serde_json::to_writer(&mut lines, play).expect("a string serializes into memory");
            lines.extend(b"}\n");
        }
        self.begin();
        self.note(&lines);
    }

    /// The setup and plays of each game before that of this number.
    pub(super) fn before(&self, number: usize) -> Vec<(Value, Vec<String>)> {
        let games = lock(&self.0);
        let read = |lines: &Vec<u8>| {
            let mut requests = lines.split(|&byte| byte == b'\n').map_while(|line| json::parse(line).ok());
            let setup = requests.next()?["setup"].take();
            Some((setup, requests.map(|request| json::plain(&request["play"])).collect()))
        };
        games.requests.iter().take(number.saturating_sub(games.forgotten)).filter_map(read).collect()
    }
}
