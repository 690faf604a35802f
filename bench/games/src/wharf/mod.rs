//! Wharf: a deck-builder for two harbour towns.
//!
//! A seat plays any workers from its hand (`play scribe`), cashes its pennies and ingots (`trade`), buys from
//! a market of five (`buy forge`), may turn four goods into renown (`ship`), and draws a new hand (`end`).
//! The rival may answer an attack from its hand (`react guard`, `allow`). Goods that do not fit the store are
//! sold for a coin each. A building stands as soon as it is bought, and a fourth replaces the oldest.
//!
//! A town wins at once with 20 renown, or when the rival's walls are down. After each round the oldest card
//! leaves the market, and if that cannot be filled again the better score wins, then the better walls.

mod cards;
mod rules;
mod setup;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::faults::faults;
use crate::{Subject, Table};
use cards::Card;

pub(crate) const SUBJECT: Subject =
    Subject { name: "wharf", faults: FAULTS, opening: setup::opening, start: setup::start };

const HAND: u32 = 5;
const MARKET: usize = 5;
const PLOTS: usize = 3;
const WALLS: u32 = 12;
const RATS: u32 = 6;
const CARGO: u32 = 4;
const TARGET: u32 = 20;

faults! {
    tune_every: 4;
    /// Loot that does not fit is sold for the seat on turn, even when a turncoat took it.
    TurnedLootPaysTurn = "wharf-1",
    /// The bombard's range of targets stops short of the last building, the cathedral.
    CathedralIsNoTarget = "wharf-2",
    /// A siege is won by the seat on turn, even when its own walls fell.
    SiegeGoesToTurn = "wharf-3",
    /// Scrapping a card cancels the waiting effect of another copy.
    ScrapCancelsNamesake = "wharf-4",
    /// The search for the best score starts at zero, so nobody wins when both are below it.
    BestScoreStartsAtZero = "wharf-5",
    /// Goods are sold before the new building stands, though it is a warehouse like the one it replaces.
    SellsBetweenWarehouses = "wharf-6",
    /// A bombard that is turned back still razes a building of the seat that turned it.
    TurnedBombardRazesRival = "wharf-7",
    /// A repeated worker works again after its first go reached the target.
    RepeatOutlastsWin = "wharf-8",
    /// Goods that no longer fit are not sold when a new building replaces a warehouse.
    ReplacedWarehouseKeepsGoods = "wharf-9",
    /// Buying the market's last card ends the game before the round is over.
    BareMarketEndsAtOnce = "wharf-10",
    /// Of two galleons at sea, only one comes home.
    OneGalleonReturns = "wharf-11",
    /// A guard is swapped for the card drawn, so it stays in the hand when there is none to draw.
    GuardStaysWithoutDraw = "wharf-12",
    /// A repeated bombard razes only with its last shot.
    RepeatedBombardRazesOnce = "wharf-13",
    /// A repeated foreman repeats only one worker.
    ForemenDoNotNest = "wharf-14",
}

#[derive(Clone, Copy)]
enum Action {
    Play(Card),
    Scrap(Card),
    Repeat(Card),
    React(Card),
    Allow,
    Trade,
    Buy(Card),
    Ship,
    End,
}

impl Action {
    fn text(self) -> String {
        match self {
            Self::Play(card) => ["play ", card.name()].concat(),
            Self::Scrap(card) => ["scrap ", card.name()].concat(),
            Self::Repeat(card) => ["repeat ", card.name()].concat(),
            Self::React(card) => ["react ", card.name()].concat(),
            Self::Buy(card) => ["buy ", card.name()].concat(),
            Self::Allow => "allow".to_owned(),
            Self::Trade => "trade".to_owned(),
            Self::Ship => "ship".to_owned(),
            Self::End => "end".to_owned(),
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Town {
    walls: u32,
    renown: u32,
    coins: u32,
    goods: u32,
    /// Cargoes that arrive at the start of the town's next turn.
    voyages: u32,
    hand: Vec<Card>,
    /// Drawn from the back.
    deck: Vec<Card>,
    discard: Vec<Card>,
    /// This turn's workers, and galleons at sea.
    played: Vec<Card>,
    /// The oldest first.
    buildings: Vec<Card>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Game {
    seed: u32,
    shuffles: u32,
    turn: usize,
    trading: bool,
    towns: [Town; 2],
    /// The oldest first.
    market: Vec<Card>,
    stock: Vec<Card>,
    rats: u32,
    /// Effects to come. The last one waits for a choice.
    pending: Vec<Card>,
    /// How the game ended, and who won.
    #[serde(skip)]
    result: Option<(&'static str, Option<usize>)>,
    #[serde(skip)]
    mistake: Option<Mistake>,
}

impl Game {
    fn has(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    /// The choices that an effect offers. It needs none if there are none.
    fn choices(&self, effect: Card) -> Vec<Action> {
        let hand = &self.towns[self.turn].hand;
        match effect {
            Card::Forge => offer(hand, |_| true, Action::Scrap),
            Card::Foreman => offer(hand, Card::is_worker, Action::Repeat),
            _ if effect.is_attack() => {
                let mut answers = offer(&self.towns[1 - self.turn].hand, Card::is_reaction, Action::React);
                answers.extend((!answers.is_empty()).then_some(Action::Allow));
                answers
            }
            _ => Vec::new(),
        }
    }

    fn actions(&self) -> Vec<Action> {
        let town = &self.towns[self.turn];
        if self.result.is_some() {
            Vec::new()
        } else if let Some(&effect) = self.pending.last() {
            self.choices(effect)
        } else if self.trading {
            let mut actions = offer(&self.market, |card| card.cost() <= town.coins, Action::Buy);
            actions.extend((town.goods >= CARGO).then_some(Action::Ship));
            actions.push(Action::End);
            actions
        } else {
            let mut actions = offer(&town.hand, Card::is_worker, Action::Play);
            actions.push(Action::Trade);
            actions
        }
    }
}

/// One action for each distinct card that fits.
fn offer(cards: &[Card], fits: impl Fn(Card) -> bool, action: fn(Card) -> Action) -> Vec<Action> {
    let distinct = cards.iter().enumerate().filter(|&(at, card)| fits(*card) && !cards[..at].contains(card));
    distinct.map(|(_, &card)| action(card)).collect()
}

impl Table for Game {
    fn plays(&self) -> Vec<String> {
        self.actions().into_iter().map(Action::text).collect()
    }

    fn play(&mut self, play: &str) -> Result<(), String> {
        let action = self.actions().into_iter().find(|action| action.text() == play);
        self.act(action.ok_or_else(|| format!("{play:?} is not a legal play"))?);
        Ok(())
    }

    fn view(&self) -> Value {
        let result_view = |(by, winner)| json!({ "by": by, "winner": winner, "scores": self.scores() });
        let town_view = |town: &Town| {
            json!({
                "walls": town.walls, "renown": town.renown, "coins": town.coins, "goods": town.goods,
                "hand": town.hand, "deck": town.deck.len(), "discard": town.discard.len(),
                "played": town.played, "buildings": town.buildings,
            })
        };
        json!({
            "turn": self.turn, "towns": self.towns.each_ref().map(town_view), "market": self.market,
            "stock": self.stock.len(), "rats": self.rats, "asking": self.pending.last(),
            "result": self.result.map(result_view),
        })
    }

    fn position(&self) -> Option<Value> {
        self.result.is_none().then(|| json!(self))
    }
}
