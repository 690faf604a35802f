//! The text of every card.
//!
//! Stored games hold the numbers of these nodes and instructions: see [`FORMAT_VERSION`](crate::FORMAT_VERSION)
//! before changing a tree.

use super::Count::{All, AllBut, Exactly, PerEmptyPile, UpTo};
use super::Filter::{Action, Named, Treasure, TreasureExcept, Victory};
use super::Place::{Aside, Deck, Discard, Hand, InPlay, Supply, Trash};
use super::Rule::{GainActions as actions, GainBuys as buys, GainCards as cards};
use super::{Bonus, Condition, Count, Filter, Op, Pick, Place, Reaction, Rewrite, Rule, Target};
use crate::Card::{self, *};
use crate::Label;

const ANY_NUMBER: Count = Count::Any;
const ANY_CARD: Filter = Filter::Any;

/// What playing `card` does.
pub(super) fn text(card: Card) -> Rule {
    match card {
        Colony | Copper | Curse | Duchy | Estate | Gardens | Gold | Harem | Platinum | Province | Silver => {
            Rule::NOTHING
        }
        Altar => and([trash(Exactly(1)), gain_up_to(5, Discard)]),
        Armory => gain_up_to(4, Deck),
        Artisan => and([gain_up_to(5, Hand), pick(Exactly(1), ANY_CARD, Hand, Deck)]),
        Bandit => and([
            gain(Gold, Discard),
            attack(and([
                set_aside(2),
                pick(Exactly(1), TreasureExcept(Copper), Aside, Trash),
                pick(All, ANY_CARD, Aside, Discard),
            ])),
        ]),
        Baron => and([buys(1), may_discard(Estate, coins(4), gain(Estate, Discard))]),
        Bazaar => and([cards(1), actions(2), coins(1)]),
        Bureaucrat => and([gain(Silver, Deck), attack(pick(Exactly(1), Victory, Hand, Deck))]),
        Catpurse => and([coins(2), attack(holding(Named(Copper), Rule::Discard(Exactly(1), Named(Copper))))]),
        Cellar => and([actions(1), program([Op::Pick(from_hand(ANY_NUMBER, ANY_CARD, Discard)), Op::Draw])]),
        Chameleon => and([actions(1), Rule::Rewrite(Rewrite::SwapCardsAndCoins)]),
        Chapel => trash(UpTo(4)),
        Consolation => holding(Named(Estate), coins(2)),
        CouncilRoom => and([cards(4), buys(1), others(draw(1))]),
        CountingHouse => pick(ANY_NUMBER, Named(Copper), Discard, Hand),
        Courtyard => and([cards(3), pick(Exactly(1), ANY_CARD, Hand, Deck)]),
        Expand => upgrade(Exactly(1), ANY_CARD, 3, Discard),
        Festival => and([actions(2), buys(1), coins(2)]),
        Goldfish => and([buys(1), branch(Condition::Heads, gain(Gold, Hand), Rule::NOTHING)]),
        GreatHall => and([cards(1), actions(1)]),
        Harbinger => and([cards(1), actions(1), pick(UpTo(1), ANY_CARD, Discard, Deck)]),
        HuntingLodge => and([cards(1), actions(2), may(and([discard(All), cards(5)]))]),
        Innkeeper => and([
            actions(1),
            or([
                (Label::One, cards(1)),
                (Label::Three, and([cards(3), discard(Exactly(3))])),
                (Label::Five, and([cards(5), discard(Exactly(6))])),
            ]),
        ]),
        JunkDealer => and([cards(1), actions(1), coins(1), trash(Exactly(1))]),
        Laboratory => and([cards(2), actions(1)]),
        Library => and([program(LIBRARY), pick(All, ANY_CARD, Aside, Discard)]),
        Lurker => and([
            actions(1),
            or([
                (Label::Trash, pick(Exactly(1), Action, Supply, Trash)),
                (Label::Gain, pick(Exactly(1), Action, Trash, Discard)),
            ]),
        ]),
        Margrave => and([cards(3), buys(1), attack(and([draw(1), discard(AllBut(3))]))]),
        Market => and([cards(1), actions(1), buys(1), coins(1)]),
        Merchant => and([cards(1), actions(1), Rule::GainBonus(Bonus::CoinsWithSilver(1))]),
        Militia => and([coins(2), attack(discard(AllBut(3)))]),
        Mill => and([
            cards(1),
            actions(1),
            holding(ANY_CARD, may(if_picked(2, from_hand(Exactly(2), ANY_CARD, Discard), coins(2)))),
        ]),
        Mine => upgrade(UpTo(1), Treasure, 3, Hand),
        Moat => cards(2),
        Moneylender => {
            holding(Named(Copper), may(and([pick(Exactly(1), Named(Copper), Hand, Trash), coins(3)])))
        }
        Monument => and([coins(2), Rule::GainBonus(Bonus::Tokens(1))]),
        Mountebank => and([
            coins(2),
            attack(may_discard(Curse, Rule::NOTHING, and([gain(Curse, Discard), gain(Copper, Discard)]))),
        ]),
        Nobles => or([(Label::Cards, cards(3)), (Label::Actions, actions(2))]),
        Oasis => and([cards(1), actions(1), coins(1), discard(Exactly(1))]),
        OldWitch => {
            and([cards(3), attack(and([gain(Curse, Discard), pick(UpTo(1), Named(Curse), Hand, Trash)]))])
        }
        Pawn => Rule::PickN {
            count: 2,
            options: vec![
                (Label::Cards, cards(1)),
                (Label::Actions, actions(1)),
                (Label::Buys, buys(1)),
                (Label::Coins, coins(1)),
            ],
        },
        Poacher => and([cards(1), actions(1), coins(1), discard(PerEmptyPile)]),
        Remodel => upgrade(Exactly(1), ANY_CARD, 2, Discard),
        Scholar => and([discard(All), cards(7)]),
        SecretChamber => program([Op::Pick(from_hand(ANY_NUMBER, ANY_CARD, Discard)), Op::GainCoins]),
        Sentry => and([
            cards(1),
            actions(1),
            set_aside(2),
            pick(ANY_NUMBER, ANY_CARD, Aside, Trash),
            pick(ANY_NUMBER, ANY_CARD, Aside, Discard),
            put_back_in_order(All, Aside),
        ]),
        Settlers => and([cards(1), actions(1), pick(UpTo(1), Named(Copper), Discard, Hand)]),
        Smithy => cards(3),
        SnowyVillage => and([cards(1), actions(4), buys(1), Rule::Rewrite(Rewrite::IgnoreActions)]),
        SpiceMerchant => if_picked(
            1,
            from_hand(UpTo(1), Treasure, Trash),
            or([(Label::Cards, and([cards(2), actions(1)])), (Label::Coins, and([buys(1), coins(2)]))]),
        ),
        Stables => if_picked(1, from_hand(UpTo(1), Treasure, Discard), and([cards(3), actions(1)])),
        Steward => {
            or([(Label::Cards, cards(2)), (Label::Coins, coins(2)), (Label::Trash, trash(Exactly(2)))])
        }
        ThroneRoom => {
            program([Op::PickOne(from_hand(UpTo(1), Action, InPlay)), Op::Dup, Op::Follow, Op::Follow])
        }
        Torturer => and([
            cards(3),
            attack(or([(Label::Discard, discard(Exactly(2))), (Label::Curse, gain(Curse, Hand))])),
        ]),
        TradingPost => if_picked(2, from_hand(Exactly(2), ANY_CARD, Trash), gain(Silver, Hand)),
        Vassal => and([coins(2), program(VASSAL)]),
        Village => and([cards(1), actions(2)]),
        Witch => and([cards(2), attack(gain(Curse, Discard))]),
        Woodcutter => and([buys(1), coins(2)]),
        WorkersVillage => and([cards(1), actions(2), buys(1)]),
        Workshop => gain_up_to(4, Discard),
    }
}

