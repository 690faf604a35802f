//! Replays the same games with or without a listener. Callgrind counts only the `counted_` functions.
//!
//! Takes the number of games, then `listen` or nothing. Prints the plays, the events heard, and a hash of how
//! the games ended.

use std::hash::{DefaultHasher, Hasher};
use std::hint::black_box;

use domination_engine::{Card, Game, Play, Players, Setup, Verb};

const MOST_PLAYS: usize = 1000;

fn main() {
    let mut args = std::env::args().skip(1);
    let games: u32 = args.next().and_then(|games| games.parse().ok()).expect("give the number of games");
    let listening = args.next().is_some();
    let (mut played, mut heard, mut endings) = (0, 0, DefaultHasher::new());
    for seed in 0..games {
        let (mut game, plays) = record(seed);
        if listening {
            heard += counted_with_a_listener(&mut game, &plays);
        } else {
            counted_with_none(&mut game, &plays);
        }
        played += plays.len();
        endings.write(&game.encode());
    }
    println!("{played} {heard} {}", endings.finish());
}

#[inline(never)]
fn counted_with_none(game: &mut Game, plays: &[Play]) {
    for play in plays {
        game.play(play).expect("it was legal when recorded");
    }
}

/// The least that a listener can do: take each event.
#[inline(never)]
fn counted_with_a_listener(game: &mut Game, plays: &[Play]) -> u64 {
    let mut heard = 0;
    let mut listener = |event| {
        black_box(event);
        heard += 1;
    };
    for play in plays {
        game.play_with(play, &mut listener).expect("it was legal when recorded");
    }
    heard
}

/// An opening with ten random piles, and random plays that pass only when they must.
fn record(seed: u32) -> (Game, Vec<Play>) {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let mut setup = Setup::new(Players::Deal(random.usize(2..=4)));
    setup.seed = seed;
    setup.kingdom = random.choose_multiple(Card::ALL, 10).into();
    let opening = Game::new(&setup).expect("an opening is a position");
    let (mut game, mut plays) = (opening.clone(), Vec::new());
    while plays.len() < MOST_PLAYS {
        let mut legal = Vec::new();
        game.for_each_play(32, |play| legal.push(play));
        if legal.len() > 1 {
            legal.retain(|play| !matches!(play.verb, Verb::End | Verb::Buy(Card::Curse)));
        }
        let end = game.to_act().map(|seat| Play { seat, verb: Verb::End });
        let Some(play) = random.choice(legal).or(end) else { break };
        game.play(&play).expect("it was listed");
        plays.push(play);
    }
    (opening, plays)
}
