//! A short search. It saves a failure beside misplay.toml, where `misplay serve` shows it.

use std::path::Path;

use misplay::{Case, Check};
use misplay_adapter::MyGame;

#[test]
fn no_new_fault_is_found() -> Result<(), misplay::Error> {
    let corpus = Path::new("../corpus");
    let known = if corpus.exists() { Case::load_known(&MyGame, corpus)? } else { Vec::new() };
    Check::new(&MyGame).known(known).save("../misplay-failures").assert();
    Ok(())
}
