//! Plays a second through the protocol, against the same adapter reading the same requests from a file.

use std::fs::{self, File};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::markdown::{figure, table};
use crate::report::{Ratio, Section};
use crate::stats::best_rates;
use crate::{Options, tools};

/// With two players, these meet none of pyminion's faults, so no time goes to shrinking.
const CARDS: &str = "Bureaucrat,Cellar,Chapel,Festival,Harbinger,Laboratory,Market,Militia,Moat,Moneylender,\
                     Poacher,Sentry,Smithy,Vassal,Village,Witch";

struct Adapter {
    name: &'static str,
    words: Vec<String>,
    /// For `misplay check`.
    arguments: String,
}

pub(crate) fn measure(options: &Options) -> Result<Section> {
    let (misplay, python) = (tools::misplay()?, tools::python()?);
    let words = |program: &Path, argument: &str| vec![program.display().to_string(), argument.to_owned()];
    let adapters = [
        Adapter {
            name: "pyminion's adapter, in Python",
            words: words(&python, "examples/pyminion/adapter.py"),
            arguments: format!("--players 2 --cards {CARDS} --cases {}", options.size(1000, 50)),
        },
        Adapter {
            name: "`misplay engine`, in Rust",
            words: words(&misplay, "engine"),
            arguments: format!("--cases {}", options.size(3000, 200)),
        },
    ];
    let (mut rows, mut ratios) = (Vec::new(), Vec::new());
    for adapter in adapters {
        let [live, from_a_file] = rates(&misplay, &adapter, options.size(7, 1))?;
        rows.push(vec![adapter.name.to_owned(), figure(live), figure(from_a_file)]);
        let against = format!("{}, fed from a file", adapter.name);
        let measure = "plays a second through the protocol";
        ratios.push(Ratio::new(measure, against, live / from_a_file));
    }
    Ok(Section { text: table(&["plays a second", "under `misplay check`", "from a file"], rows), ratios })
}

/// Both count the plays that the adapter was sent, and leave out its start-up.
fn rates(misplay: &Path, adapter: &Adapter, rounds: usize) -> Result<[f64; 2]> {
    let folder = tempfile::tempdir()?;
    let (requests, hello) = (folder.path().join("requests"), folder.path().join("hello"));
    let direct = shlex::try_join(adapter.words.iter().map(String::as_str))?;
    let file = requests.to_str().context("the temporary folder's name is not Unicode")?;
    // On its socket, a library would take its requests past `tee`.
    let recording =
        shlex::try_join(["sh", "-c", &format!("unset MISPLAY_SOCKET; tee -a \"$0\" | {direct}"), file])?;
    check(misplay, adapter, &recording)?;

    let text = fs::read_to_string(&requests)?;
    let plays = text.matches(r#""op":"play""#).count() as f64;
    ensure!(plays > 0.0, "no play was recorded");
    fs::write(&hello, text.split_inclusive('\n').next().unwrap_or_default())?;
    let feed = |file: &Path| {
        let mut program = tools::command(&adapter.words[0], "");
        tools::timed(program.args(&adapter.words[1..]).stdin(File::open(file)?).stdout(Stdio::null()))
    };
    best_rates(
        rounds,
        [&mut || Ok(plays / check(misplay, adapter, &direct)?), &mut || {
            Ok(plays / (feed(&requests)? - feed(&hello)?))
        }],
    )
}

/// The seconds that the search took. The same seed sends the same requests.
fn check(misplay: &Path, adapter: &Adapter, engine: &str) -> Result<f64> {
    let saved = tempfile::tempdir()?;
    let mut check = tools::command(misplay, &format!("check --json --seed 1 --jobs 1 {}", adapter.arguments));
    tools::number(&tools::json(check.args(["--engine", engine, "--save"]).arg(saved.path()))?, "seconds")
}
