//! The course of a turn, and the end of the game.

use smallvec::SmallVec;

use crate::table::{Lasting, Table};
use crate::words::{Run, Zone};
use crate::{Card, Ending, Note, Phase, Player, Setup};

impl Run<'_> {
    pub(crate) fn end_action_phase(&mut self) {
        let me = self.table.turn;
        let treasures = self.player(me).hand.only(Card::is_treasure);
        for &treasure in treasures.iter() {
            self.shift(me, treasure, Zone::Hand, Zone::InPlay);
            self.table.coins = self.table.coins.saturating_add(treasure.worth());
        }
        let merchants = self.table.lasting.merchants;
        if self.notes.add_if(merchants > 0 && treasures.contains(&Card::Silver), Note::MerchantPaid) {
            self.table.coins = self.table.coins.saturating_add(merchants);
        }
        self.table.lasting = Lasting::default();
        self.table.phase = Phase::Buy;
    }

    pub(crate) fn buy(&mut self, card: Card) {
        self.table.buys -= 1;
        self.table.coins -= card.cost();
        self.gain(self.table.turn, card, Zone::Discard);
    }

    pub(crate) fn end_buy_phase(&mut self) {
        let me = self.table.turn;
        self.table.players[me].draw_new_hand(self.table.seed, me);
        let over = self.meets_an_ending();
        let table = &mut *self.table;
        if over {
            (table.phase, table.actions, table.buys, table.coins) = (Phase::Over, 0, 0, 0);
            let winners = table.winners().len();
            self.notes.add_if(winners > 1, Note::SharedWin);
            self.notes.add_if(winners < table.leaders().len(), Note::TieBroken);
        } else {
            (table.phase, table.actions, table.buys, table.coins) = (Phase::Action, 1, 1, 0);
            table.turn = (me + 1) % table.players.len();
        }
    }

    // `|` rather than `||`, so that every ending that holds is noted.
    fn meets_an_ending(&mut self) -> bool {
        let Run { table, notes, .. } = self;
        match table.ending {
            Ending::Short => {
                let piles = if table.players.len() >= 5 { 4 } else { 3 };
                notes.add_if(table.left(Card::Province) == Some(0), Note::ProvincesGone)
                    | notes.add_if(table.left(Card::Colony) == Some(0), Note::ColoniesGone)
                    | notes.add_if(table.empty_piles() >= piles, Note::PilesGone)
            }
            Ending::Long => {
                let at_stake: i64 =
                    table.supply.iter().map(|&(card, n)| card.points().abs() * i64::from(n)).sum();
                notes.add_if(!table.on_offer().any(Card::is_victory), Note::NoVictoryLeft)
                    | notes.add_if(table.margin().is_some_and(|lead| lead > at_stake), Note::MarginOutOfReach)
            }
        }
    }
}

impl Table {
    /// The leader's margin over the runner-up. A player alone has none.
    fn margin(&self) -> Option<i64> {
        let mut scores: SmallVec<[i64; Setup::MAX_PLAYERS]> =
            self.players.iter().map(Player::score).collect();
        scores.sort_unstable();
        Some(scores.pop()? - scores.pop()?)
    }

    fn leaders(&self) -> Vec<usize> {
        let best = self.players.iter().map(Player::score).max();
        (0..self.players.len()).filter(|&seat| Some(self.players[seat].score()) == best).collect()
    }

    pub(crate) fn winners(&self) -> Vec<usize> {
        if self.phase != Phase::Over {
            return Vec::new();
        }
        let mut leaders = self.leaders();
        let had_a_turn_fewer = |&seat: &usize| seat > self.turn;
        if leaders.iter().any(had_a_turn_fewer) {
            leaders.retain(had_a_turn_fewer);
        }
        leaders
    }
}
