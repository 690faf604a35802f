//! `misplay.toml`: a project's own options. They are added to the command line, where that does not give them.

pub(crate) mod home;
mod settings;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Command};

use self::settings::Setting;
pub(crate) use self::settings::command_in;

pub(crate) const FILE: &str = "misplay.toml";
/// How long a search runs is one choice, so one of these on the command line replaces them all.
const BUDGET: [&str; 3] = ["cases", "plays", "time"];
/// Beside what to test, the only options that mean the same in other commands as in `check`.
const SHARED: [&str; 3] = ["save", "shrink-time", "cover"];

static APPLIED: OnceLock<Applied> = OnceLock::new();

struct Applied {
    file: PathBuf,
    /// The options that came from the file.
    keys: Vec<String>,
    /// The same with their values, as they would be typed.
    words: Vec<String>,
}

#[derive(Clone, clap::Args)]
pub(crate) struct Choice {
    /// Take options from this file [default: misplay.toml, in this folder or the nearest above]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    /// Take no options from a file
    #[arg(long, conflicts_with = "config")]
    no_config: bool,
}

impl Choice {
    pub(crate) fn words(&self) -> Vec<String> {
        let file = self.config.iter().flat_map(|file| ["--config".into(), file.display().to_string()]);
        file.chain(self.no_config.then(|| "--no-config".into())).collect()
    }
}

/// Whether the file gave this option, such as `--engine`.
pub(crate) fn gave(option: &str) -> bool {
    APPLIED.get().is_some_and(|it| it.keys.iter().any(|key| option.strip_prefix("--") == Some(key)))
}

/// The file that gave options, if one was read.
pub(crate) fn file() -> Option<&'static Path> {
    APPLIED.get().map(|it| it.file.as_path())
}

/// The options that the file gave, as they would be typed.
pub(crate) fn options() -> String {
    misplay::shell::join(APPLIED.get().into_iter().flat_map(|it| &it.words).map(String::as_str))
}

/// Where the program of this option is to run, if that is not here.
pub(crate) fn folder_of(option: &str) -> Option<PathBuf> {
    APPLIED
        .get()
        .map(|it| settings::folder(&it.file))
        .filter(|folder| gave(option) && *folder != Path::new(""))
}

/// The command line with the file's options. One that does not parse is left for the caller to report.
pub(crate) fn apply(cli: Command, mut words: Vec<OsString>) -> anyhow::Result<Vec<OsString>> {
    let cli = cli.mut_subcommand("replay", |replay| replay.mut_arg("paths", |paths| paths.required(false)));
    let Ok(matches) = cli.clone().try_get_matches_from(&words) else { return Ok(words) };
    let (mut command, mut given) = (&cli, &matches);
    while let Some((name, inner)) = given.subcommand() {
        (command, given) = (command.find_subcommand(name).expect("it was just matched"), inner);
    }
    let Some(file) = file_for(command, given) else { return Ok(words) };
    let check = cli.find_subcommand("check").expect("there is such a command");
    let settings = settings::read(&file, check)?;
    // Otherwise the built-in game would pass in the place of the user's.
    let names = |key: &&str| is_given(command, given, key) || settings.iter().any(|it| it.key == *key);
    anyhow::ensure!(
        ["engine", "model"].iter().any(names),
        "{} names no `engine`; add one, or give --no-config to test the built-in game",
        file.display()
    );
    let taken: Vec<_> = settings.iter().filter(|setting| takes(command, given, setting)).collect();
    let end_of_options = words.iter().position(|word| word == "--").unwrap_or(words.len());
    words.splice(end_of_options..end_of_options, taken.iter().flat_map(|setting| setting.words()));
    words.extend(usual_cases(command, given, &settings));
    let keys = taken.iter().map(|it| it.key.clone()).collect();
    let given = taken.iter().flat_map(|it| it.words()).map(|it| it.to_string_lossy().into_owned()).collect();
    APPLIED.get_or_init(|| Applied { file, keys, words: given });
    Ok(words)
}

fn file_for(command: &Command, given: &ArgMatches) -> Option<PathBuf> {
    option(command, "config")?;
    // A planted fault is one of the built-in engine's.
    if is_given(command, given, "no-config") || is_given(command, given, "fault") {
        return None;
    }
    let above = std::env::current_dir().map_or(0, |here| here.ancestors().count());
    let nearest =
        || (0..above).map(|up| PathBuf::from_iter(vec![".."; up]).join(FILE)).find(|it| it.is_file());
    given.get_one::<PathBuf>("config").cloned().or_else(nearest)
}

fn takes(command: &Command, given: &ArgMatches, Setting { key, .. }: &Setting) -> bool {
    let Some(own) = option(command, key) else { return false };
    let means_the_same = command.get_name() == "check"
        || command.get_name() == "diff" && key != "report"
        || own.get_help_heading() == Some(crate::subject::HEADING)
        || SHARED.contains(&key.as_str());
    let conflicts = |a: &Arg, b: &Arg| command.get_arg_conflicts_with(a).contains(&b);
    let overrules = |other: &Arg| {
        let are_budgets = [own, other].iter().all(|it| BUDGET.contains(&it.get_id().as_str()));
        other == own || are_budgets || conflicts(own, other) || conflicts(other, own)
    };
    means_the_same && !command.get_arguments().any(|other| was_typed(given, other) && overrules(other))
}

/// What a bare `replay` or `serve` works on: the saved cases, and for `replay` the known ones too.
fn usual_cases(command: &Command, given: &ArgMatches, settings: &[Setting]) -> Vec<OsString> {
    let values = |key| settings.iter().filter(move |it| it.key == key).flat_map(|it| it.values.clone());
    match command.get_name() {
        _ if command.get_positionals().any(|it| was_typed(given, it)) => Vec::new(),
        "replay" => {
            // With nothing else to replay, `replay` names the folder that has no case.
            let is_alone = values("known").next().is_none();
            let saved = values("save").filter(|folder| is_alone || may_hold_cases(Path::new(folder)));
            saved.chain(values("known")).collect()
        }
        "serve" => values("save").filter(|folder| Path::new(folder).exists()).collect(),
        _ => Vec::new(),
    }
}

/// A run that found nothing leaves no folder, or one with only its reports. What cannot be read may be a case.
pub(crate) fn may_hold_cases(folder: &Path) -> bool {
    let is_toml = |path: &Path| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("toml"));
    let mut entries = walkdir::WalkDir::new(folder)
        .follow_links(true)
        .into_iter()
        .filter_entry(|it| it.depth() == 0 || !it.file_name().as_encoded_bytes().starts_with(b"."));
    folder.exists() && entries.any(|entry| entry.ok().is_none_or(|it| is_toml(it.path())))
}

fn option<'c>(command: &'c Command, long: &str) -> Option<&'c Arg> {
    command.get_arguments().find(|it| it.get_long() == Some(long))
}

fn is_given(command: &Command, given: &ArgMatches, long: &str) -> bool {
    option(command, long).is_some_and(|it| was_typed(given, it))
}

fn was_typed(given: &ArgMatches, argument: &Arg) -> bool {
    given.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
}
