//! What must hold at every step of seeded random games.

use std::collections::BTreeSet;

use domination_model::{Card, Ending, Label, Model, Note, Play, Players, Question, Seat, Setup, Verb};

struct Dice(u64);

impl Dice {
    fn below(&mut self, n: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % n
    }

    fn one_of<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }

    fn up_to<T: Clone>(&mut self, most: usize, items: &[T]) -> Vec<T> {
        (0..self.below(most + 1)).map(|_| self.one_of(items)).collect()
    }
}

fn random_setup(dice: &mut Dice) -> Setup {
    let kingdom = dice.up_to(8, Card::ALL);
    let cards = [&kingdom, &kingdom, Card::BASIC].concat();
    let seats = (0..=dice.below(6)).map(|_| {
        let mut seat = Seat::default();
        [seat.hand, seat.deck, seat.discard] = [7, 4, 4].map(|most| dice.up_to(most, &cards));
        seat
    });
    let mut setup = Setup::new(Players::Seats(seats.collect()));
    setup.supply = dice.up_to(12, &cards).into_iter().map(|card| (card, dice.below(3) as u32)).collect();
    setup.kingdom = kingdom;
    setup.seed = dice.below(1 << 30) as u32;
    setup.ending = dice.one_of(&[Ending::Short, Ending::Long]);
    setup.actions = 3;
    setup
}

/// Calls `check` on every state of `games` games, with the legal plays if there are not too many to list.
fn each_state(games: u64, mut check: impl FnMut(&Model, Option<&[Play]>)) {
    for game in 0..games {
        let mut dice = Dice(game);
        let mut model = Model::new(&random_setup(&mut dice)).unwrap();
        for _ in 0..100 {
            let mut plays = Vec::new();
            let complete = model.plays(200, &mut plays);
            check(&model, complete.then_some(&plays));
            assert_eq!(plays.is_empty(), model.to_act().is_none());
            if plays.is_empty() {
                break;
            }
            model.play(&dice.one_of(&plays)).unwrap();
        }
    }
}

/// The spelling under which `plays` would list a play.
fn as_listed(mut play: Play, model: &Model) -> Play {
    match (&mut play.verb, model.question()) {
        (Verb::Pick(cards), Some(Question::Pick { in_order: false, .. })) => cards.sort(),
        (Verb::Choose(labels), _) => labels.sort(),
        _ => {}
    }
    play
}

#[test]
fn the_listed_plays_are_the_accepted_ones_and_a_refusal_changes_nothing() {
    let mut dice = Dice(0);
    each_state(500, |model, plays| {
        let Some(plays) = plays else { return };
        assert!(plays.is_sorted_by(|a, b| a < b), "{plays:?}");
        let mut verbs = vec![Verb::End, Verb::Done, Verb::Yes, Verb::No];
        verbs.extend(
            Card::ALL.iter().flat_map(|&card| [Verb::Play(card), Verb::Buy(card), Verb::React(card)]),
        );
        for _ in 0..20 {
            verbs.push(Verb::Choose(dice.up_to(2, Label::ALL).into()));
            if let Some(Question::Pick { from, max, .. }) = model.question() {
                verbs.push(Verb::Pick(dice.up_to(max + 1, &[from, &[Card::Gold][..]].concat()).into()));
            }
        }
        let seat = model.to_act().unwrap_or(0);
        let by_another = plays.iter().map(|play| Play { seat: seat + 1, ..play.clone() });
        let mut copy = model.clone();
        for play in verbs.into_iter().map(|verb| Play { seat, verb }).chain(by_another).chain(plays.to_vec())
        {
            let accepted = copy.play(&play).is_ok();
            assert_eq!(accepted, plays.contains(&as_listed(play.clone(), model)), "{play} in {model:?}");
            if accepted {
                copy = model.clone();
            }
        }
        assert_eq!((&copy, copy.notes()), (model, model.notes()));
    });
}

#[test]
fn an_open_pick_has_more_than_one_answer() {
    each_state(2000, |model, plays| {
        if let (Some(Question::Pick { .. }), Some(plays)) = (model.question(), plays) {
            assert!(plays.len() > 1, "{model:?}");
        }
    });
}

#[test]
fn a_position_starts_the_same_game() {
    let mut positions = 0;
    each_state(2000, |model, _| {
        if let Some(setup) = model.position() {
            assert_eq!(&Model::new(&setup).unwrap(), model);
            positions += 1;
        }
    });
    assert!(positions > 10_000, "{positions}");
}

#[test]
fn random_play_meets_every_note() {
    let mut met = BTreeSet::new();
    each_state(5000, |model, _| met.extend(model.notes().iter()));
    assert_eq!(Vec::from_iter(met), Note::ALL);
}
