use super::*;

/// The first failure, and the number of games before it.
fn run(
    games: u64,
    false_alarms: f64,
    seed: u64,
    game: impl Fn(&mut Dice) -> Vec<Draw>,
) -> Option<(u64, Failure)> {
    let (mut tables, mut dice) = (Tables { false_alarms, ..Tables::default() }, Dice::new(seed, 0));
    (1..=games).find_map(|number| {
        tables.count(&game(&mut dice), &mut Dice::new(seed, number));
        Some((number, tables.weigh(number == games, |_| 0).pop()?))
    })
}

fn shuffle(size: usize, dice: &mut Dice, how: impl Fn(&mut [usize], &mut Dice)) -> Draw {
    let before: Vec<_> = (0..size).collect();
    let mut after = before.clone();
    how(&mut after, dice);
    Draw::shuffled("deck", &before, &after)
}

/// Weighted picks, and shuffles with equal items whose size depends on what was drawn.
fn fair_game(dice: &mut Dice) -> Vec<Draw> {
    let faces = [1, 1, 2, 3];
    let mut draws: Vec<_> = (0..3).map(|_| Draw::picked("die", &faces, &dice.among(faces))).collect();
    let before = &["a", "a", "b", "c", "d", "e"][..3 + draws[0].outcome.as_u64().unwrap() as usize];
    let mut after = before.to_vec();
    dice.shuffle(&mut after);
    draws.push(Draw::shuffled("deck", before, &after));
    draws
}

fn false_alarms(runs: u64, games: u64, allowed: f64) -> usize {
    (0..runs).filter(|&seed| run(games, allowed, seed, fair_game).is_some()).count()
}

/// One in a million cannot be seen in a test, so the same bound is tried where it can.
#[test]
fn false_alarms_stay_under_the_allowed_rate() {
    let alarms = false_alarms(200, 150, 0.5);
    assert!((1..100).contains(&alarms), "{alarms}");
}

#[test]
#[ignore = "prints the table in bench/results.md, in some minutes"]
fn false_alarm_rates() {
    for allowed in [0.5, 0.1, 0.01, FALSE_ALARMS] {
        println!("{allowed}: {} of 2000", false_alarms(2_000, 400, allowed));
    }
}

#[test]
fn each_kind_of_bad_shuffle_is_found() {
    type Shuffle = fn(&mut [usize], &mut Dice);
    let with_any: Shuffle =
        |cards, dice| (0..cards.len()).for_each(|at| cards.swap(at, dice.below(cards.len())));
    let few_seeds: Shuffle = |cards, dice| Dice::new(dice.below(1 << 16) as u64, 0).shuffle(cards);
    let cut: Shuffle = |cards, dice| cards.rotate_left(dice.below(cards.len()));
    let even: Shuffle = |cards, dice| {
        for _ in 0..100 {
            let at = dice.below(cards.len());
            cards.swap(at, (at + 1 + dice.below(cards.len() - 1)) % cards.len());
        }
    };
    for (size, how, what) in [
        (4, with_any, "ind"),
        (52, with_any, "quarter"),
        (52, few_seeds, "came before"),
        (20, cut, "followed"),
        (9, even, "even"),
    ] {
        let (_, failure) = run(10_000, FALSE_ALARMS, 1, |dice| vec![shuffle(size, dice, how)]).expect(what);
        assert!(failure.detail.contains(what), "{size}: {failure}");
    }
}

#[test]
fn a_deck_that_is_never_the_same_is_tested_by_index() {
    let never_the_last = |dice: &mut Dice| {
        let cards = [dice.number(), dice.number(), dice.number()];
        vec![Draw::picked("card", &cards, &cards[dice.below(2)])]
    };
    let (games, failure) = run(200, FALSE_ALARMS, 1, never_the_last).unwrap();
    let last = &failure.differences[2];
    assert_eq!((last.path.as_str(), &last.actual), ("2", &0.into()));
    assert!((last.expected.as_f64().unwrap() - games as f64 / 3.0).abs() < 0.1);
}

#[test]
fn reshuffles_of_every_size_are_pooled() {
    let with_any = |cards: &mut [usize], dice: &mut Dice| {
        (0..cards.len()).for_each(|at| cards.swap(at, dice.below(cards.len())));
    };
    let (_, failure) =
        run(5_000, FALSE_ALARMS, 1, |dice| vec![shuffle(10 + dice.below(30), dice, with_any)]).unwrap();
    assert!(failure.detail.contains("quarter"), "{failure}");
}
