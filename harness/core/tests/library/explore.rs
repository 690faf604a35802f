//! Exhaustive search, on a game whose states can be counted by hand.

use misplay::{Explore, Kind};

use crate::climb::{Bug, Climb, case};

fn from_the_ground(game: Climb) -> Explore<Climb> {
    Explore::new(game, case(0, 20, &[]))
}

#[test]
fn each_rung_is_one_state_however_it_is_reached() {
    let explored = from_the_ground(Climb::default()).run().unwrap();
    assert!(explored.states == 21 && explored.complete && explored.finding.is_none());
}

#[test]
fn a_search_that_was_cut_says_by_what() {
    let shallow = from_the_ground(Climb::default()).depth(2).run().unwrap();
    assert!(shallow.states == 7 && shallow.met_depth && !shallow.met_cap && !shallow.complete);
    let capped = from_the_ground(Climb::default()).most_states(5).run().unwrap();
    assert!(capped.states < 10 && capped.met_cap && !capped.met_depth && !capped.complete);
}

#[test]
fn a_line_can_end_early() {
    let explored = from_the_ground(Climb::with(Bug::Slips)).until(|it| it.view().rung >= 5).run().unwrap();
    assert!(explored.states == 8 && explored.complete && explored.finding.is_none());
}

#[test]
fn the_failure_is_as_short_as_any() {
    for (bug, kind) in [(Bug::Slips, Kind::ViewsDiffer), (Bug::AcceptsFour, Kind::AcceptedIllegal)] {
        let finding = from_the_ground(Climb::with(bug)).run().unwrap().finding.unwrap();
        // Three plays to the seventh rung, and the one that fails.
        assert_eq!((finding.failure.kind, finding.case.steps.len()), (kind, 4));
    }
}
