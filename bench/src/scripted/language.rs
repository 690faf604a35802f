//! What differs between Python and Node: the programs to run, and the peer's set-ups.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};

use crate::tools;

pub(super) struct Language {
    pub(super) name: &'static str,
    pub(super) interpreter: PathBuf,
    games: &'static str,
    adapter: &'static str,
    /// It takes a game, a fault, a seed, the seconds, and a [`Peer`]'s `sizes`.
    pub(super) peer_script: &'static str,
    pub(super) peers: &'static [Peer],
}

pub(super) struct Peer {
    pub(super) name: &'static str,
    pub(super) sizes: &'static str,
}

impl Language {
    pub(super) fn python() -> Result<Self> {
        Ok(Self {
            name: "Python",
            interpreter: tools::python()?,
            games: "bench/python/games.py",
            adapter: "bench/python/adapter.py",
            peer_script: "bench/python/stateful.py",
            peers: &[
                Peer { name: "Hypothesis, one choice a step", sizes: "2000 1" },
                Peer { name: "Hypothesis, 256 choices a step", sizes: "24 256" },
            ],
        })
    }

    pub(super) fn node() -> Result<Self> {
        Ok(Self {
            name: "Node",
            interpreter: tools::node()?,
            games: "bench/node/games.js",
            adapter: "bench/node/adapter.js",
            peer_script: "bench/node/commands.js",
            peers: &[
                Peer { name: "fast-check, up to 1,000 commands", sizes: "1000" },
                Peer { name: "fast-check, up to 10,000 commands", sizes: "10000" },
            ],
        })
    }

    /// Each game's faults.
    pub(super) fn games(&self) -> Result<BTreeMap<String, Vec<String>>> {
        Ok(serde_json::from_value(tools::json(&mut tools::command(&self.interpreter, self.games))?)?)
    }

    /// The options that give misplay a model and an engine, from the arguments of each one's adapter.
    pub(super) fn sides(&self, model: &str, engine: &str) -> Result<[String; 2]> {
        let interpreter = self.interpreter.to_str().context("the interpreter's path is not Unicode")?;
        let adapter = shlex::try_join([interpreter, self.adapter])?;
        Ok([format!("--model={adapter} {model}"), format!("--engine={adapter} {engine}")])
    }
}
