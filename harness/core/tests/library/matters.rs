//! What a finding says matters in its case. Each fault here is a plain condition, to hold the words against.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use misplay::arbitrary::{self, Unstructured};
use misplay::generate::below;
use misplay::{Case, Check, Game, Invalid, Listing, Refusal, Rules, Start, Step};
use serde::{Deserialize, Serialize};

const CARDS: [&str; 8] = ["Ant", "Bee", "Queen Bee", "Wasp", "Cat", "Dog", "Eel", "Fox"];
const INSECTS: &[&str] = CARDS.split_at(4).0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Table {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    hand: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pile: Vec<String>,
    coins: Option<u32>,
    seed: Option<u32>,
}

/// A card of the hand is shown, an insect may sting, and any amount up to 60 may be bid.
struct Zoo {
    fault: fn(&Table, &str) -> bool,
    has_groups: bool,
    /// Hand and pile together must hold each card once.
    has_one_pack: bool,
    games: AtomicUsize,
}

struct Side {
    table: Table,
    fault: fn(&Table, &str) -> bool,
    slips: u32,
}

impl Rules<Zoo> for Side {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        for card in CARDS.iter().filter(|card| self.table.hand.iter().any(|it| it == *card)) {
            plays.push(format!("show {card}"));
            plays.extend(INSECTS.contains(card).then(|| format!("sting {card}")));
        }
        plays.extend((1..=60).filter(|_| self.table.hand.is_empty()).map(|amount| format!("bid {amount}")));
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let mut plays = Vec::new();
        self.plays(&mut plays);
        if !plays.contains(play) {
            return Err("there is no such play".into());
        }
        self.slips += u32::from((self.fault)(&self.table, play));
        Ok(())
    }

    fn view(&self) -> u32 {
        self.slips
    }
}

impl Game for Zoo {
    type Setup = Table;
    type Play = String;
    type View = u32;
    type Model = Side;
    type Engine = Side;

