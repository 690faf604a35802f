//! `misplay explore`, and every attack against every small hand of Reactions.

use misplay::{Case, Explore, Explored};
use misplay_domination::{Card, Domination, Fault};
use serde_json::{Value, json};

use crate::support::{Run, Sandbox};

/// One player with nothing, in a game that ends with the first buy phase.
const LAST_TURN: &str = "setup = { players = [{}], supply.Province = 0 }";
const WITCH: &str = "setup.players = [{ hand = ['Witch'] }, { hand = ['Secret Chamber', 'Moat', 'Copper'] }]";

fn explore(body: &str, options: &str) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("case.toml", format!("format = 1\ngame = 'domination'\n{body}"));
    sandbox.run(&format!("explore case.toml {options}"))
}

fn extent(run: Run) -> Value {
    let report = run.exits(0).json();
    json!([report["states"], report["complete"], report["failures"]])
}

#[test]
fn every_state_is_counted_once() {
    // The action phase, the buy phase, and the end after a Copper, a Curse or nothing.
    let [whole, shallow] = ["--json", "--depth 1 --json"].map(|options| extent(explore(LAST_TURN, options)));
    assert_eq!(whole, json!([7, true, []]));
    assert_eq!(shallow, json!([2, true, []]));
    explore(LAST_TURN, "").exits(0).prints("to the end of the game");
    explore(LAST_TURN, "--depth 1").exits(0).prints("as far as --depth");
}

#[test]
fn it_starts_where_the_plays_of_the_case_lead() {
    assert_eq!(extent(explore(&format!("{LAST_TURN}\nstep = [{{ play = '0 end' }}]"), "--json"))[0], 6);
}

#[test]
fn it_says_when_it_met_its_cap() {
    let capped = extent(explore("setup.players = 2", "--max-states 50 --json"));
    assert!((50..100).contains(&capped[0].as_u64().unwrap()) && capped[1] == false, "{capped}");
    explore("setup.players = 2", "--max-states 50").exits(0).prints("not finished");
}

#[test]
fn it_reports_the_shortest_failure() {
    let report = explore(WITCH, "--fault block-leaves-reactions --json").exits(1).json();
    assert_eq!(report["failures"][0]["plays"], json!(["0 play Witch", "1 react Moat"]));
    assert!(report["failures"][0]["file"].is_string());
    explore(WITCH, "--fault block-leaves-reactions --depth 1").exits(0);
}

#[test]
fn the_case_itself_is_held_to_its_expectations() {
    explore(&format!("{LAST_TURN}\nexpect.cions = 0"), "").complains("did you mean `coins`");
    explore(&format!("{LAST_TURN}\nexpect.coins = 1"), "").exits(1).prints("error[expectation]");
}

/// Each attack, alone and under Throne Room, against each hand of up to two Reactions.
fn duels() -> Vec<(Vec<Card>, Vec<Card>)> {
    let of_type = |is: fn(Card) -> bool| Card::ALL.iter().copied().filter(move |&card| is(card));
    let mut hands = vec![vec![]];
    for first in of_type(Card::is_reaction) {
        hands.push(vec![first]);
        hands.extend(
            of_type(Card::is_reaction).filter(|&second| second >= first).map(|second| vec![first, second]),
        );
    }
    let attacks = of_type(Card::is_attack).flat_map(|attack| [vec![attack], vec![Card::ThroneRoom, attack]]);
    attacks.flat_map(|attack| hands.iter().map(move |hand| (attack.clone(), hand.clone()))).collect()
}

/// The rest of the victim's hand, and their deck: enough for the attack to ask its question, in as few kinds
/// as will do, since each kind multiplies the lines.
fn bait(attack: Card, reactions: &[Card]) -> (&'static [Card], &'static [Card]) {
    use Card::*;
    let (hand, deck): (&[Card], &[Card]) = match attack {
        Bandit => (&[Copper], &[Silver, Gold]),
        Bureaucrat => (&[Duchy, Estate], &[Estate, Estate]),
        Mountebank | OldWitch => (&[Copper, Curse], &[Curse, Curse]),
        Militia | Margrave | Torturer => (&[Estate, Copper, Copper, Copper], &[Copper; 4]),
        _ => (&[Estate, Copper], &[Copper, Copper]),
    };
    // The first card is there to give a choice, which Secret Chamber does by itself.
    (&hand[usize::from(reactions.contains(&SecretChamber))..], deck)
}

fn fight(faults: &[Fault], attack: &[Card], reactions: &[Card]) -> Explored<Domination> {
    let game = Domination::default().with_faults(faults).listing_picks_up_to(usize::MAX);
    let (hand, deck) = bait(attack[attack.len() - 1], reactions);
    let victim = json!({"hand": ([reactions, hand].concat()), "deck": deck});
    let setup = serde_json::from_value(json!({"players": [{"hand": attack}, victim]})).unwrap();
    let play = format!("0 play {}", attack[0]).parse().unwrap();
    let from = Case::new(setup, vec![misplay::Step::legal(play)]);
    Explore::new(game, from).until(|leader| json!(leader.view().asking) == "action").run().unwrap()
}

#[test]
fn every_attack_agrees_on_every_line_against_up_to_two_reactions() {
    assert!(duels().len() >= 2 * 6 * 6);
    let agrees = |(attack, reactions): &(Vec<Card>, Vec<Card>)| {
        let explored = fight(&[], attack, reactions);
        assert!(explored.finding.is_none(), "{:?}", explored.finding);
        assert!(explored.complete, "{attack:?} against {reactions:?} was not finished");
        assert!(explored.states > reactions.len(), "{attack:?} opened no window on {reactions:?}");
        println!("{attack:?} against {reactions:?}: {}", explored.states);
    };
    let duels = duels();
    std::thread::scope(|scope| {
        for of_one_attack in duels.chunk_by(|a, b| a.0.last() == b.0.last()) {
            scope.spawn(move || of_one_attack.iter().for_each(agrees));
        }
    });
}

#[test]
fn the_duels_catch_each_fault_of_the_reaction_window() {
    use Fault::*;
    let faults = [
        WindowReopens,
        AttackFlagCleared,
        CompoundAsksTwice,
        OneReactionDropsAll,
        BlockLeavesReactions,
        ReactOutsideWindow,
        BlocksFromTheDeck,
    ];
    for fault in faults {
        let mut alone = duels().into_iter().filter(|(attack, _)| attack.len() == 1);
        assert!(alone.any(|(attack, hand)| fight(&[fault], &attack, &hand).finding.is_some()), "{fault:?}");
    }
}
