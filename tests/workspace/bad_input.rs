//! Case files as people get them wrong, and as their editors save them.

use crate::support::{Run, Sandbox, misplay};

const HEAD: &str = "format = 1\ngame = \"domination\"\n";

fn replay(text: impl AsRef<[u8]>) -> Run {
    let sandbox = Sandbox::new();
    sandbox.write("case.toml", text);
    sandbox.run("replay case.toml")
}

/// The setup starts on line 4.
fn replay_setup(setup: &str) -> Run {
    replay(format!("{HEAD}[setup]\n{setup}"))
}

/// The step starts on line 5.
fn replay_step(step: &str) -> Run {
    replay(format!("{HEAD}setup.players = 2\n[[step]]\n{step}"))
}

#[test]
fn a_misspelt_key_is_named_with_its_place_and_the_nearest_one() {
    replay(format!("{HEAD}titel = 'x'")).complains("case.toml:3:1: titel").complains("did you mean `title`");
    replay_setup("player = 2").complains("case.toml:4:1: setup.player").complains("did you mean `players`");
    replay_setup("players = [{ hnad = [] }]").complains("case.toml:4:14").complains("did you mean `hand`");
    replay_step("play = '0 end'\nilegal = true")
        .complains("case.toml:6:1")
        .complains("did you mean `illegal`");
}

#[test]
fn so_is_an_unknown_card_wherever_it_stands() {
    let runs = [
        replay_setup("players = [{ hand = ['Coper'] }]").complains("case.toml:4:22"),
        replay_setup("players = 2\nsupply.Coper = 1").complains("case.toml:5:8"),
        replay_step("play = '0 buy Coper'\nillegal = true").complains("case.toml:5:1"),
        replay_step("play = '0 end'\nexpect.trash = ['Coper']").complains("case.toml:6:17"),
        replay_step("play = '0 end'\nexpect.supply.Coper = 1").complains("case.toml:6:15"),
    ];
    for run in runs {
        run.complains("`Coper`").complains("did you mean `Copper`");
    }
}

#[test]
fn a_seat_that_is_not_there() {
    replay_step("play = '2 end'\nillegal = true").complains("case.toml:5:1").complains("there is no seat 2");
    replay_setup("players = 2\nturn = 2").complains("case.toml:5:1").complains("2 is not a seat");
    replay_setup("players = 7").complains("1 to 6 players");
    replay_setup("players = []").complains("1 to 6 players");
}

#[test]
fn text_that_is_no_play_is_an_error_and_not_an_illegal_play() {
    for play in ["end", "0 end Smithy", "0 pick", "0 byu Silver", ""] {
        replay_step(&format!("play = '{play}'\nillegal = true")).complains("case.toml:5:1: step 1, play");
    }
}

#[test]
fn an_expect_path_that_the_view_lacks() {
    let expecting = |what| replay_step(&format!("play = '0 end'\nexpect.{what}")).complains("case.toml:6:");
    expecting("players.1.hnd = []").complains("did you mean `hand`");
    expecting("players.2.hand = []").complains("the list has 2");
    expecting("supply.Smithy = 10").complains("no key `Smithy`");
    expecting("coins.left = 0").complains("no key `left`");
    replay(format!("{HEAD}setup.players = 2\n[expect]\ntrun = 0")).complains("did you mean `turn`");
}

#[test]
fn an_empty_table_matches_only_a_table_or_a_list() {
    replay_step("play = '0 end'\nexpect.supply = {}").exits(0);
    replay_step("play = '0 end'\nexpect.coins = {}").exits(1);
}

#[test]
fn a_newer_format_is_named_before_its_new_keys() {
    replay("format = 4\nnovelty = 1").complains("case.toml:1:1").complains("format 4 is newer");
}

#[test]
fn a_value_of_the_wrong_kind_is_explained_in_the_words_of_the_file() {
    replay_setup("players = 2\ncoins = -1").complains("must be a whole number from 0 to 4294967295, not -1");
    replay_setup("players = 2\nkingdom = 'Moat'").complains("must be a list, not the text \"Moat\"");
    replay_setup("players = 2\n[step]\nplay = '0 end'").complains("must be a list, not a table");
    replay_step("play = '0 end'\nillegal = 'yes'").complains("must be true or false");
}

