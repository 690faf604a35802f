//! What rule sets and bots are called, in a table and in a command.

use serde_json::json;

use super::{MILITIA, column, rows};
use crate::support::{Sandbox, misplay};

const FIRST_GAME: &str = "Cellar,Market,Merchant,Militia,Mine,Moat,Remodel,Smithy,Village,Workshop";

/// The first cells of the first panel, less repeats.
fn labels(options: &str) -> Vec<String> {
    let table = misplay(&format!("lab --bots smithy --games 1 --max-plays 9 {options}")).exits(0).stdout;
    let lines = table.lines().skip(3).take_while(|line| !line.is_empty());
    let mut labels: Vec<_> = lines.map(|line| line.split("   ").next().unwrap().to_owned()).collect();
    labels.dedup();
    labels
}

#[test]
fn long_kingdoms_are_labelled_by_what_differs() {
    let (swapped, fewer) = (FIRST_GAME.replace("Mine", "Witch"), FIRST_GAME.replace("Moat,", ""));
    let both = format!("--kingdom {FIRST_GAME} --kingdom {swapped}");
    assert_eq!(
        labels(&format!("--rules standard {both} --kingdom {fewer} --kingdom Chapel,Witch --kingdom ''")),
        ["standard", "kingdom 1", "kingdom 1 +Witch -Mine", "kingdom 1 -Moat", "kingdom 2", "no kingdom"]
    );
    assert_eq!(
        labels(&format!("--rules first-game --kingdom {swapped} --players 1,2")),
        ["first-game", "first-game +Witch -Mine, 1 player", "first-game +Witch -Mine, 2 players"]
    );

    let whole = FIRST_GAME.replace(',', "+");
    let run = misplay(&format!("lab {both} --games 1")).prints("Against the baseline, `kingdom 1`");
    run.prints(&format!("`kingdom 1` is {whole}\n"));
    assert_eq!(rows(&format!("{both} --games 1"))[0]["rule_set"], whole);
}

#[test]
fn rule_sets_that_differ_never_share_a_label() {
    let named = |name: &str, card| format!("--rule-set '{}'", json!({"name": name, "kingdom": [card]}));
    let long = |word| format!("The kingdom that we played on {word} evening at the club, late");
    let options = [
        named("a", "Moat"),
        named("a", "Witch"),
        named(&long("Monday"), "Moat"),
        named(&long("Friday"), "Mine"),
    ];
    assert_eq!(labels(&options.join(" ")), ["a", "a (2)", "The kingdom …Monday…", "The kingdom …Friday…"]);
}

#[test]
fn single_options_take_any_name_and_keep_their_order() {
    let sandbox = Sandbox::new();
    sandbox.write("a,b.txt", MILITIA.replace("\"militia\"", "\"quick, cheap\""));
    let bots = "--bot-file a,b.txt --bot moat --bot 'quick, cheap'";
    let run = sandbox
        .run(&format!(r#"lab --json --games 1 {bots} --rule-set '{{"players": 2}}' --rule-set attacks"#));
    let rows = run.exits(0).json()["rows"].take();
    assert_eq!(column(&rows, "bot"), json!(["moat", "quick, cheap", "moat", "quick, cheap"]));
    assert_eq!(column(&rows, "rule_set"), json!(["2 players", "2 players", "attacks", "attacks"]));
}