/// What reacting with `card` does.
pub(super) fn reaction(card: Card) -> Option<Reaction> {
    match card {
        Moat => Some(Reaction::BlockAttack { description: "block the attack" }),
        SecretChamber => Some(Reaction::ReactWithChoice {
            description: "draw 2, then put 2 cards on the deck",
            rule: and([draw(2), put_back_in_order(Exactly(2), Hand)]),
        }),
        _ => None,
    }
}

const LIBRARY: [Op; 12] = {
    const NEXT_CARD: u8 = 0;
    const KEEP: u8 = 10;
    [
        // NEXT_CARD
        Op::Size(Hand),
        Op::StopAt(7),
        Op::TurnOver(Aside),
        Op::Dup,
        Op::Is(Action),
        Op::JumpIfZero(KEEP),
        Op::Ask,
        Op::JumpIfZero(KEEP),
        Op::Drop,
        Op::Jump(NEXT_CARD),
        // KEEP
        Op::Move(Aside, Hand),
        Op::Jump(NEXT_CARD),
    ]
};

const VASSAL: [Op; 9] = [
    Op::TurnOver(Discard),
    Op::Dup,
    Op::Is(Action),
    Op::StopBelow(1),
    Op::Ask,
    Op::StopBelow(1),
    Op::Dup,
    Op::Move(Discard, InPlay),
    Op::Follow,
];

