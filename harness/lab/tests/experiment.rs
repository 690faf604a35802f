//! The lab on a game small enough to work out by hand: each seat rolls a die, and may add a bonus.

use std::ops::ControlFlow::{Break, Continue};

use misplay::{Error, Refusal, Stop};
use misplay_lab::{Bot, Counter, Experiment, Record, Report, RuleSet, Scorecard};
use serde_json::{Value, json};

const SCORE: usize = 0;
const SEAT: usize = 1;
const SEED: usize = 2;
const SIXES: usize = 3;
/// A play that passes no turn.
const DAWDLE: u32 = 0;

#[derive(Clone)]
struct Roll {
    name: &'static str,
    seats: usize,
    head_start: u32,
    /// A seat that rolls this has no play.
    jams_on: u32,
}

const DUEL: Roll = Roll { name: "duel", seats: 2, head_start: 0, jams_on: 0 };
const SOLO: Roll = Roll { name: "solo", seats: 1, ..DUEL };

struct Rolling {
    seed: u32,
    scores: Vec<u32>,
}

impl Rolling {
    fn die(&self) -> u32 {
        self.seed / 6u32.pow(self.scores.len() as u32) % 6 + 1
    }
}

impl RuleSet for Roll {
    type State = Rolling;
    type Play = u32;
    type Sight<'s> = u32;

    fn name(&self) -> &str {
        self.name
    }

    fn seats(&self) -> usize {
        self.seats
    }

    fn start(&self, seed: u32) -> Rolling {
        Rolling { seed, scores: Vec::new() }
    }

    fn to_act(&self, game: &Rolling) -> Option<usize> {
        Some(game.scores.len()).filter(|&seat| seat < self.seats)
    }

    fn plays(&self, game: &Rolling, plays: &mut Vec<u32>) {
        plays.extend([1, 2].into_iter().filter(|_| game.die() != self.jams_on));
    }

    fn sight(&self, game: &Rolling, _: usize) -> u32 {
        game.die()
    }

    fn play(&self, game: &mut Rolling, &bonus: &u32, card: &mut Scorecard) -> Result<(), Refusal> {
        if bonus > 2 {
            return Err("the bonus is 2 at most".into());
        }
        if bonus != DAWDLE {
            let (seat, score) = (game.scores.len(), game.die() + bonus + self.head_start);
            card.add(seat, SCORE, score);
            if game.die() == 6 {
                card.add(seat, SIXES, 1);
            }
            game.scores.push(score);
        }
        Ok(())
    }

    fn finish(&self, game: &Rolling, card: &mut Scorecard) {
        for seat in 0..self.seats {
            card.set(seat, SEAT, seat as f64);
            card.set(seat, SEED, f64::from(game.seed) / 7.0);
            if game.scores.get(seat) == game.scores.iter().max() {
                card.win(seat);
            }
        }
    }

    fn setup(&self, seed: u32) -> Value {
        json!({"seed": seed})
    }

    fn spell(&self, bonus: &u32) -> String {
        format!("add {bonus}")
    }
}

fn adds(bonus: u32) -> Bot<Roll> {
    Bot::<Roll>::new(format!("adds {bonus}"), move |_, _, _| bonus)
}

fn experiment(rule_sets: &[Roll], bots: Vec<Bot<Roll>>, games: u64) -> Experiment {
    let mut counters = Vec::from(["score", "seat", "seed"].map(|key| Counter::new(key, "")));
    counters.push(Counter::new("sixes", "").optional());
    Experiment::new("roll", counters, rule_sets.to_vec(), bots).unwrap().games(games).unwrap()
}

fn column(report: &Report, key: &str) -> Value {
    report.rows.iter().map(|row| row.get(key).clone()).collect()
}

#[test]
fn intervals_hold_the_true_rates() {
    let report = experiment(&[DUEL], vec![adds(2), adds(1)], 20_000).run().unwrap();
    for (row, key, of_36) in [(0, "wins", 21.0), (1, "wins", 10.0), (0, "ties", 5.0), (1, "ties", 5.0)] {
        let [low, high] =
            ["low", "high"].map(|end| report.rows[row].number(&format!("{key}_{end}")).unwrap());
        assert!((low..high).contains(&(of_36 / 36.0)) && high - low < 0.015, "{row} {key}: {low} to {high}");
    }
    assert_eq!(column(&report, "score_p10"), json!([3.0, 2.0]));
    assert_eq!(column(&report, "score_p90"), json!([8.0, 7.0]));
    assert_eq!(column(&report, "sixes_mean"), json!([1.0, 1.0]), "games with no value are left out");
}

