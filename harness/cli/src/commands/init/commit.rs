//! The commit that misplay's source is at, and where it can be fetched. `build.rs` uses this too.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Commit {
    /// As [`fetchable`] gives it.
    pub(crate) url: String,
    pub(crate) id: String,
}

impl Commit {
    /// `folder` is that of this crate. `None` if it is in no clone of misplay, as when it came from a registry.
    pub(crate) fn of_the_source(folder: &Path) -> Option<Self> {
        git(folder, &["rev-parse", "--show-prefix"]).filter(|it| it == "harness/cli/")?;
        let top = PathBuf::from(git(folder, &["rev-parse", "--show-toplevel"])?);
        let origin = cached_from(&top).or_else(|| git(&top, &["config", "remote.origin.url"]));
        let url = origin.and_then(|it| fetchable(&it, &top)).or_else(|| fetchable(".", &top))?;
        Some(Self { url, id: git(&top, &["rev-parse", "HEAD"])? })
    }
}

/// Cargo and uv fetch into `db/NAME`, and build in a clone of that at `checkouts/NAME/COMMIT`.
fn cached_from(top: &Path) -> Option<String> {
    let checkouts = top.ancestors().nth(2).filter(|it| it.ends_with("checkouts"))?;
    let cache = checkouts.with_file_name("db").join(top.parent()?.file_name()?);
    let fetched =
        ["FETCH_HEAD", ".git/FETCH_HEAD"].iter().find_map(|it| fs::read_to_string(cache.join(it)).ok())?;
    let what = fetched.lines().next()?.rsplit('\t').next()?;
    Some(what.split_once("' of ").map_or(what, |(_, url)| url).into())
}

/// A repository's address as a job may hold it: with no user, password or query, with HTTPS in the place of SSH, for
/// which a job has no key, and with nothing that a shell, YAML or TOML would read. A path goes by `folder`.
pub(crate) fn fetchable(address: &str, folder: &Path) -> Option<String> {
    let (scheme, rest) = match address.split_once("://") {
        Some(parts) => parts,
        None if folder.join(address).exists() => {
            let path = folder.join(address).canonicalize().ok()?.to_str()?.replace('\\', "/");
            let path = path.trim_start_matches("//?/").trim_start_matches('/');
            return Some(format!("file:///{}", escaped(&path.replace('%', "%25"))));
        }
        None => {
            let (host, path) = address.split_once(':').filter(|(_, path)| !path.contains('@'))?;
            return fetchable(&format!("ssh://{host}/{}", path.trim_start_matches('/')), folder);
        }
    };
    let (authority, path) = rest.split_once('/')?;
    let (place, path) = (authority.rsplit('@').next()?, path.split(['?', '#']).next()?);
    let (host, port) = place.split_once(':').unwrap_or((place, ""));
    // A password with a slash in it ends up partly in each.
    let is_plain = escaped(host) == host && port.bytes().all(|it| it.is_ascii_digit());
    let is_plain =
        is_plain && (scheme == "file" || !host.is_empty() && !rest[authority.len()..].contains('@'));
    match scheme.trim_start_matches("git+") {
        _ if !is_plain || path.is_empty() => None,
        "ssh" => Some(format!("https://{host}/{}", escaped(path))),
        scheme @ ("https" | "http" | "git" | "file") => Some(format!("{scheme}://{place}/{}", escaped(path))),
        _ => None,
    }
}

fn escaped(text: &str) -> String {
    let escape = |byte: u8| match byte.is_ascii_alphanumeric() || b"-._~/:%".contains(&byte) {
        true => char::from(byte).to_string(),
        false => format!("%{byte:02X}"),
    };
    text.bytes().map(escape).collect()
}

pub(crate) fn git(folder: &Path, words: &[&str]) -> Option<String> {
    let mut command = Command::new("git");
    // In a hook, these name the user's repository.
    command.env_remove("GIT_DIR").env_remove("GIT_WORK_TREE");
    let output = command.current_dir(folder).args(words).output().ok().filter(|it| it.status.success())?;
    Some(String::from_utf8(output.stdout).ok()?.trim().into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_address_loses_its_credentials_and_all_that_a_shell_would_read() {
        for (address, expected) in [
            ("https://me:secret@forge.example/o/r.git", Some("https://forge.example/o/r.git")),
            ("git+https://se@cret@forge.example:8443/r?token=secret", Some("https://forge.example:8443/r")),
            ("git@forge.example:o/r.git", Some("https://forge.example/o/r.git")),
            ("ssh://me:secret@forge.example:2222/o/r", Some("https://forge.example/o/r")),
            ("file:///a b/$(c)\"", Some("file:///a%20b/%24%28c%29%22")),
            ("https://me:sec/ret@forge.example/r", None),
            ("https://me:12/34@forge.example/r", None),
            ("me:secret@forge.example:r", None),
            ("ftp://forge.example/r", None),
            ("no/such/folder", None),
        ] {
            assert_eq!(fetchable(address, Path::new(".")).as_deref(), expected, "{address}");
        }
    }

    fn clone_at(top: &Path) -> PathBuf {
        let folder = top.join("harness/cli");
        fs::create_dir_all(&folder).unwrap();
        git(top, &["init"]).unwrap();
        git(top, &["-c", "user.name=A", "-c", "user.email=a@example.org", "commit", "--allow-empty", "-m."])
            .unwrap();
        folder
    }

    #[test]
    fn the_source_is_from_its_origin_or_else_from_its_own_clone() {
        let top = tempfile::tempdir().unwrap();
        let folder = clone_at(top.path());
        assert_eq!(Commit::of_the_source(&folder).map(|it| it.url), fetchable(".", top.path()));
        git(&folder, &["remote", "add", "origin", "https://secret@forge.example/r"]).unwrap();
        let Commit { url, id } = Commit::of_the_source(&folder).unwrap();
        assert_eq!((&*url, Some(id)), ("https://forge.example/r", git(&folder, &["rev-parse", "HEAD"])));
        assert!(Commit::of_the_source(&top.path().join("harness")).is_none());
    }

    #[test]
    fn a_checkout_of_cargo_is_from_where_cargo_fetched() {
        let home = tempfile::tempdir().unwrap();
        let (folder, cache) = (clone_at(&home.path().join("checkouts/r-1/abc")), home.path().join("db/r-1"));
        fs::create_dir_all(&cache).unwrap();
        for line in ["abc\t\thttps://forge.example/r\n", "abc\t\tbranch 'main' of https://forge.example/r\n"]
        {
            fs::write(cache.join("FETCH_HEAD"), line).unwrap();
            assert_eq!(Commit::of_the_source(&folder).unwrap().url, "https://forge.example/r");
        }
    }
}