fn and(parts: impl IntoIterator<Item = Rule>) -> Rule {
    Rule::And(parts.into_iter().filter(|part| !part.is_nothing()).collect())
}

fn or(options: impl Into<Vec<(Label, Rule)>>) -> Rule {
    Rule::Or(options.into())
}

fn branch(condition: Condition, then: Rule, otherwise: Rule) -> Rule {
    Rule::If { condition, then: then.into(), otherwise: otherwise.into() }
}

fn holding(filter: Filter, then: Rule) -> Rule {
    branch(Condition::InHand(filter), then, Rule::NOTHING)
}

fn may(yes: Rule) -> Rule {
    Rule::Option { yes: yes.into(), no: Rule::NOTHING.into() }
}

/// A player who holds `card` may discard it for `reward`. One who does not discard it does `otherwise`.
fn may_discard(card: Card, reward: Rule, otherwise: Rule) -> Rule {
    let yes = and([Rule::Discard(Exactly(1), Named(card)), reward]);
    let ask = Rule::Option { yes: yes.into(), no: otherwise.clone().into() };
    branch(Condition::InHand(Named(card)), ask, otherwise)
}

fn attack(rule: Rule) -> Rule {
    Rule::Aim { target: Target::EveryoneElse, attack: true, rule: rule.into() }
}

fn others(rule: Rule) -> Rule {
    Rule::Aim { target: Target::EveryoneElse, attack: false, rule: rule.into() }
}

fn coins(count: u32) -> Rule {
    Rule::GainBonus(Bonus::Coins(count))
}

fn draw(count: u32) -> Rule {
    Rule::Draw { count, to: Hand }
}

fn set_aside(count: u32) -> Rule {
    Rule::Draw { count, to: Aside }
}

fn gain(card: Card, to: Place) -> Rule {
    Rule::GainCard { card, to }
}

fn gain_up_to(max_cost: u8, to: Place) -> Rule {
    Rule::MoveFromTo(Pick::gain(ANY_CARD, max_cost, to))
}

fn from_hand(count: Count, filter: Filter, to: Place) -> Pick {
    Pick::new(count, filter, Hand, to)
}

fn pick(count: Count, filter: Filter, from: Place, to: Place) -> Rule {
    Rule::MoveFromTo(Pick::new(count, filter, from, to))
}

fn discard(count: Count) -> Rule {
    Rule::Discard(count, ANY_CARD)
}

fn trash(count: Count) -> Rule {
    pick(count, ANY_CARD, Hand, Trash)
}

fn put_back_in_order(count: Count, from: Place) -> Rule {
    Rule::MoveFromTo(Pick { in_order: true, ..Pick::new(count, ANY_CARD, from, Deck) })
}

fn program(ops: impl Into<Vec<Op>>) -> Rule {
    Rule::StackChoice { ops: ops.into(), then: Rule::NOTHING.into() }
}

/// Makes `pick`, and does `then` if it moved `count` cards.
fn if_picked(count: u8, pick: Pick, then: Rule) -> Rule {
    Rule::StackChoice { ops: vec![Op::Pick(pick), Op::StopBelow(count)], then: then.into() }
}

/// Trashes a card, and gains one of the same sort that costs up to `more` more.
fn upgrade(count: Count, sort: Filter, more: u8, to: Place) -> Rule {
    program([Op::PickOne(from_hand(count, sort, Trash)), Op::Cost, Op::Add(more), Op::GainUpTo(sort, to)])
}
