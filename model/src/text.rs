//! What each card does, in the order of the table in the rules.

use crate::Card::{self, *};
use crate::words::Zone::{Aside, Deck, Discard, Hand, InPlay, Supply, Trash};
use crate::words::{ANY, Run, Step};
use crate::{Label, Note};

impl Run<'_> {
    /// Follows an Action for the player whose turn it is.
    // Laid out by row, so that it reads beside the rules.
    #[rustfmt::skip]
    pub(crate) fn follow(&mut self, card: Card) -> Step {
        let me = self.table.turn;
        match card {
            Copper | Silver | Gold | Platinum | Estate | Duchy | Province | Colony | Curse | Gardens | Harem => {
                unreachable!("only Actions are followed")
            }
            Cellar => {
                self.actions(1);
                let discarded = self.pick(me, 0..=ANY, Discard)?;
                self.draw(me, discarded.len());
            }
            Chapel => { self.pick(me, 0..=4, Trash)?; }
            Consolation => if self.holds(me, Estate) { self.coins(2); },
            Courtyard => { self.cards(3).pick(me, 1..=1, Deck)?; }
            Lurker => {
                match self.actions(1).choose(me, &[Label::Trash, Label::Gain])? {
                    Label::Trash => self.pick_among(me, 1..=1, Card::is_action, Supply, Trash)?,
                    _ => self.pick_among(me, 1..=1, Card::is_action, Trash, Discard)?,
                };
            }
            Moat => { self.cards(2); }
            Pawn => {
                for option in self.choose_several(me, 2, &[Label::Cards, Label::Actions, Label::Buys, Label::Coins])? {
                    match option {
                        Label::Cards => self.cards(1),
                        Label::Actions => self.actions(1),
                        Label::Buys => self.buys(1),
                        _ => self.coins(1),
                    };
                }
            }
            SecretChamber => {
                let discarded = self.pick(me, 0..=ANY, Discard)?;
                self.coins(discarded.len() as u32);
            }
            Settlers => { self.cards(1).actions(1).pick_among(me, 0..=1, |c| c == Copper, Discard, Hand)?; }
            Chameleon => {
                self.actions(1);
                self.table.lasting.chameleon = !self.table.lasting.chameleon;
            }
            GreatHall => { self.cards(1).actions(1); }
            Harbinger => { self.cards(1).actions(1).pick_among(me, 0..=1, |_| true, Discard, Deck)?; }
            Merchant => {
                self.cards(1).actions(1);
                self.table.lasting.merchants += 1;
            }
            Oasis => { self.cards(1).actions(1).coins(1).pick(me, 1..=1, Discard)?; }
            SnowyVillage => {
                self.cards(1).actions(4).buys(1);
                self.table.lasting.snowy_village = true;
            }
            Steward => match self.choose(me, &[Label::Cards, Label::Coins, Label::Trash])? {
                Label::Cards => { self.cards(2); }
                Label::Coins => { self.coins(2); }
                _ => { self.pick(me, 2..=2, Trash)?; }
            },
            Vassal => {
                self.coins(2);
                if let Some(top) = self.top_card(me, Discard) && top.is_action() && self.ask(me)? {
                    self.shift(me, top, Discard, InPlay);
                    self.then_follow(top, 1);
                }
            }
            Village => { self.cards(1).actions(2); }
            Woodcutter => { self.buys(1).coins(2); }
            Workshop => self.gain_up_to(4, Discard)?,
            Armory => self.gain_up_to(4, Deck)?,
            Baron => {
                self.buys(1);
                if self.may_give_up(me, Estate, Discard)? { self.coins(4); } else { self.gain(me, Estate, Discard); }
            }
            Bureaucrat => {
                self.gain(me, Silver, Deck);
                self.attack(|run, victim| run.pick_among(victim, 1..=1, Card::is_victory, Hand, Deck).map(drop))?;
            }
            Catpurse => self.coins(2).attack(|run, victim| {
                if run.holds(victim, Copper) { run.shift(victim, Copper, Hand, Discard); }
                Ok(())
            })?,
            Goldfish => if self.buys(1).flip(me) { self.gain(me, Gold, Hand); },
            Innkeeper => match self.actions(1).choose(me, &[Label::One, Label::Three, Label::Five])? {
                Label::One => { self.cards(1); }
                Label::Three => { self.cards(3).pick(me, 3..=3, Discard)?; }
                _ => { self.cards(5).pick(me, 6..=6, Discard)?; }
            },
            Militia => self.coins(2).attack(|run, victim| run.discard_down_to(victim, 3))?,
            Mill => {
                self.cards(1).actions(1);
                if !self.player(me).hand.is_empty() && self.ask(me)? && self.pick(me, 2..=2, Discard)?.len() == 2 {
                    self.coins(2);
                }
            }
            Moneylender => if self.may_give_up(me, Copper, Trash)? { self.coins(3); },
            Monument => {
                self.coins(2);
                self.player(me).tokens = self.player(me).tokens.saturating_add(1);
            }
            Poacher => {
                let empty = self.table.empty_piles();
                self.cards(1).actions(1).coins(1).pick(me, empty..=empty, Discard)?;
            }
            Remodel => if let Some(trashed) = self.pick(me, 1..=1, Trash)?.pop() {
                self.gain_up_to(trashed.cost() + 2, Discard)?;
            },
            Smithy => { self.cards(3); }
            SpiceMerchant => if self.may_pick(me, Card::is_treasure, Trash)?.is_some() {
                match self.choose(me, &[Label::Cards, Label::Coins])? {
                    Label::Cards => self.cards(2).actions(1),
                    _ => self.buys(1).coins(2),
                };
            },
            ThroneRoom => if let Some(action) = self.may_pick(me, Card::is_action, InPlay)? {
                self.notes.add_if(action == ThroneRoom, Note::NestedThroneRoom);
                self.then_follow(action, 2);
            },
            WorkersVillage => { self.cards(1).actions(2).buys(1); }
            Bandit => {
                self.gain(me, Gold, Discard);
                self.attack(|run, victim| {
                    run.top_cards(victim, 2, Aside);
                    run.pick_among(victim, 1..=1, |c| c.is_treasure() && c != Copper, Aside, Trash)?;
                    run.discard_all(victim, Aside);
                    Ok(())
                })?;
            }
            Bazaar => { self.cards(1).actions(2).coins(1); }
            CouncilRoom => {
                self.cards(4).buys(1);
                for other in self.others() { self.draw(other, 1); }
            }
            CountingHouse => { self.pick_among(me, 0..=ANY, |c| c == Copper, Discard, Hand)?; }
            Festival => { self.actions(2).buys(1).coins(2); }
            HuntingLodge => if self.cards(1).actions(2).ask(me)? {
                self.discard_all(me, Hand);
                self.cards(5);
            },
            JunkDealer => { self.cards(1).actions(1).coins(1).pick(me, 1..=1, Trash)?; }
            Laboratory => { self.cards(2).actions(1); }
            Library => {
                while self.player(me).hand.len() < 7 && let Some(top) = self.top_card(me, Aside) {
                    if !(top.is_action() && self.ask(me)?) { self.shift(me, top, Aside, Hand); }
                }
                self.discard_all(me, Aside);
            }
            Margrave => self.cards(3).buys(1).attack(|run, victim| {
                run.draw(victim, 1);
                run.discard_down_to(victim, 3)
            })?,
            Market => { self.cards(1).actions(1).buys(1).coins(1); }
            Mine => if let Some(trashed) = self.may_pick(me, Card::is_treasure, Trash)? {
                self.gain_one(|c| c.is_treasure() && c.cost() <= trashed.cost() + 3, Hand)?;
            },
            Mountebank => self.coins(2).attack(|run, victim| {
                if !run.may_give_up(victim, Curse, Discard)? {
                    run.gain(victim, Curse, Discard);
                    run.gain(victim, Copper, Discard);
                }
                Ok(())
            })?,
            OldWitch => self.cards(3).attack(|run, victim| {
                run.gain(victim, Curse, Discard);
                run.may_pick(victim, |c| c == Curse, Trash).map(drop)
            })?,
            Scholar => {
                self.discard_all(me, Hand);
                self.cards(7);
            }
            Sentry => {
                self.cards(1).actions(1).top_cards(me, 2, Aside);
                self.pick_among(me, 0..=ANY, |_| true, Aside, Trash)?;
                self.pick_among(me, 0..=ANY, |_| true, Aside, Discard)?;
                self.pick_in_order(me, ANY, Aside)?;
            }
            Stables => if self.may_pick(me, Card::is_treasure, Discard)?.is_some() { self.cards(3).actions(1); },
            Torturer => self.cards(3).attack(|run, victim| {
                match run.choose(victim, &[Label::Discard, Label::Curse])? {
                    Label::Discard => { run.pick(victim, 2..=2, Discard)?; }
                    _ => run.gain(victim, Curse, Hand),
                }
                Ok(())
            })?,
            TradingPost => if self.pick(me, 2..=2, Trash)?.len() == 2 { self.gain(me, Silver, Hand); },
            Witch => self.cards(2).attack(|run, victim| {
                run.gain(victim, Curse, Discard);
                Ok(())
            })?,
            Altar => {
                self.pick(me, 1..=1, Trash)?;
                self.gain_up_to(5, Discard)?;
            }
            Artisan => {
                self.gain_up_to(5, Hand)?;
                self.pick(me, 1..=1, Deck)?;
            }
            Nobles => match self.choose(me, &[Label::Cards, Label::Actions])? {
                Label::Cards => { self.cards(3); }
                _ => { self.actions(2); }
            },
            Expand => if let Some(trashed) = self.pick(me, 1..=1, Trash)?.pop() {
                self.gain_up_to(trashed.cost() + 3, Discard)?;
            },
        }
        Ok(())
    }

    /// Carries out a Reaction. Returns whether it blocks the attack.
    pub(crate) fn react(&mut self, victim: usize, card: Card) -> Step<bool> {
        match card {
            Moat => Ok(true),
            SecretChamber => {
                self.draw(victim, 2);
                self.pick_in_order(victim, 2, Hand)?;
                Ok(false)
            }
            _ => unreachable!("only Reactions enter a window"),
        }
    }
}
