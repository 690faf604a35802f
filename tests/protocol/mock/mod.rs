//! Outside programs, written against the protocol's text and not with misplay's own server.
//!
//! A mock is correct and says as little as it may, until quirks such as `crlf` or `exit=buy` change that.

mod domination;
mod mischief;
mod nim;
mod strict;

use std::io::{self, BufRead, Write};

use serde_json::{Value, json};

use crate::support::quoted;

pub(crate) const FLAG: &str = "--mock";

/// The value of `--engine` or `--model` that starts a mock with these quirks.
pub(crate) fn mock(quirks: &str) -> String {
    quoted(format!("{} {FLAG} {quirks}", quoted(std::env::current_exe().unwrap())))
}

#[derive(Clone, Copy)]
struct Quirks<'q>(&'q [String]);

impl<'q> Quirks<'q> {
    fn has(self, name: &str) -> bool {
        self.0.iter().any(|quirk| quirk == name)
    }

    /// What follows `name=`.
    fn value(self, name: &str) -> Option<&'q str> {
        self.0.iter().find_map(|quirk| quirk.strip_prefix(name)?.strip_prefix('='))
    }
}

trait Table {
    fn hello(&self) -> Value;
    fn start(&mut self, setup: &Value) -> Value;
    fn play(&mut self, play: &str) -> Value;

    fn generate(&self, _seed: u64) -> Value {
        panic!("`generate` was not declared")
    }

    fn describe_play(&self) -> Value {
        panic!("`describe` was not declared")
    }
}

pub(crate) fn run(quirks: &[String]) {
    let quirks = Quirks(quirks);
    eprintln!("the mock is up");
    mischief::on_start(quirks);
    let mut table: Box<dyn Table> =
        if quirks.has("nim") { Box::new(nim::Nim::new(quirks)) } else { Box::new(domination::new(quirks)) };
    for line in io::stdin().lock().lines() {
        let line = line.unwrap();
        let mut reply = mischief::on_request(quirks, &line).unwrap_or_else(|| answer(&mut *table, &line));
        if quirks.has("extra-keys") {
            reply["weather"] = json!({"wind": null});
        }
        let end = if quirks.has("crlf") { "\r\n" } else { "\n" };
        if io::stdout().write_all(format!("{reply}{end}").as_bytes()).is_err() {
            return;
        }
    }
    mischief::on_end(quirks);
}

fn answer(table: &mut dyn Table, line: &str) -> Value {
    let request: Value = serde_json::from_str(line).unwrap();
    strict::request(&request);
    match request["op"].as_str().unwrap() {
        "hello" => table.hello(),
        "start" => table.start(&request["setup"]),
        "play" => table.play(request["play"].as_str().unwrap()),
        "describe" => table.describe_play(),
        _ => table.generate(request["seed"].as_u64().unwrap()),
    }
}
