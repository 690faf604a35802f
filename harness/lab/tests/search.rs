//! The bot `search` under a `RuleSet`. One player is shown a number below 4, or is not, and wins by naming it.

use misplay::Refusal;
use misplay_lab::{Bot, Dice, Experiment, Row, RuleSet, Scorecard};
use serde_json::{Value, json};

#[derive(Clone, Copy)]
enum Guess {
    /// Only a 3 wins, whatever the seed.
    Fixed,
    Secret,
    SecretWithARedeal,
    ShownWithARedeal,
}

struct Game {
    number: usize,
    guess: Option<usize>,
}

impl RuleSet for Guess {
    type State = Game;
    type Play = usize;
    type Sight<'s> = ();

    fn name(&self) -> &str {
        "guess"
    }

    fn seats(&self) -> usize {
        1
    }

    fn start(&self, seed: u32) -> Game {
        Game { number: if matches!(self, Self::Fixed) { 3 } else { seed as usize % 4 }, guess: None }
    }

    fn to_act(&self, game: &Game) -> Option<usize> {
        game.guess.is_none().then_some(0)
    }

    fn plays(&self, _: &Game, plays: &mut Vec<usize>) {
        plays.extend(0..4);
    }

    fn sight(&self, _: &Game, _: usize) {}

    fn play(&self, game: &mut Game, &guess: &usize, _: &mut Scorecard) -> Result<(), Refusal> {
        game.guess = Some(guess);
        Ok(())
    }

    fn finish(&self, game: &Game, card: &mut Scorecard) {
        if game.guess == Some(game.number) {
            card.win(0);
        }
    }

    fn setup(&self, seed: u32) -> Value {
        json!({"seed": seed})
    }

    fn spell(&self, guess: &usize) -> String {
        format!("guess {guess}")
    }

    fn redeal(&self, game: &Game, _: usize, dice: &mut Dice) -> Option<Game> {
        match self {
            Self::Fixed | Self::Secret => None,
            Self::SecretWithARedeal => Some(Game { number: dice.below(4), ..*game }),
            Self::ShownWithARedeal => Some(Game { ..*game }),
        }
    }
}

fn row(rules: Guess) -> Row {
    let experiment = Experiment::new("guess", vec![], vec![rules], vec![Bot::search()]).unwrap();
    experiment.games(300).unwrap().run().unwrap().rows.remove(0)
}

#[test]
fn it_finds_the_number_that_it_may_know() {
    assert_eq!([Guess::Fixed, Guess::ShownWithARedeal].map(|it| row(it).number("wins")), [Some(1.0); 2]);
}

#[test]
fn it_can_only_guess_a_secret() {
    for (rules, caveat) in
        [(Guess::Secret, json!("sees every play")), (Guess::SecretWithARedeal, Value::Null)]
    {
        let row = row(rules);
        assert!(row.number("wins_low") < Some(0.25) && row.number("wins_high") > Some(0.25), "{row:?}");
        assert_eq!(*row.get("caveat"), caveat);
    }
}
