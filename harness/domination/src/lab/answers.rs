//! How a buy list answers each question of the game.

use domination_engine::rules::{Pick, Place};
use domination_engine::{Asking, Card, Label, Play, Verb};

use super::rule::Rule;
use super::{BuyList, Sight};

/// What a list asks for outweighs any card's price.
const LISTED: i64 = 100;

impl BuyList {
    /// Its play in an action or a buy phase, which takes no list of the legal ones. `None` if a card asks something.
    #[inline]
    pub(super) fn play_or_buy(&self, sight: &Sight<'_>) -> Option<Play> {
        let verb = match sight.asking() {
            Asking::Action if sight.actions() > 0 => {
                first_wanted(&self.play, sight, |card| sight.hand().contains(&card))
                    .map_or(Verb::End, Verb::Play)
            }
            Asking::Buy if sight.buys() > 0 => {
                let is_on_offer = |card: Card| card.cost() <= sight.coins() && sight.left(card) > 0;
                first_wanted(&self.buy, sight, is_on_offer).map_or(Verb::End, Verb::Buy)
            }
            Asking::Action | Asking::Buy => Verb::End,
            _ => return None,
        };
        Some(Play { seat: sight.seat(), verb })
    }

    /// Its answer to a card: one of `plays`, in which `done` and `no` come last.
    pub(super) fn answer<'p>(&self, sight: &Sight<'_>, plays: &'p [Play]) -> &'p Play {
        let (last, others) = plays.split_last().expect("a bot is asked only when it has a play");
        let answer = match others.first().map(|play| &play.verb) {
            None => None,
            Some(Verb::React(_)) => {
                others.iter().find(|play| play.verb == Verb::React(Card::Moat)).or(others.first())
            }
            Some(Verb::Yes) => others
                .first()
                .filter(|_| sight.asked_by().is_none_or(|card| rank(&self.decline, sight, card).is_none())),
            // In reverse, so that the first of equals is taken.
            Some(_) => plays.iter().rev().max_by_key(|play| self.merit(sight, &play.verb)),
        };
        answer.unwrap_or(last)
    }

    fn merit(&self, sight: &Sight<'_>, verb: &Verb) -> i64 {
        match (verb, sight.pick()) {
            (Verb::Pick(cards), Some(pick)) => {
                cards.iter().map(|&card| self.merit_of_card(sight, pick, card)).sum()
            }
            (Verb::Choose(labels), _) => labels.iter().map(|&label| self.merit_of_label(label)).sum(),
            _ => 0,
        }
    }

    /// Above zero for a card that the bot would pick even if it need not.
    fn merit_of_card(&self, sight: &Sight<'_>, pick: Pick, card: Card) -> i64 {
        let price = if card.is_curse() { -1 } else { i64::from(card.cost()) + 1 };
        let use_in_hand = if card.is_action() || card.is_treasure() { price } else { -1 };
        let listed = |rules| rank(rules, sight, card).map(|rank| LISTED * rank);
        match (pick.from, pick.to) {
            (_, Place::Trash) => listed(&self.trash).unwrap_or(-price),
            (Place::Supply | Place::Trash, _) => listed(&self.buy).unwrap_or(price),
            (_, Place::InPlay) => listed(&self.play).unwrap_or(price),
            (Place::Discard, _) => use_in_hand,
            _ => -use_in_hand,
        }
    }

    fn merit_of_label(&self, label: Label) -> i64 {
        self.choose.iter().position(|&listed| listed == label).map_or(0, |at| (self.choose.len() - at) as i64)
    }
}

#[inline]
fn first_wanted(rules: &[Rule], sight: &Sight<'_>, is_on_offer: impl Fn(Card) -> bool) -> Option<Card> {
    rules.iter().find(|rule| is_on_offer(rule.card) && rule.holds(sight)).map(|rule| rule.card)
}

/// From 1 up, the higher the earlier a rule that holds names the card.
fn rank(rules: &[Rule], sight: &Sight<'_>, card: Card) -> Option<i64> {
    rules.iter().position(|rule| rule.card == card && rule.holds(sight)).map(|at| (rules.len() - at) as i64)
}