#[test]
fn seats_rotate_and_each_row_follows_its_bot() {
    let trio = experiment(&[Roll { seats: 3, ..DUEL }], vec![adds(2), adds(1)], 300);
    let report = trio.run().unwrap();
    assert_eq!(column(&report, "bot"), json!(["adds 2", "adds 1", "adds 2"]));
    assert_eq!(column(&report, "seat_mean"), json!([1.0, 1.0, 1.0]));
    assert_eq!(column(&report, "score_p10"), json!([3.0, 2.0, 3.0]));
    assert_eq!(trio.record(0, 1).unwrap().plays, ["add 2", "add 2", "add 1"]);
}

#[test]
fn with_more_bots_than_seats_every_combination_meets() {
    let report = experiment(&[DUEL], vec![adds(1), adds(2), Bot::random()], 10).run().unwrap();
    assert_eq!(
        column(&report, "against"),
        json!(["adds 2", "adds 1", "random", "adds 1", "random", "adds 2"])
    );
    assert_eq!(report.games, 30);
}

#[test]
fn differences_are_paired_by_seed_and_bot() {
    let rule_sets = [SOLO, Roll { name: "ahead", head_start: 3, ..SOLO }];
    let report = experiment(&rule_sets, vec![Bot::random(), adds(2)], 100).run().unwrap();
    assert_eq!(column(&report, "score_change"), json!([null, null, 3.0, 3.0]));
    assert_eq!(column(&report, "wins_change"), json!([null, null, 0.0, 0.0]));
    // A hundred games that all agree do not rule out three in a hundred that differ. Scores run from 3 to 11.
    let margin = |key| report.rows[3].number(key).unwrap();
    assert!((0.03..0.04).contains(&margin("wins_margin")));
    assert!((0.03..0.04).contains(&(margin("score_margin") / 8.0)));
}

#[test]
fn the_report_depends_on_the_seed_and_not_on_the_jobs() {
    let rows = |seed, jobs| {
        let experiment = experiment(&[DUEL, SOLO], vec![Bot::random(), Bot::random()], 1_001).seed(seed);
        let report = experiment.run_with(jobs, None, |_| Continue(())).unwrap();
        (report.rows, report.distributions)
    };
    assert_eq!(rows(5, 1), rows(5, 2));
    assert_eq!(rows(5, 1), rows(5, 7));
    assert_ne!(rows(5, 1), rows(6, 1));
}

#[test]
fn a_bot_that_rolls_its_dice_changes_nothing_for_another() {
    let restless =
        Bot::<Roll>::new("restless", |_, _, dice| (0..9).map(|_| dice.below(1) as u32).sum::<u32>() + 1);
    let second_row =
        |first| experiment(&[DUEL], vec![first, Bot::random()], 200).run().unwrap().rows.remove(1);
    assert_eq!(second_row(restless), second_row(adds(1)));
}

#[test]
fn stuck_games_are_counted_and_nobody_wins_them() {
    let jamming = experiment(&[Roll { jams_on: 1, ..SOLO }], vec![adds(1), adds(DAWDLE)], 600);
    let jamming = jamming.most_plays(20).unwrap();
    let report = jamming.run().unwrap();
    let [stuck, wins, first] =
        ["stuck", "wins", "first_stuck"].map(|key| report.rows[0].number(key).unwrap());
    assert!((70.0..130.0).contains(&stuck));
    assert_eq!(stuck + (wins * 600.0).round(), 600.0);
    assert!(jamming.record(0, first as u64).unwrap().plays.is_empty());
    assert_eq!(
        ["games", "stuck", "wins"].map(|key| report.rows[1].number(key).unwrap()),
        [600.0, 600.0, 0.0]
    );

    let both = format!("no legal play ({stuck}), 20-play limit ({})", 600.0 - stuck);
    assert_eq!(column(&report, "why_stuck"), json!(["no legal play", both]));
    let why = |row, game| jamming.record(row, game).unwrap().stuck;
    let free = (0..).find(|&game| why(0, game).is_none()).unwrap();
    assert!(why(0, first as u64).unwrap().contains("no legal play"));
    assert!(why(1, free).unwrap().contains("limit of 20 plays"));
}

