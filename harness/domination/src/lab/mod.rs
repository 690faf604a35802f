//! Domination in the lab: its rule sets, its counters, and bots that follow buy lists.
//!
//! ```
//! use misplay_domination::lab::{BuyList, Variant, experiment};
//!
//! let text = "format = 1\nbuy = ['Province', 'Gold', 'Militia if Militia owned < 2', 'Silver']";
//! let militia = BuyList::parse("militia.toml", text)?;
//! let variant = Variant::new("duel", 2, &militia.kingdom(), Default::default())?;
//! let report = experiment(vec![variant], vec![militia.bot(), misplay_lab::Bot::random()])?.games(50)?.run()?;
//! assert!(report.rows[0].number("wins") > Some(0.9));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod buy_list;
mod counters;
mod redeal;
mod rule;
mod sight;
mod variant;

use misplay_lab::{Bot, Experiment};

pub use self::buy_list::BuyList;
pub use self::counters::counters;
pub use self::sight::Sight;
pub use self::variant::{Running, Variant, kingdom_cards};
use crate::Domination;

/// These bots under these rule sets, with Domination's [`counters`].
pub fn experiment(variants: Vec<Variant>, bots: Vec<Bot<Variant>>) -> Result<Experiment, misplay::Error> {
    Experiment::new(Domination::NAME, counters(), variants, bots)
}