    fn name(&self) -> &str {
        "zoo"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Table> {
        let (mut pack, size) = (CARDS.map(String::from).to_vec(), below(u, 4));
        let mut draw = |_| match self.has_one_pack {
            true => pack.remove(below(u, pack.len())),
            false => pack[below(u, pack.len())].clone(),
        };
        let hand = (0..size).map(&mut draw).collect();
        let pile = (size..if self.has_one_pack { CARDS.len() } else { 2 }).map(draw).collect();
        Ok(Table { hand, pile, coins: Some(below(u, 1_000) as u32), seed: Some(u.arbitrary()?) })
    }

    fn model(&self, table: &Table) -> Option<Side> {
        Some(Side { table: table.clone(), fault: |_, _| false, slips: 0 })
    }

    fn engine(&self, table: &Table) -> Side {
        self.games.fetch_add(1, Relaxed);
        Side { table: table.clone(), fault: self.fault, slips: 0 }
    }

    fn check_setup(&self, table: &Table) -> Result<(), Invalid> {
        let has = |card: &&str| table.hand.iter().chain(&table.pile).filter(|it| it == card).count() == 1;
        if !self.has_one_pack || CARDS.iter().all(has) {
            Ok(())
        } else {
            Err(Invalid::new("pile", "no pack"))
        }
    }

    fn groups(&self) -> Vec<(String, Vec<String>)> {
        let groups = [("card", &CARDS[..]), ("insect", INSECTS)].into_iter().filter(|_| self.has_groups);
        groups.map(|(name, cards)| (name.into(), names(cards))).collect()
    }

    /// None, so that a case stays as its test wrote it.
    fn simpler(&self, _: &Case<Self>) -> Vec<Case<Self>> {
        Vec::new()
    }
}

fn names(cards: &[&str]) -> Vec<String> {
    cards.iter().map(|card| (*card).into()).collect()
}

fn zoo(fault: fn(&Table, &str) -> bool) -> Zoo {
    Zoo { fault, has_groups: false, has_one_pack: false, games: AtomicUsize::new(0) }
}

fn holding(hand: &[&str], pile: &[&str]) -> Table {
    Table { hand: names(hand), pile: names(pile), ..Table::default() }
}

fn case(table: Table, play: &str) -> Case<Zoo> {
    Case::new(table, vec![Step::legal(play.into())])
}

fn matters(zoo: &Zoo, table: Table, play: &str) -> Vec<String> {
    let finding = Check::new(zoo).shrink(&case(table.clone(), play)).unwrap().expect("it fails");
    assert_eq!((&finding.case.setup, finding.case.plays()), (&table, vec![play.into()]));
    finding.matters
}

#[test]
fn a_name_changes_in_the_setup_and_the_plays_together_and_what_must_be_so_comes_first() {
    let zoo = zoo(|table, play| {
        ["show Cat", "show Dog", "show Queen Bee"].contains(&play) && table.pile.contains(&"Bee".into())
    });
    assert_eq!(
        matters(&zoo, holding(&["Queen Bee"], &["Bee"]), "show Queen Bee"),
        ["only with Bee (none of 7 others tried)", "Queen Bee may be Cat or Dog (2 of 7 tried)"]
    );
}

#[test]
fn a_play_that_is_not_legal_is_not_counted_as_a_need() {
    let stings = |_: &Table, play: &str| play.starts_with("sting");
    let table = || holding(&["Wasp"], &["Cat"]);
    assert_eq!(
        matters(&zoo(stings), table(), "sting Wasp"),
        ["Wasp may be Ant, Bee or Queen Bee", "Cat may be any of the 7 others tried"]
    );
    assert_eq!(
        matters(&Zoo { has_groups: true, ..zoo(stings) }, table(), "sting Wasp"),
        ["Wasp may be any insect", "Cat may be any card"]
    );
}

#[test]
fn a_group_is_named_with_its_exceptions() {
    let zoo = Zoo { has_groups: true, ..zoo(|_, play| play.starts_with("show") && play != "show Eel") };
    assert_eq!(matters(&zoo, holding(&["Cat"], &[]), "show Cat"), ["Cat may be any card but Eel"]);
}

#[test]
fn cards_of_one_pack_trade_places() {
    let zoo = Zoo { has_one_pack: true, ..zoo(|_, play| ["show Cat", "show Fox"].contains(&play)) };
    let pile: Vec<_> = CARDS.into_iter().filter(|card| *card != "Cat").collect();
    assert_eq!(matters(&zoo, holding(&["Cat"], &pile), "show Cat")[0], "Cat may be Fox (1 of 7 tried)");
}

#[test]
fn two_findings_are_one_fault_if_each_fails_with_the_others_card_though_one_name_holds_the_other() {
    let reports = |fault| Check::new(&zoo(fault)).cases(300).keep_going(true).run().unwrap().findings.len();
    fn shows(table: &Table, play: &str, card: &str, coins: std::ops::Range<u32>) -> bool {
        play == format!("show {card}") && table.coins.is_some_and(|it| coins.contains(&it))
    }
    assert_eq!(reports(|it, play| shows(it, play, "Bee", 0..500) || shows(it, play, "Queen Bee", 0..500)), 1);
    assert_eq!(
        reports(|it, play| shows(it, play, "Bee", 0..500) || shows(it, play, "Queen Bee", 500..999)),
        2
    );
}

#[test]
fn a_list_needs_its_items() {
    let zoo = zoo(|table, _| table.pile.len() > 1);
    let lines = matters(&zoo, holding(&[], &["Cat", "Cat"]), "bid 1");
    assert_eq!(lines[0], "pile needs both items");
}

#[test]
fn the_bounds_of_a_number_are_exact_and_an_open_end_is_told() {
    let with_coins =
        |fault, coins| matters(&zoo(fault), Table { coins: Some(coins), ..Table::default() }, "bid 1");
    assert_eq!(with_coins(|it, _| it.coins == Some(250), 250)[0], "coins must be 250, not 249 or 251");
    assert_eq!(
        with_coins(|it, _| matches!(it.coins, Some(3..=7)), 3)[0],
        "coins may be from 3 to 7, but not 2 or 8"
    );
    let wide = with_coins(|it, _| matches!(it.coins, Some(100..=333)), 100).remove(0);
    assert!(
        wide.starts_with("coins may be from 100 to 333 (tried ") && wide.ends_with("but not 99 or 334"),
        "{wide}"
    );
    let open = with_coins(|it, _| it.coins > Some(99), 100).remove(0);
    assert!(open.ends_with("none higher), but not 99"), "{open}");
    let odd = with_coins(|it, _| it.coins.is_some_and(|coins| coins % 2 == 1), 1).remove(0);
    assert!(odd.starts_with("coins may be 3, 5, 7 or ") && !odd.contains("from"), "{odd}");
}

#[test]
fn an_amount_of_a_play_and_a_seed_are_varied() {
    let zoo = zoo(|_, play| ["bid 40", "bid 41", "bid 42"].contains(&play));
    assert_eq!(
        matters(&zoo, Table { seed: Some(5), ..Table::default() }, "bid 40"),
        [
            "the 40 in `bid 40` may be from 40 to 42, but not 39 or 43",
            "seed may be any of the 12 others tried"
        ]
    );
}

#[test]
fn a_variant_that_fails_in_another_way_proves_nothing() {
    let zoo = zoo(|_, play| if play == "show Dog" { panic!("it bites") } else { play == "show Cat" });
    assert_eq!(matters(&zoo, holding(&["Cat"], &[]), "show Cat"), ["only with Cat (none of 6 others tried)"]);
}

#[test]
fn a_search_says_the_same_on_any_number_of_threads_and_nothing_of_a_known_fault() {
    let zoo = zoo(|_, play| play == "sting Wasp");
    let [one, four] = [1, 4]
        .map(|jobs| Check::new(&zoo).cases(50).max_plays(5).jobs(jobs).run().unwrap().findings.remove(0));
    assert_eq!(one.matters[0], "only with Wasp (not Ant, Bee or Queen Bee)");
    assert_eq!(one.matters, four.matters);
    let mut known = one.case;
    known.known = Some("later".into());
    let report = Check::new(&zoo).cases(10).max_plays(5).known([known]).run().unwrap();
    assert_eq!(report.known[0].matters, [""; 0]);
}

#[test]
fn a_huge_case_gets_few_games_and_few_lines_and_with_no_time_it_gets_none() {
    let zoo = zoo(|_, play| play == "show Cat");
    let huge = case(holding(&["Cat"], &CARDS.repeat(20)), "show Cat");
    let lines = Check::new(&zoo).shrink(&huge).unwrap().unwrap().matters;
    assert!((1..=4).contains(&lines.len()) && zoo.games.load(Relaxed) < 2_000, "{lines:?}");
    assert_eq!(Check::new(&zoo).shrink_time(Duration::ZERO).shrink(&huge).unwrap().unwrap().matters, [""; 0]);
}