#[test]
fn an_illegal_play_halts_at_the_same_game_for_any_jobs() {
    let halt = |jobs| {
        let cheat = Bot::<Roll>::new("cheat", |_, _, dice| if dice.below(200) == 0 { 9 } else { 1 });
        experiment(&[DUEL], vec![adds(1), cheat], 5_000).run_with(jobs, None, |_| Continue(())).unwrap_err()
    };
    let (alone, shared) = (halt(1), halt(5));
    assert!(alone.to_string().starts_with("the bot `cheat` made the illegal play `add 9`: the bonus is 2"));
    assert!(alone.record.title.starts_with(&format!("Game {} of seed 0, duel", alone.report.games)));
    assert_eq!((alone.record, alone.report.rows), (shared.record, shared.report.rows));
}

#[test]
fn a_panic_and_a_referee_each_halt_the_run() {
    let crashing = experiment(&[SOLO], vec![Bot::<Roll>::new("fragile", |_, _, _| panic!("no idea"))], 9);
    assert!(crashing.run().unwrap_err().to_string().contains("panicked: no idea"));

    let referee = |record: &Record| {
        if record.title.starts_with("Game 7 ") { Err(Stop::Unusable(Error::new("foul"))) } else { Ok(()) }
    };
    let halt =
        experiment(&[SOLO], vec![adds(2)], 9).run_with(2, Some(&referee), |_| Continue(())).unwrap_err();
    assert_eq!((halt.report.games, halt.record.plays), (7, vec!["add 2".to_owned()]));
}

#[test]
fn a_cancelled_run_is_a_shorter_run() {
    let of = |games| experiment(&[DUEL], vec![Bot::random(), adds(1)], games);
    let watch = |so_far: &Report| if so_far.games > 0 { Break(()) } else { Continue(()) };
    let cancelled = of(Experiment::MOST_GAMES).run_with(2, None, watch).unwrap();
    assert!(!cancelled.complete);
    assert_eq!(cancelled.rows, of(cancelled.games).run().unwrap().rows);
}

#[test]
fn a_shortcut_is_asked_first_and_is_held_to_the_rules_and_the_limit() {
    let run = |bot: Bot<Roll>| experiment(&[SOLO], vec![bot], 60).most_plays(20).unwrap().run();
    let plain = run(Bot::<Roll>::new("adds 1", |&die, _, _| if die > 3 { 2 } else { 1 })).unwrap();
    assert_eq!(run(adds(1).with_shortcut(|&die| (die > 3).then_some(2))).unwrap().rows, plain.rows);
    assert_eq!(column(&run(adds(1).with_shortcut(|_| Some(DAWDLE))).unwrap(), "stuck"), json!([60]));
    let halt = run(adds(1).with_shortcut(|_| Some(3))).unwrap_err();
    assert!(halt.to_string().contains("the illegal play `add 3`"), "{halt}");
}

#[test]
fn csv_keeps_names_as_text_and_numbers_as_numbers() {
    let rule_sets = [Roll { name: "=1+1", head_start: 1, ..SOLO }, Roll { name: "-a, \"b\"", ..SOLO }];
    let report = experiment(&rule_sets, vec![Bot::<Roll>::new("@bot", |_, _, _| 1)], 40).run().unwrap();
    let text = report.to_csv();
    let mut csv = csv::Reader::from_reader(text.as_bytes());
    let keys: Vec<_> = report.columns.iter().map(|column| column.key.as_str()).collect();
    assert_eq!(csv.headers().unwrap(), &keys);
    let rows: Vec<_> = csv.records().map(Result::unwrap).collect();
    let change = keys.iter().position(|&key| key == "score_change").unwrap();
    assert_eq!([&rows[0][0], &rows[0][1], &rows[0][change]], ["'=1+1", "'@bot", ""]);
    assert_eq!([&rows[1][0], &rows[1][change]], ["'-a, \"b\"", "-1.0"]);
}

#[test]
fn what_is_past_a_limit_is_refused() {
    let error = |counters, seats, bots| {
        let bots = (0..bots).map(adds).collect();
        Experiment::new("roll", counters, vec![Roll { seats, ..DUEL }], bots).err().unwrap().to_string()
    };
    assert_eq!(error(vec![], 2, 17), "the limit is 1 to 16 bots, and this run has 17");
    assert_eq!(error(vec![], 3, 16), "the limit is 1 to 512 rows, and this run has 1680");
    assert!(error(vec![Counter::new("wins", "")], 2, 2).contains("`wins` is taken"));
}
