//! The workflows for pull requests and for the night, and the action that installs for both.

use super::commit::Commit;
use super::installer::Installer;
use super::origin::Origin;

pub(super) const ACTION: &str = ".github/actions/misplay/action.yml";

/// What a language adds to the workflows, in YAML.
#[derive(Default)]
pub(super) struct Extras {
    pub(super) steps_of_a_pull_request: &'static str,
    pub(super) jobs_of_a_night: &'static str,
}

pub(super) fn files(origin: &Origin, installer: &Installer, extras: &Extras) -> [(&'static str, String); 3] {
    let inputs = match origin {
        Origin::Git(Commit { url, id }) => {
            include_str!("templates/jobs/inputs.yml").replace("{url}", url).replace("{commit}", id) + "\n"
        }
        _ => String::new(),
    };
    let steps: String = installer.steps.iter().map(|step| format!("- {step}\n")).collect();
    let action =
        include_str!("templates/jobs/action.yml").replace("{inputs}", &inputs) + &indented(&steps, 4);
    let workflow = |template: &str| template.replace("{command}", installer.command_in_a_job);
    let pull_request = workflow(include_str!("templates/jobs/pull-request.yml"))
        .replace("{steps}", &indented(extras.steps_of_a_pull_request, 6));
    let night = workflow(include_str!("templates/jobs/nightly.yml")) + &indented(extras.jobs_of_a_night, 2);
    [
        (ACTION, action),
        (".github/workflows/misplay.yml", pull_request),
        (".github/workflows/misplay-nightly.yml", night),
    ]
}

fn indented(text: &str, spaces: usize) -> String {
    text.lines().map(|line| format!("{:spaces$}{line}", "").trim_end().to_owned() + "\n").collect()
}
