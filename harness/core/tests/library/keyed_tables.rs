//! A fault that shows under each key of a table, such as the price of each good, gets one report.

use std::collections::BTreeMap;

use misplay::arbitrary::{self, Unstructured};
use misplay::generate::below;
use misplay::{Check, Game, Listing, Refusal, Rules, Start};

const GOODS: [&str; 3] = ["salt", "silk", "tea"];

type Prices = BTreeMap<String, usize>;

/// Whether the engine forgets to lower this good from this price.
struct Market(fn(&str, usize) -> bool);

struct Side(Prices, Market);

impl Rules<Market> for Side {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        plays.extend(self.0.iter().filter(|(_, price)| **price > 0).map(|(good, _)| format!("sell {good}")));
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let Self(prices, Market(forgets)) = self;
        let good = play.strip_prefix("sell ").unwrap_or_default();
        let price = prices.get_mut(good).filter(|price| **price > 0).ok_or("nobody buys that")?;
        *price -= usize::from(!forgets(good, *price));
        Ok(())
    }

    fn view(&self) -> BTreeMap<String, Prices> {
        [("prices".into(), self.0.clone())].into()
    }

    fn is_over(&self) -> Option<bool> {
        Some(self.0.values().all(|price| *price == 0))
    }
}

impl Game for Market {
    type Setup = Prices;
    type Play = String;
    type View = BTreeMap<String, Prices>;
    type Model = Side;
    type Engine = Side;

    fn name(&self) -> &str {
        "market"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Prices> {
        Ok(GOODS.map(|good| (good.into(), below(u, 12))).into())
    }

    fn model(&self, prices: &Prices) -> Option<Side> {
        Some(Side(prices.clone(), Self(|_, _| false)))
    }

    fn engine(&self, prices: &Prices) -> Side {
        Side(prices.clone(), Self(self.0))
    }
}

fn reports(fault: fn(&str, usize) -> bool) -> usize {
    Check::new(&Market(fault)).seed(1).cases(300).keep_going(true).run().unwrap().findings.len()
}

#[test]
fn one_fault_under_every_key_gets_one_report() {
    assert_eq!(reports(|_, price| price == 9), 1);
}

#[test]
fn two_faults_under_two_keys_get_two_reports() {
    assert_eq!(reports(|good, price| [("salt", 9), ("tea", 10)].contains(&(good, price))), 2);
}
