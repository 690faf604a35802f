//! Writes into a release build which commit it is of, since its clone may be gone when `misplay init` runs.

#[path = "src/commands/init/commit.rs"]
mod commit;

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=MISPLAY_FOR_REGISTRY");
    // Any other build looks at its clone as it runs, so that it need not be built again after each commit.
    if env::var("PROFILE").as_deref() != Ok("release") {
        return;
    }
    let folder = &env::current_dir().expect("Cargo runs this in the folder of the crate");
    let commit =
        commit::Commit::of_the_source(folder).filter(|_| env::var_os("MISPLAY_FOR_REGISTRY").is_none());
    if commit.is_some() {
        let files =
            ["HEAD", "logs/HEAD", "config"].map(|it| commit::git(folder, &["rev-parse", "--git-path", it]));
        for file in files.iter().flatten().map(|it| folder.join(it)).filter(|it| it.exists()) {
            println!("cargo::rerun-if-changed={}", file.display());
        }
    }
    let stamp = commit.map(|it| format!("{} {}", it.url, it.id)).unwrap_or_default();
    println!("cargo::rustc-env=MISPLAY_COMMIT={stamp}");
}
