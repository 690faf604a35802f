//! The sound games keep the promises of `Table`, from openings and from blindly edited positions.

use fastrand::Rng;
use misplay_bench_games::{DEEP_SUBJECTS, SUBJECTS, Subject, Table};
use serde_json::{Value, json};

const LONGEST_GAME: usize = 3000;

/// Picks a first word before a play, so that a long list of amounts does not crowd out the other plays.
fn choose<'a>(plays: &'a [String], rng: &mut Rng) -> &'a str {
    let kinds: Vec<_> = plays.chunk_by(|a, b| a.split(' ').next() == b.split(' ').next()).collect();
    let kind = kinds[rng.usize(..kinds.len())];
    &kind[rng.usize(..kind.len())]
}

/// Plays to the end, showing `visit` each decision.
fn play_out(table: &mut dyn Table, rng: &mut Rng, mut visit: impl FnMut(&mut dyn Table, &str)) {
    for _ in 0..LONGEST_GAME {
        let plays = table.plays();
        if plays.is_empty() {
            assert!(table.position().is_none() && table.view().is_object());
            return;
        }
        assert!(plays.len() < 5000);
        let play = choose(&plays, rng);
        visit(table, play);
        table.play(play).unwrap();
    }
    panic!("the game does not end: {}", table.view());
}

fn open(subject: &Subject, seed: u32) -> Box<dyn Table> {
    (subject.start)(&(subject.opening)(seed), None).unwrap()
}

fn assert_restarts(subject: &Subject, table: &mut dyn Table) {
    let position = table.position().unwrap();
    let copy = (subject.start)(&position, None).unwrap_or_else(|why| panic!("{why}: {position}"));
    assert_eq!((copy.view(), copy.plays(), copy.position()), (table.view(), table.plays(), Some(position)));
}

fn pointers(value: &Value, pointer: String, found: &mut Vec<String>) {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => {
            items.iter().enumerate().map(|(index, item)| (index.to_string(), item)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, item)| (key.replace('/', "~1"), item)).collect(),
        _ => Vec::new(),
    };
    for (step, child) in children {
        pointers(child, format!("{pointer}/{step}"), found);
    }
    found.push(pointer);
}

fn edit(position: &mut Value, rng: &mut Rng) {
    let mut found = Vec::new();
    pointers(position, String::new(), &mut found);
    let other = position.pointer(rng.choice(&found).unwrap()).unwrap().clone();
    let target = position.pointer_mut(rng.choice(&found).unwrap()).unwrap();
    match target {
        _ if rng.u8(..5) == 0 => *target = other,
        Value::Number(number) => {
            let old = number.as_i64().unwrap_or(0);
            let extremes = [json!(0), json!(u32::MAX), json!(u64::MAX), json!(rng.u32(..3000))];
            *target = if rng.bool() { json!(old + rng.i64(-3..=3)) } else { rng.choice(extremes).unwrap() };
        }
        Value::String(text) => {
            let mut letters: Vec<char> = text.chars().collect();
            rng.shuffle(&mut letters);
            *text = String::from_iter(letters);
        }
        Value::Array(items) if !items.is_empty() => match rng.u8(..3) {
            0 => rng.shuffle(items),
            1 => items.truncate(rng.usize(..items.len())),
            _ => items.push(items[0].clone()),
        },
        Value::Object(fields) => fields.retain(|_, _| rng.u8(..5) > 0),
        _ => *target = json!(rng.u8(..7)),
    }
}

#[test]
fn a_position_restarts_to_the_same_game() {
    for subject in SUBJECTS.iter().chain(&DEEP_SUBJECTS) {
        for seed in 0..5 {
            let rng = &mut Rng::with_seed(seed.into());
            play_out(&mut *open(subject, seed), rng, |table, _| assert_restarts(subject, table));
        }
    }
}

#[test]
fn other_text_is_refused_and_changes_nothing() {
    for subject in SUBJECTS.iter().chain(&DEEP_SUBJECTS) {
        let mut earlier = String::new();
        play_out(&mut *open(subject, 7), &mut Rng::with_seed(7), |table, play| {
            let (before, legal) = (table.position(), table.plays());
            let near = [format!("{play} "), play.replace(' ', " +"), play[1..].to_owned(), "é".to_owned()];
            for text in near.iter().chain([&earlier]).filter(|text| !legal.contains(text)) {
                assert!(table.play(text).is_err(), "{} accepts {text:?}", subject.name);
            }
            assert_eq!(table.position(), before);
            earlier = play.to_owned();
        });
    }
}

#[test]
fn an_edited_position_is_refused_or_plays_to_the_end() {
    for subject in SUBJECTS.iter().chain(&DEEP_SUBJECTS) {
        let rng = &mut Rng::with_seed(1);
        let mut positions = Vec::new();
        for seed in 0..4 {
            positions.push((subject.opening)(seed));
            play_out(&mut *open(subject, seed), rng, |table, _| positions.extend(table.position()));
        }
        let mut accepted = 0;
        while accepted < 30 {
            let mut position = rng.choice(&positions).unwrap().clone();
            for _ in 0..rng.u8(1..4) {
                edit(&mut position, rng);
            }
            let sound = (subject.start)(&position, None);
            for fault in subject.faults {
                assert_eq!((subject.start)(&position, Some(fault.name)).err().as_ref(), sound.as_ref().err());
            }
            if let Ok(mut table) = sound {
                accepted += 1;
                play_out(&mut *table, rng, |_, _| {});
            }
        }
    }
}

#[test]
fn every_second_of_ten_faults_is_held_out() {
    for subject in &SUBJECTS {
        assert!(subject.faults.iter().map(|fault| fault.held_out).eq([false, true].repeat(5)));
        assert!((subject.start)(&(subject.opening)(0), Some("unknown")).is_err());
    }
}

#[test]
fn every_fourth_of_fourteen_deep_faults_is_for_tuning() {
    for subject in &DEEP_SUBJECTS {
        assert_eq!(subject.faults.len(), 14);
        for (number, fault) in (1..).zip(subject.faults) {
            assert_eq!(fault.name, format!("{}-{number}", subject.name));
            assert_eq!(fault.held_out, ![1, 5, 9, 13].contains(&number));
        }
        assert!((subject.start)(&(subject.opening)(0), Some("unknown")).is_err());
    }
}
