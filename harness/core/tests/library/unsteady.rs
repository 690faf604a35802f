//! An engine that goes another way each time it gets the same setup.

use std::collections::HashMap;
use std::sync::Mutex;

use misplay::arbitrary::{self, Unstructured};
use misplay::{Check, Game, Kind, Listing, Refusal, Rules, Start};

/// A fork, at which only one way is open.
struct Fork {
    runs: Mutex<HashMap<u64, u32>>,
    /// What happens on the way, by the number of the run. From the third, the other way is open instead.
    on_the_way: fn(u32) -> u32,
}

struct Walker {
    run: u32,
    on_the_way: fn(u32) -> u32,
    has_met: Option<u32>,
}

impl Walker {
    fn open(&self) -> Option<String> {
        self.has_met.is_none().then(|| if self.run < 3 { "left" } else { "right" }.into())
    }
}

impl Rules<Fork> for Walker {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        plays.extend(self.open());
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        if self.open().as_ref() != Some(play) {
            return Err("that way is shut".into());
        }
        self.has_met = Some((self.on_the_way)(self.run));
        Ok(())
    }

    fn view(&self) -> Option<u32> {
        self.has_met
    }
}

impl Game for Fork {
    type Setup = u64;
    type Play = String;
    type View = Option<u32>;
    type Model = Walker;
    type Engine = Walker;

    fn name(&self) -> &str {
        "fork"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<u64> {
        Ok(u.arbitrary::<u32>()?.into())
    }

    fn model(&self, _: &u64) -> Option<Walker> {
        None
    }

    fn engine(&self, setup: &u64) -> Walker {
        let mut runs = self.runs.lock().unwrap();
        let run = *runs.entry(*setup).and_modify(|run| *run += 1).or_insert(1);
        Walker { run, on_the_way: self.on_the_way, has_met: None }
    }
}

#[test]
fn a_play_that_is_refused_only_in_later_runs_is_not_blamed_on_the_list_of_plays() {
    let crashes_in_the_second = |run| if run == 2 { panic!("a pit") } else { 0 };
    for on_the_way in [|run| run, crashes_in_the_second] {
        let report = Check::new(&Fork { runs: Mutex::default(), on_the_way }).cases(50).run().unwrap();
        assert_eq!(report.findings[0].failure.kind, Kind::Unrepeatable, "{:?}", report.findings);
    }
}
