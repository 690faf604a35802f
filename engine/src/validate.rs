//! What a state from outside must satisfy.
//!
//! Every play and step keeps each of these true, so a game that was accepted can be stored and read again however
//! it goes on. Whether a real game could have reached it is not asked: the rules hold from any position.

use crate::choice::Choice;
use crate::pile::Matcher;
use crate::rules::{Rewrites, Rule};
use crate::supply::BASIC;
use crate::{Game, MAX_COUNT, MAX_PLAYERS, Phase, Player};

/// On failure, what is wrong.
type Verdict = Result<(), &'static str>;

fn require(holds: bool, otherwise: &'static str) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

impl Game {
    pub(crate) fn validate(&self) -> Verdict {
        let table = &self.table;
        require((1..=MAX_PLAYERS).contains(&table.players.len()), "there are not 1 to 6 players")?;
        require(table.turn < table.players.len(), "the turn is at an empty seat")?;
        require(table.rewrites.index() < Rewrites::SETS, "an unknown rewrite is in force")?;
        require(table.trash.is_sorted(), "the trash is out of order")?;
        require(self.supply().is_sorted_by(|a, b| a.0 < b.0), "a supply pile is repeated or out of order")?;
        require(BASIC.iter().all(|&card| table.supply.size(card).is_some()), "a basic pile is missing")?;

        let mut counts = [table.actions, table.buys, table.coins, table.silver_bonus]
            .into_iter()
            .chain(self.supply().iter().map(|pile| pile.1))
            .chain(table.players.iter().map(|player| player.tokens));
        require(counts.all(|count| count <= MAX_COUNT), "a count is over the limit")?;

        if table.phase != Phase::Action {
            let at_rest =
                self.open_choice().is_none() && table.rewrites == Rewrites::NONE && table.silver_bonus == 0;
            require(at_rest, "a card is at work outside the action phase")?;
        }
        if table.phase == Phase::Over {
            require([table.actions, table.buys, table.coins] == [0; 3], "a turn goes on after the end")?;
            require(table.meets_ending(), "the game is over without meeting its ending")?;
        }
        table.players.iter().try_for_each(|player| self.validate_player(player))
    }

    fn validate_player(&self, player: &Player) -> Verdict {
        let Player { hand, discard, in_play, aside, window, queue, .. } = player;
        let piles = [hand, discard, in_play, aside, window];
        require(piles.iter().all(|pile| pile.is_sorted()), "a pile is out of order")?;
        queue.iter().try_for_each(|choice| self.validate_choice(choice))?;

        require(window.iter().all(|card| card.is_reaction()), "a window holds a card that is no Reaction")?;
        require(
            window.is_empty() || queue.iter().any(|choice| choice.attack),
            "a window is open with no attack",
        )?;
        // While a reaction is being carried out, the window has not been trimmed yet.
        let mut held = Matcher::new(hand.iter().copied());
        let backed = !player.faces_attack() || window.iter().all(|&card| held.take(card));
        require(backed, "a window offers a card that is not in the hand")
    }

    fn validate_choice(&self, choice: &Choice) -> Verdict {
        let node = self.book.get(choice.node).ok_or("a choice is not in the rulebook")?;
        require(choice.attack == node.attack, "an attack flag is not as the card gave it")?;
        let values = choice.stack.values().ok_or("a stack is malformed")?;
        let names = |set: u32, count, options| set.count_ones() as usize == count && set >> options == 0;
        let fits = match (node.rule, choice.next_op, values) {
            (Rule::StackChoice { ops, .. }, next_op, _) => usize::from(next_op) < ops.len(),
            (Rule::Or(options), 0, &[set]) => names(set, 1, options.len()),
            (Rule::PickN { count, options }, 0, &[set]) => names(set, *count, options.len()),
            (Rule::Option { .. }, 0, [0 | 1]) | (_, 0, []) => true,
            _ => false,
        };
        require(fits, "a choice's progress does not fit its rule")
    }
}
