//! Who plays with whom. Each chair of each table is one row of the report.

use itertools::Itertools;

/// The bots that meet under one rule set.
pub(crate) struct Table {
    pub(crate) rule_set: usize,
    /// The bot in each chair.
    pub(crate) bots: Vec<usize>,
}

impl Table {
    /// Each game, every chair moves on by one seat.
    pub(crate) fn seat_of(&self, chair: usize, game: u64) -> usize {
        ((chair as u64 + game) % self.bots.len() as u64) as usize
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Chair {
    pub(crate) table: usize,
    pub(crate) index: usize,
    /// The row that this one is compared with: the same bot's under the first rule set.
    pub(crate) baseline: Option<usize>,
}

/// With more bots than seats every combination meets. With fewer, the bots repeat.
pub(crate) fn tables(rule_set: usize, seats: usize, bots: usize) -> impl Iterator<Item = Table> {
    let entrants = (0..bots).cycle().take(bots.max(seats));
    entrants.combinations(seats).map(move |bots| Table { rule_set, bots })
}

pub(crate) fn chairs(tables: &[Table]) -> Vec<Chair> {
    let chairs_of = |(table, at): (usize, &Table)| {
        (0..at.bots.len()).map(move |index| Chair { table, index, baseline: None })
    };
    let plain: Vec<_> = tables.iter().enumerate().flat_map(chairs_of).collect();
    let bot = |chair: &Chair| tables[chair.table].bots[chair.index];
    let baseline = |chair: &Chair| {
        let firsts = plain.iter().enumerate().filter(|(_, first)| tables[first.table].rule_set == 0);
        let same_bot = firsts.filter(|(_, first)| bot(first) == bot(chair));
        let same_company = same_bot.clone().find(|(_, first)| {
            first.index == chair.index && tables[first.table].bots == tables[chair.table].bots
        });
        same_company.or_else(|| same_bot.exactly_one().ok()).map(|(row, _)| row)
    };
    let paired = |chair: &Chair| Chair {
        baseline: baseline(chair).filter(|_| tables[chair.table].rule_set > 0),
        ..*chair
    };
    plain.iter().map(paired).collect()
}
