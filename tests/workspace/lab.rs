//! `misplay lab`, on Domination.

#[cfg(unix)]
mod engines;
mod naming;

use serde_json::{Value, json};

use crate::support::{Sandbox, misplay, served};

const MILITIA: &str = "format = 1
name = \"militia\"
buy = [
  \"Province\",
  \"Gold\",
  \"Militia if Militia owned < 2 and coins >= 4\",
  \"Silver\",
]
";

fn rows(arguments: &str) -> Value {
    misplay(&format!("lab --json {arguments}")).exits(0).json()["rows"].take()
}

/// The row of a bot with this file, alone.
fn row_of(file: &str, arguments: &str) -> Value {
    let sandbox = Sandbox::new();
    sandbox.write("bot.toml", file);
    sandbox.run(&format!("lab --json --bots bot.toml --games 20 {arguments}")).exits(0).json()["rows"][0]
        .take()
}

fn column(rows: &Value, key: &str) -> Value {
    rows.as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[track_caller]
fn assert_near(value: &Value, expected: f64, within: f64) {
    assert!(
        (value.as_f64().unwrap() - expected).abs() <= within,
        "{value} is not within {within} of {expected}"
    );
}

#[test]
fn smithy_beats_big_money_as_it_does_elsewhere() {
    let report = misplay("lab --json --bots big-money,smithy --kingdom Smithy --games 10000").exits(0).json();
    let rows = &report["rows"];
    assert_eq!((&report["games"], column(rows, "bot")), (&json!(10_000), json!(["big-money", "smithy"])));
    assert_near(&rows[0]["wins"], 0.16, 0.015);
    assert_near(&rows[1]["wins"], 0.57, 0.015);
    assert_near(&rows[0]["ties"], 0.27, 0.015);
    assert!(report["choices"].as_array().unwrap().iter().all(|it| it["choosers"].as_u64() <= Some(1_000)));
    assert_eq!(rows[0]["ties"], rows[1]["ties"]);
}

#[test]
fn big_money_alone_takes_17_turns_to_four_provinces() {
    let row = &rows("--bots big-money --games 1000")[0];
    assert_near(&row["turns_to_four_provinces_mean"], 17.0, 0.5);
    assert_eq!(row["score_mean"], 8.0 * 6.0 + 3.0);
}

#[test]
fn moat_blocks_some_of_the_witchs_curses() {
    let rows = rows("--bots witch,moat,big-money --players 2 --games 200");
    let against_witch = |bot| {
        rows.as_array().unwrap().iter().find(|row| row["bot"] == bot && row["against"] == "witch").unwrap()
    };
    let (moat, open) = (against_witch("moat"), against_witch("big-money"));
    assert_eq!(open["blocks_mean"], 0.0);
    assert_near(&open["curses_mean"], open["attacks_met_mean"].as_f64().unwrap(), 0.2);
    let unblocked = moat["attacks_met_mean"].as_f64().unwrap() - moat["blocks_mean"].as_f64().unwrap();
    assert_near(&moat["curses_mean"], unblocked, 0.05);
    assert!(moat["blocks_mean"].as_f64() > Some(2.0));
}

#[test]
fn the_same_seed_gives_the_same_table_whatever_the_jobs() {
    let table = |options: &str| {
        let run = misplay(&format!("lab --bots random,witch --rules standard,attacks --games 101 {options}"));
        run.exits(0).stdout.rsplit_once("ok:").unwrap().0.to_owned()
    };
    assert_eq!(table("--seed 4 --jobs 1"), table("--seed 4 --jobs 3"));
    assert_ne!(table("--seed 4 --jobs 1"), table("--seed 5 --jobs 1"));
}

#[test]
fn one_list_of_columns_feeds_the_table_json_and_csv() {
    let (sandbox, lab) = (Sandbox::new(), "lab --kingdom Smithy --kingdom '' --games 40");
    let report = sandbox.run(&format!("{lab} --json --csv table.csv")).exits(0).json();
    let keys: Vec<String> = serde_json::from_value(column(&report["columns"], "key")).unwrap();
    assert!(report["rows"][0].as_object().unwrap().keys().eq(&keys));
    assert_eq!(sandbox.read("table.csv").lines().next().unwrap(), keys.join(","));
    assert_eq!(sandbox.run(&format!("{lab} --csv")).exits(0).stdout, sandbox.read("table.csv"));

    let table = sandbox.run(lab).prints("`smithy` buys Smithy, which has no pile in `no kingdom`");
    let groups: Vec<String> = serde_json::from_value(column(&report["columns"], "group")).unwrap();
    let table = groups.iter().fold(table, |table, group| table.prints(group));
    let change = report["rows"][3]["wins_change"].as_f64().unwrap();
    assert!(change < 0.0);
    table.prints(&format!("{:.1}%", change * 100.0));
}

#[test]
fn games_that_never_end_are_counted() {
    let sandbox = Sandbox::new();
    sandbox.write("miser.toml", "format = 1\nbuy = []");
    let lab = "lab --bots miser.toml --games 3 --max-plays 50";
    let row = &sandbox.run(&format!("{lab} --json")).exits(0).json()["rows"][0];
    assert_eq!([&row["bot"], &row["stuck"], &row["turns_mean"]], [&json!("miser"), &json!(3), &json!(25.0)]);
    assert_eq!([&row["wins"], &row["turns_to_four_provinces_mean"]], [&json!(0.0), &Value::Null]);
    assert_eq!(row["why_stuck"], "50-play limit");
    sandbox.run(lab).prints("50-play limit").prints("see one with --save-game 0");
}

#[test]
fn a_saved_game_replays_and_is_the_game_that_was_counted() {
    let sandbox = Sandbox::new();
    let report =
        sandbox.run("lab --json --bots moat,random --rules attacks --games 1 --save-game 0 --save games");
    let report = report.exits(0).json();
    let case = sandbox.read(report["saved"][0].as_str().unwrap());
    let turns = case.matches("play = \"0 end\"").count() / 2;
    assert_eq!(report["rows"][0]["turns_mean"], turns as f64);
    assert_eq!(sandbox.run("replay games --json").exits(0).json()["cases"], 1);
}

#[test]
fn check_changes_no_result_and_finds_a_planted_fault() {
    let lab = "--bots random,witch,moat --rules attacks,first-game --games 10";
    assert_eq!(rows(&format!("{lab} --check")), rows(lab));

    let sandbox = Sandbox::new();
    let report = sandbox.run(&format!("lab {lab} --json --check --fault block-leaves-reactions --save out"));
    assert!(report.exits(1).json()["failures"][0]["plays"].as_array().unwrap().len() <= 5);
    sandbox.run("replay out --fault block-leaves-reactions").exits(1);
    sandbox.run("replay out").exits(0);
}

#[test]
fn an_outside_domination_engine_plays_the_built_in_bots_games() {
    let lab = "--bots witch,moat --games 4 --jobs 1";
    assert_eq!(rows(&format!("{lab} --timeout 120 --engine {}", served(""))), rows(lab));
    misplay(&format!("lab {lab} --timeout 120 --engine {}", served("--fault in-play-reshuffled"))).exits(1);
}

#[test]
fn a_bot_file_as_people_save_it_is_the_same_bot() {
    let clean = row_of(MILITIA, "");
    assert!(clean["actions_played_mean"].as_f64() > Some(3.0));
    let shouted = MILITIA.to_uppercase().replace("NAME = \"MILITIA\"", "Name = \" militia \"");
    let cramped = MILITIA.replace(" < ", "<").replace(" if ", "  if\t").replace(">=", "≥");
    for file in [format!("\u{FEFF}{}", MILITIA.replace('\n', "\r\n")), shouted, cramped] {
        assert_eq!(row_of(&file, ""), clean, "{file}");
    }
}

#[test]
fn conditions_see_the_game() {
    // Buying one free Curse in each turn in which the condition holds, over the first six.
    let curses = |condition: &str| {
        let file = format!("format = 1\nbuy = ['Curse if {condition}']");
        row_of(&file, "--max-plays 18")["curses_mean"].as_f64().unwrap()
    };
    assert_eq!(curses("turn <= 2"), 2.0);
    assert_eq!(curses("turn != 2 and turn < 5"), 3.0);
    assert_eq!(curses("Curse owned < 4"), 4.0);
    assert_eq!(curses("Curse left > 7"), 3.0);
    assert_eq!(curses("cards = 10"), 1.0);
    assert_eq!(curses("lead >= -1"), 5.0);
    assert_eq!(curses("money == 7 and buys = 1 and actions = 1 and empty piles = 0"), 6.0);
    assert_eq!(curses("Copper in hand > 0"), 0.0);
    assert!(curses("Estate in hand > 0") > 3.0);
}

#[test]
fn the_other_lists_answer_the_cards_questions() {
    let with = |card: &str, lists: &str| {
        let buy = format!("buy = ['Province', 'Gold', '{card} if {card} owned = 0', 'Silver']");
        row_of(&format!("format = 1\n{buy}\n{lists}"), "")
    };
    assert_eq!(with("Chapel", "")["score_p10"], 51.0);
    assert_eq!(with("Chapel", "trash = ['Estate']")["score_p10"], 48.0);
    assert_eq!(with("Chapel", "play = []")["actions_played_mean"], 0.0);
    assert_eq!(with("Steward", "trash = ['Estate']\nchoose = ['coins']")["score_p10"], 51.0);
    assert!(
        with("Baron", "decline = ['Baron']")["score_mean"].as_f64()
            > with("Baron", "")["score_mean"].as_f64()
    );
}

#[test]
fn a_bad_bot_file_is_refused_with_its_line() {
    let sandbox = Sandbox::new();
    for (wrong, right, complaint) in [
        ("Gol", "Gold", "bot.toml:5: unknown card `Gol`; did you mean `Gold`?"),
        ("coin >", "coins >", "bot.toml:6: unknown quantity `coin`; did you mean `coins`?"),
        ("=> 4", ">= 4", "bot.toml:6: `coins => 4` is not a condition"),
        (" or ", " and ", "bot.toml:6: there is no `or`"),
        ("buys =", "buy =", "bot.toml:3: unknown key `buys`; did you mean `buy`?"),
        ("format = 2", "format = 1", "bot.toml:1: this misplay reads only bot files with `format = 1`"),
        ("", "format = 1", "`format` is missing"),
        ("Gold", "\"Gold\"", "bot.toml:5: "),
        ("\"Smithy\"", "\"militia\"", "there is a bot called `Smithy` already"),
        (&"#".repeat(70_000), "name", "the limit for a bot file is 65536 bytes"),
    ] {
        sandbox.write("bot.toml", MILITIA.replace(right, wrong));
        sandbox.run("lab --bots bot.toml").complains(complaint);
    }
}

#[test]
fn bad_options_name_the_cause() {
    for (options, complaint) in [
        ("--bots smity", "unknown bot `smity`; did you mean `smithy`?"),
        ("--bots absent.toml", "absent.toml: "),
        ("--kingdom Moat,Wich", "unknown card `Wich`; did you mean `Witch`?"),
        ("--rules atacks", "unknown rule set `atacks`; did you mean `attacks`?"),
        ("--ending lung", "did you mean `long`?"),
        ("--games 0", "the limit is 1 to 100000000 games"),
        ("--games 100000001", "the limit is 1 to 100000000 games"),
        ("--bots moat,moat,moat,moat,moat,moat,moat", "a game has 1 to 6 players, not 7"),
        ("--games 5 --save-game 5", "there is no game 5; the run has games 0 to 4"),
        ("--rule-set '{\"kingdm\": []}'", "unknown field `kingdm`"),
        ("--rule-set long --ending long", "cannot be used with"),
        ("--bot moat --bots witch", "cannot be used with"),
        ("--bots search --budget 1", "the limit is 2 to 100000 games in a budget"),
        ("--budget 50", "`search`, which is not among the bots"),
        ("--csv --json", "give --csv a file"),
    ] {
        misplay(&format!("lab {options}")).complains(complaint);
    }
}

#[test]
fn names_are_taken_as_people_type_them() {
    assert_eq!(
        rows("--games 5 --bots 'Big Money, SMITHY' --rules First_Game"),
        rows("--games 5 --rules first-game")
    );
    let listed = misplay("lab --list --json").exits(0).json();
    let bots = json!(["big-money", "smithy", "witch", "moat", "random", "search"]);
    assert_eq!(column(&listed["bots"], "name"), bots);
}

#[test]
fn search_plays_domination_with_nothing_to_admit() {
    let rows = rows("--bots search,random --rules attacks --games 4 --budget 10 --check");
    assert_eq!(column(&rows, "caveat"), json!([null, null]));
    assert!(rows[0]["score_mean"].as_f64() > rows[1]["score_mean"].as_f64());
}
