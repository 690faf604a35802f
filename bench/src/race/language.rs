//! The testers of engines in Python and Node. The games are in bench/python and bench/node.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Context, Result};

use super::{Fault, Field, Heat, Tester};
use crate::tools;

/// How misplay may be given a model and an engine, and whether that is in one process.
pub(crate) const PROCESSES: [(&str, bool); 2] = [("one process", true), ("two processes", false)];
/// The numbers of the deep faults that the search was tuned on.
const TUNED_ON: [u32; 4] = [1, 3, 5, 7];

#[derive(Clone)]
pub(crate) struct Language {
    pub(crate) name: &'static str,
    interpreter: PathBuf,
    games: &'static str,
    adapter: &'static str,
    /// These take a game, a fault, a seed and the seconds.
    pub(crate) random_loop: &'static str,
    property_tester: (&'static str, &'static str),
}

impl Language {
    pub(crate) fn python() -> Result<Self> {
        Ok(Self {
            name: "Python",
            interpreter: tools::python()?,
            games: "bench/python/games.py",
            adapter: "bench/python/adapter.py",
            random_loop: "bench/python/pair.py",
            property_tester: ("Hypothesis", "bench/python/stateful.py"),
        })
    }

    pub(crate) fn node() -> Result<Self> {
        Ok(Self {
            name: "Node",
            interpreter: tools::node()?,
            games: "bench/node/games.js",
            adapter: "bench/node/adapter.js",
            random_loop: "bench/node/loop.js",
            property_tester: ("fast-check", "bench/node/commands.js"),
        })
    }

    /// Each game's faults.
    pub(crate) fn games(&self) -> Result<BTreeMap<String, Vec<String>>> {
        Ok(serde_json::from_value(tools::json(&mut tools::command(&self.interpreter, self.games))?)?)
    }

    pub(crate) fn script(&self, script: &str, game: &str, fault: &str, seed: u64, seconds: f64) -> Command {
        let mut command = Command::new(&self.interpreter);
        command.args([script, game, fault, &seed.to_string(), &seconds.to_string()]);
        command
    }

    /// The options that give misplay the game as a model, and with this fault as an engine.
    pub(crate) fn sides(&self, game: &str, fault: &str, is_one_process: bool) -> Result<Vec<String>> {
        let interpreter = self.interpreter.to_str().context("the interpreter's path is not Unicode")?;
        let model = shlex::try_join([interpreter, self.adapter, game])?;
        let engine = if fault.is_empty() {
            format!("--engine={model}")
        } else {
            format!("--engine={model} --fault {fault}")
        };
        Ok(if is_one_process { vec![engine + " --both"] } else { vec![engine, format!("--model={model}")] })
    }

    pub(crate) fn field(self) -> Result<Field> {
        let (misplay, mut faults, mut testers) = (tools::misplay()?, Vec::new(), Vec::new());
        for (game, names) in self.games()? {
            for name in names {
                let number = name.strip_prefix(&format!("{game}-")).and_then(|it| it.parse().ok());
                if number.is_none_or(|number| !TUNED_ON.contains(&number)) {
                    faults.push(Fault { game: game.clone(), is_deep: number.is_some(), name });
                }
            }
        }
        for (name, is_one_process) in [("misplay", true), ("misplay, two processes", false)] {
            let (language, misplay) = (self.clone(), misplay.clone());
            let command = move |Heat { fault, seed, seconds, folder }: &Heat<'_>| {
                let mut check = tools::command(
                    &misplay,
                    &format!("check --json --jobs 1 --seed {seed} --time {seconds}"),
                );
                check
                    .args(language.sides(&fault.game, &fault.name, is_one_process)?)
                    .arg("--save")
                    .arg(folder);
                Ok(check)
            };
            testers.push(Tester { name, is_a_peer: false, command: Box::new(command) });
        }
        for (name, script) in [("random loop", self.random_loop), self.property_tester] {
            let language = self.clone();
            let command = move |Heat { fault, seed, seconds, .. }: &Heat<'_>| {
                Ok(language.script(script, &fault.game, &fault.name, *seed, *seconds))
            };
            testers.push(Tester { name, is_a_peer: true, command: Box::new(command) });
        }
        Ok(Field { language: self.name, faults, testers })
    }
}