#[test]
fn a_file_that_is_not_toml() {
    replay("format = 1\ngame = \"domination\n").complains("case.toml:2:");
    replay("").complains("`format` is missing");
    replay(b"title = 'caf\xe9'").complains("save the file as UTF-8");
}

#[test]
fn line_ends_a_byte_order_mark_letter_case_and_spaces_change_nothing() {
    let clean = format!(
        "{HEAD}[setup]\nending = 'long'\nplayers = [{{ hand = ['Throne Room', 'Copper'] }}]\n\
         [[step]]\nplay = '0 play Throne Room'\n\
         expect = {{ phase = 'action', supply.Gold = 30, players.0.in_play = ['Throne Room'], coins = 9 }}\n"
    );
    let outcome = |text: &str| {
        let sandbox = Sandbox::new();
        sandbox.write("case.toml", text);
        sandbox.run("replay case.toml --json").exits(1).json()
    };
    let expected = outcome(&clean);
    assert_eq!(expected["failures"][0]["differences"].as_array().unwrap().len(), 1, "{expected}");
    let spaced = clean.replace(' ', "   ").replace("= ", "=\t").replace("['", "[' ").replace('\n', "  \n");
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    for variant in [windows, clean.to_uppercase(), clean.to_lowercase(), spaced] {
        assert_eq!(outcome(&variant), expected, "{variant}");
    }
}

#[test]
fn the_limits_lie_above_real_use() {
    let hand = vec!["'Copper'"; 300].join(", ");
    replay_setup(&format!("players = [{{ hand = [{hand}] }}]\n[[step]]\nplay = '0 end'\nexpect.coins = 300"))
        .exits(0);
    let step = format!("[[step]] # {}\nplay = '0 end'\n", "-".repeat(820));
    let long = format!("{HEAD}setup.players = [{{}}]\n{}", step.repeat(5_000));
    assert!(long.len() > 4 << 20);
    replay(long).exits(0);
}

#[test]
fn past_a_limit_the_refusal_states_it() {
    replay_setup("players = 2\ncoins = 1000001").complains("over the limit of 1000000");
    replay_setup("players = 2\nsupply.Gold = 1000001").complains("over the limit of 1000000");
    replay(vec![b'#'; (16 << 20) + 1]).complains("over the limit of 16 MiB");
    let steps = "{play=''},".repeat(100_001);
    replay(format!("{HEAD}setup.players = 1\nstep = [{steps}]")).complains("the limit is 100000");
}

#[test]
fn no_count_wraps() {
    for count in ["4294967297", "18446744073709551617"] {
        replay_setup(&format!("players = 2\ncoins = {count}")).complains("setup.coins");
        replay_step(&format!("play = '{count}0 end'")).complains("step 1, play");
    }
    let setup = "coins = 1000000\nplayers = [{ hand = ['Gold'], tokens = 1000000 }]";
    replay_setup(&format!("{setup}\n[[step]]\nplay = '0 end'\nexpect.coins = 1000003")).exits(0);
}

#[test]
fn a_folder_with_no_cases_is_no_pass() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/notes.txt", "");
    sandbox.run("replay cases").complains("cases: there are no case files");
    sandbox.run("replay elsewhere").complains("elsewhere");
}

#[test]
fn a_file_cannot_drive_the_terminal() {
    let run = replay_setup("players = [{ hand = [\"\\u001b[2J\"] }]").exits(2);
    assert!(!run.stderr.contains('\u{1b}'));
}

#[test]
fn a_bad_option_is_named_also_in_json() {
    misplay("check --fault window-reopen").complains("did you mean `window-reopens`");
    for option in
        ["--cases 0", "--jobs 0", "--time 0", "--time NaN", "--shard 3/2", "--shard 0/0", "--seed x"]
    {
        let name = option.split(' ').next().unwrap();
        let run = misplay(&format!("check --json {option}")).complains(name);
        assert!(run.json()["error"].as_str().unwrap().contains(name));
    }
}
