//! Finds the old revision.

use std::path::Path;

use anyhow::{Context, anyhow};

use super::git::{Repository, output};
use crate::progress;

/// GitHub and GitLab name the branch that a pull request is for.
const TARGET_VARIABLES: [&str; 2] = ["GITHUB_BASE_REF", "CI_MERGE_REQUEST_TARGET_BRANCH_NAME"];
const USUAL_NAMES: [&str; 4] = ["main", "master", "trunk", "develop"];

pub(super) struct Base {
    /// As the review calls it.
    pub(super) name: String,
    pub(super) commit: String,
    /// The one that has that commit.
    pub(super) repository: Repository,
}

impl Base {
    /// What a shallow clone lacks is fetched into a repository in `scratch`.
    pub(super) fn find(own: &Repository, revision: Option<&str>, scratch: &Path) -> anyhow::Result<Self> {
        let branch = own.ask(&["symbolic-ref", "--quiet", "--short", "HEAD"]).ok();
        let find = |repository: &Repository| {
            let (name, commit) = match revision {
                Some(name) => (name.into(), commits(repository, name).into_iter().next()?),
                None => fork(repository, branch.as_deref())?,
            };
            Some(Self { name, commit, repository: repository.clone() })
        };
        let missing = || match revision {
            Some(name) if name.contains("..") => anyhow!(
                "`{name}` is a range; give only the old revision, since the new side is always the working tree"
            ),
            Some(name) => anyhow!("there is no revision `{name}` in {}", own.0.display()),
            None => anyhow!(
                "no default branch was found that this one has left; name the old revision, as in `misplay diff HEAD~1`"
            ),
        };
        if let Some(base) = find(own) {
            return Ok(base);
        } else if own.ask(&["config", "remote.origin.url"]).is_err() || !is_partial(own)? {
            return Err(missing());
        }
        progress::news("this clone lacks the old revision; fetching it into a temporary folder");
        let advice = "this clone lacks the old revision, and it cannot be fetched; fetch more history, as with `fetch-depth: 0`";
        find(&fetched(own, scratch).context(advice)?).ok_or_else(missing)
    }
}

/// Whether it is shallow, or follows only some branches.
fn is_partial(repository: &Repository) -> anyhow::Result<bool> {
    let follows_all =
        repository.ask(&["config", "--get-all", "remote.origin.fetch"]).is_ok_and(|it| it.contains('*'));
    Ok(!follows_all || repository.ask(&["rev-parse", "--is-shallow-repository"])? == "true")
}

/// Of this name here, and at the origin.
fn commits(repository: &Repository, name: &str) -> Vec<String> {
    let commit = |name: String| {
        repository
            .ask(&["rev-parse", "--verify", "--quiet", "--end-of-options", &format!("{name}^{{commit}}")])
            .ok()
    };
    [name.into(), format!("origin/{name}")].into_iter().filter_map(commit).collect()
}

/// The default branch, and the commit at which `HEAD` left it.
fn fork(repository: &Repository, branch: Option<&str>) -> Option<(String, String)> {
    let target =
        TARGET_VARIABLES.iter().find_map(|name| std::env::var(name).ok().filter(|it| !it.is_empty()));
    let of_the_origin = repository.ask(&["symbolic-ref", "--quiet", "refs/remotes/origin/HEAD"]).ok();
    // A clone of someone's working copy takes whatever branch they were on for the default.
    let of_the_origin = of_the_origin
        .and_then(|it| Some(it.strip_prefix("refs/remotes/origin/")?.to_owned()))
        .filter(|it| Some(it.as_str()) != branch);
    let names = match target
        .filter(|it| !commits(repository, it).is_empty() || is_partial(repository).unwrap_or(false))
    {
        Some(target) => vec![target],
        None => of_the_origin.into_iter().chain(USUAL_NAMES.map(String::from)).collect(),
    };
    let (name, tips) = names
        .into_iter()
        .map(|name| {
            let tips = commits(repository, &name);
            (name, tips)
        })
        .find(|(_, tips)| !tips.is_empty())?;
    // Of two tips, the later fork counts, since either may be out of date.
    Some((name, repository.ask(&[&["merge-base".into(), "HEAD".into()], &tips[..]].concat()).ok()?))
}

/// A repository with the same `HEAD`, and all the history of the origin.
fn fetched(own: &Repository, scratch: &Path) -> anyhow::Result<Repository> {
    let whole = Repository(scratch.join("history"));
    std::fs::create_dir(&whole.0)?;
    whole.ask(&["init", "--quiet"])?;
    output(whole.command().args(["fetch", "--quiet", "--update-shallow"]).arg(&own.0).arg("HEAD"))?;
    whole.ask(&["update-ref", "--no-deref", "HEAD", "FETCH_HEAD"])?;

    let url = own.ask(&["remote", "get-url", "origin"])?;
    let mut fetch = whole.command();
    fetch
        .args(["fetch", "--quiet", "--tags"])
        .args(whole.0.join(".git/shallow").exists().then_some("--unshallow"));
    fetch
        .arg("--")
        .arg(Some(own.0.join(&url)).filter(|it| it.exists()).unwrap_or(url.into()))
        .arg("+refs/heads/*:refs/remotes/origin/*");
    // A CI job keeps its token in the clone's own settings. In the environment, no other user can read it.
    let settings = own
        .ask(&[
            "config",
            "--null",
            "--local",
            "--includes",
            "--get-regexp",
            r"^(http\.|credential\.|core\.sshcommand)",
        ])
        .unwrap_or_default();
    let settings: Vec<_> = settings.split('\0').filter_map(|it| it.split_once('\n')).collect();
    let first: usize = std::env::var("GIT_CONFIG_COUNT").ok().and_then(|it| it.parse().ok()).unwrap_or(0);
    for (at, (key, value)) in (first..).zip(&settings) {
        fetch.env(format!("GIT_CONFIG_KEY_{at}"), key).env(format!("GIT_CONFIG_VALUE_{at}"), value);
    }
    output(fetch.env("GIT_CONFIG_COUNT", (first + settings.len()).to_string()))?;
    Ok(whole)
}
