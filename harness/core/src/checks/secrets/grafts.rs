//! Takes one part of a setup from another that the generator made: its seed, or one seat's whole board.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use serde_json::Value;

use super::items::{parts, put, visit};
use crate::game::item_name;
use crate::json::{Segment, part};
use crate::random::{Dice, hash};
use crate::text::names_a_seed;

const TRIES: usize = 8;

/// Up to `count` setups. There are none if no part can be taken without making, say, a deck with two aces of spades.
pub(super) fn draw(setup: &Value, samples: &[Value], count: usize, dice: &mut Dice) -> Vec<Value> {
    let stocks = LazyCell::new(|| [setup].into_iter().chain(samples).map(stock).collect::<Vec<_>>());
    let mut attempt = || {
        let (sample, mut path) = (dice.any(samples)?, Vec::new());
        while path.is_empty() || dice.chance(0.5) {
            path.push(dice.any(&parts(part(setup, &path)?))?.0.clone());
        }
        let (own, other) = (part(setup, &path)?, part(sample, &path)?);
        let is_a_seed = matches!(path.last(), Some(Segment::Key(key)) if names_a_seed(key));
        let has_its_shape = !parts(own).is_empty() && parts(own).len() == parts(other).len();
        if own == other || !is_a_seed && !has_its_shape {
            return None;
        }
        let mut grafted = setup.clone();
        put(&mut grafted, &path, other);
        (is_a_seed || keeps_to(&stock(&grafted), &stocks)).then_some(grafted)
    };
    (0..count).filter_map(|_| (0..TRIES).find_map(|_| attempt())).collect()
}

/// The listed items, hashed and sorted: all of them, and those under each key.
type Stock = BTreeMap<Option<u64>, Vec<u64>>;

fn stock(setup: &Value) -> Stock {
    let mut stock = Stock::new();
    visit(setup, &mut Vec::new(), &mut |path, value| {
        if let [above @ .., Segment::Index(_)] = path {
            let key =
                above.iter().rev().find_map(|it| if let Segment::Key(key) = it { Some(key) } else { None });
            let name = hash(item_name(value));
            [None, Some(hash(key))].into_iter().for_each(|key| stock.entry(key).or_default().push(name));
        }
    });
    stock.values_mut().for_each(|names| names.sort_unstable());
    stock
}

/// Where the `usual` setups all hold the same items, or never one twice, so must this.
fn keeps_to(stock: &Stock, usual: &[Stock]) -> bool {
    let are_distinct = |names: &Vec<u64>| names.windows(2).all(|pair| pair[0] != pair[1]);
    usual[0].iter().all(|(key, own)| {
        let are_always = |holds: &dyn Fn(&Vec<u64>) -> bool| {
            !usual.iter().all(|it| it.get(key).is_none_or(holds)) || stock.get(key).is_some_and(holds)
        };
        are_always(&|names| names == own) && are_always(&are_distinct)
    })
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn grafts(setup: Value, sample: Value) -> Vec<Value> {
        let samples = [sample];
        let mut all: Vec<_> =
            (0..50).flat_map(|seed| draw(&setup, &samples, 1, &mut Dice::new(seed, 0))).collect();
        all.sort_by_key(Value::to_string);
        all.dedup();
        all
    }

    #[test]
    fn a_deal_keeps_its_deck_and_may_get_another_seed() {
        let deal = |seed, hands| json!({"hands": hands, "seed": seed});
        let (ours, theirs) =
            (json!([["a", "b", "c"], ["d", "e", "f"]]), json!([["a", "d", "e"], ["b", "c", "f"]]));
        assert_eq!(grafts(deal(1, &ours), deal(2, &theirs)), [deal(2, &ours), deal(1, &theirs)]);
    }

    #[test]
    fn one_seat_may_get_another_board() {
        let found =
            grafts(json!({"boards": [[1, 2, 3], [3, 4, 5]]}), json!({"boards": [[5, 6, 7], [2, 3, 4]]}));
        assert!(found.contains(&json!({"boards": [[1, 2, 3], [2, 3, 4]]})));
    }
}
