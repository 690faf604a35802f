//! Who plays with whom. Each chair of each table is one row of the report.

use itertools::Itertools;

/// The bots that meet under one rule set.
pub(crate) struct Table {
    pub(crate) rule_set: usize,
    /// The bot in each chair.
    pub(crate) bots: Vec<usize>,
    /// As many as the chairs, but for a lone bot that has one row.
    pub(crate) seats: usize,
}

impl Table {
    /// Each game, every chair moves on by one seat.
    pub(crate) fn seat_of(&self, chair: usize, game: u64) -> usize {
        ((chair as u64 + game) % self.bots.len() as u64) as usize
    }

    pub(crate) fn bot_in(&self, seat: usize, game: u64) -> usize {
        let chairs = self.bots.len();
        self.bots[(seat + chairs - self.seat_of(0, game)) % chairs]
    }

    /// The bot in a chair, and how many chairs before it have the same.
    fn entrant(&self, chair: usize) -> (usize, usize) {
        let bot = self.bots[chair];
        (bot, self.bots[..chair].iter().filter(|&&other| other == bot).count())
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Chair {
    pub(crate) table: usize,
    pub(crate) index: usize,
    /// The row that this one is compared with: the same bot's under the first rule set.
    pub(crate) baseline: Option<usize>,
    /// From 1, where several players of the run have this bot's name.
    pub(crate) copy: Option<usize>,
}

/// With more bots than seats every combination meets. With fewer, the bots repeat.
pub(crate) fn tables(rule_set: usize, seats: usize, bots: usize) -> impl Iterator<Item = Table> {
    let entrants = (0..bots).cycle().take(bots.max(seats));
    entrants.combinations(seats).map(move |bots| Table { rule_set, bots, seats })
}

pub(crate) fn chairs(tables: &[Table], names: &[String]) -> Vec<Chair> {
    let places =
        || (0..tables.len()).flat_map(|table| (0..tables[table].bots.len()).map(move |it| (table, it)));
    let entrants = places().map(|(table, index)| tables[table].entrant(index)).sorted().dedup().collect_vec();
    let chair = |(table, index): (usize, usize)| {
        let own = tables[table].entrant(index);
        let mut namesakes = entrants.iter().filter(|(bot, _)| names[*bot] == names[own.0]);
        let has_namesakes = namesakes.clone().count() > 1;
        let copy = namesakes.position(|entrant| *entrant == own).filter(|_| has_namesakes);
        Chair { table, index, baseline: None, copy: copy.map(|copy| copy + 1) }
    };
    let plain: Vec<_> = places().map(chair).collect();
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
