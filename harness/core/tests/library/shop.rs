//! Events, damaged saves and costly invariants, on a game of earning coins and buying one of three gems.

use misplay::arbitrary::{self, Unstructured};
use misplay::generate::{self, below};
use misplay::{Broken, Case, Check, Finding, Game, Kind, Listing, Refusal, Rules, Standing, Start};
use serde::{Deserialize, Serialize};

const PRICES: [u8; 3] = [2, 3, 5];
const MOST_COINS: u8 = 20;

#[derive(Clone, Copy, PartialEq)]
enum Bug {
    ForgetsToTellThePrice,
    TellsThePriceTwice,
    LoadsAnyGem,
    LoadsAnyCoins,
    ReadsPastTheEnd,
    QuotesTheFirstPrice,
}

#[derive(Clone, Copy, Default)]
struct Shop {
    bug: Option<Bug>,
    without_model: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Purse {
    coins: u8,
    on_sale: u8,
}

#[derive(Clone, Copy)]
enum Event {
    Earned,
    Paid(u8),
}

#[derive(Clone)]
struct Side {
    purse: Purse,
    bug: Option<Bug>,
    events: Vec<Event>,
    coins_on_display: Option<u8>,
}

impl Side {
    fn new(purse: Purse, bug: Option<Bug>) -> Self {
        Self { purse, bug, events: Vec::new(), coins_on_display: None }
    }

    fn price(&self) -> u8 {
        PRICES[usize::from(self.purse.on_sale)]
    }

    fn quote(&self) -> u8 {
        if self.bug == Some(Bug::QuotesTheFirstPrice) { PRICES[0] } else { self.price() }
    }
}

impl Rules<Shop> for Side {
    fn plays(&self, plays: &mut Vec<String>) -> Listing {
        plays.extend((self.purse.coins < MOST_COINS).then(|| "earn".into()));
        plays.extend((self.purse.coins >= self.price()).then(|| "buy".into()));
        Listing::All
    }

    fn play(&mut self, play: &String) -> Result<(), Refusal> {
        let (price, Purse { coins, on_sale }) = (self.price(), &mut self.purse);
        match play.as_str() {
            "earn" if *coins < MOST_COINS => {
                *coins += 1;
                self.events.push(Event::Earned);
            }
            "buy" if *coins >= price => {
                let times = match self.bug.filter(|_| *on_sale == 2) {
                    Some(Bug::ForgetsToTellThePrice) => 0,
                    Some(Bug::TellsThePriceTwice) if *coins < 2 * price => 2,
                    _ => 1,
                };
                self.events.extend(vec![Event::Paid(price); times]);
                (*coins, *on_sale) = (*coins - price, (*on_sale + 1) % 3);
            }
            _ => return Err("not now".into()),
        }
        Ok(())
    }

    fn view(&self) -> Purse {
        self.purse
    }

    fn invariants(&self) -> Result<(), Broken> {
        if self.purse.coins <= MOST_COINS { Ok(()) } else { Err(Broken::new("the coins fit")) }
    }

    fn position(&self) -> Option<Purse> {
        Some(self.purse)
    }

    fn view_from_events(&mut self) -> Result<Option<Purse>, String> {
        let coins = self.coins_on_display.get_or_insert(self.purse.coins);
        for event in self.events.drain(..) {
            *coins = match event {
                Event::Earned => *coins + 1,
                Event::Paid(price) => coins.checked_sub(price).ok_or("more is paid than there is")?,
            };
        }
        Ok(Some(Purse { coins: *coins, ..self.purse }))
    }

    fn load_damaged(&self, u: &mut Unstructured<'_>) -> Option<Self> {
        let mut save = vec![self.purse.coins, self.purse.on_sale];
        generate::damage(u, &mut save);
        let has = |bug| self.bug == Some(bug);
        if save.len() != 2 && !has(Bug::ReadsPastTheEnd) {
            return None;
        }
        let purse = Purse { coins: save[0], on_sale: save[1] };
        let is_accepted = (purse.coins <= MOST_COINS || has(Bug::LoadsAnyCoins))
            && (purse.on_sale < 3 || has(Bug::LoadsAnyGem));
        is_accepted.then(|| Self::new(purse, self.bug))
    }
}

impl Game for Shop {
    type Setup = Purse;
    type Play = String;
    type View = Purse;
    type Model = Side;
    type Engine = Side;

    fn name(&self) -> &str {
        "shop"
    }

    fn setup(&self, u: &mut Unstructured<'_>, _: Start) -> arbitrary::Result<Purse> {
        Ok(Purse { coins: below(u, 10) as u8, on_sale: 0 })
    }

    fn model(&self, purse: &Purse) -> Option<Side> {
        (!self.without_model).then(|| Side::new(*purse, None))
    }

    fn engine(&self, purse: &Purse) -> Side {
        Side::new(*purse, self.bug)
    }

    fn costly_invariants(
        &self,
        model: Option<&Side>,
        engine: &Side,
        refused: Option<&String>,
    ) -> Result<(), Broken> {
        if refused.is_some_and(|play| play == "buy") && model.is_some_and(|it| it.price() != engine.quote()) {
            return Err(Broken::new("a refusal quotes the price"));
        }
        Ok(())
    }
}

/// The search finds this kind of failure and shrinks it, and its file fails with the bug and passes without.
#[track_caller]
fn finds(bug: Bug, without_model: bool, kind: Kind) -> Finding<Shop> {
    let game = Shop { bug: Some(bug), without_model };
    let finding = Check::new(&game).cases(500).run().unwrap().findings.pop().expect("nothing was found");
    assert_eq!(finding.failure.kind, kind, "{finding:?}");
    assert!(finding.case.steps.len() <= 2 && finding.caveat.is_none(), "{finding:?}");
    let saved = Case::parse(&game, "its file", &finding.case.to_toml(&game).unwrap()).unwrap();
    assert_eq!(saved.replay(&game).unwrap().failure.as_ref(), Some(&finding.failure));
    assert_eq!(saved.replay(&Shop::default()).unwrap().standing, Standing::Passes);
    finding
}

#[test]
fn a_sound_shop_passes() {
    for without_model in [false, true] {
        let report = Check::new(&Shop { bug: None, without_model }).cases(200).run().unwrap();
        assert!(report.findings.is_empty(), "{:?}", report.findings);
    }
}

#[test]
fn events_must_give_the_view() {
    for without_model in [false, true] {
        let failure = finds(Bug::ForgetsToTellThePrice, without_model, Kind::Events).failure;
        assert_eq!(failure.summary, "the engine's events do not give its view at coins");
        let [difference] = &failure.differences[..] else { panic!("{failure}") };
        assert_eq!(difference.actual.as_u64(), difference.expected.as_u64().map(|coins| coins + 5));
    }
}

#[test]
fn an_event_that_cannot_be_drawn_is_named() {
    assert_eq!(
        finds(Bug::TellsThePriceTwice, false, Kind::Events).failure.detail,
        "more is paid than there is"
    );
}

#[test]
fn a_damaged_save_that_loads_must_be_safe_to_play_on() {
    for without_model in [false, true] {
        let failure = finds(Bug::LoadsAnyGem, without_model, Kind::DamagedSave).failure;
        assert!(failure.summary.starts_with("with a damaged save, the engine panicked"), "{failure}");
        assert!(failure.detail.contains("on_sale was saved as"), "{failure}");
    }
}

#[test]
fn a_damaged_save_that_loads_must_keep_the_invariants() {
    assert!(finds(Bug::LoadsAnyCoins, false, Kind::DamagedSave).failure.summary.ends_with("the coins fit"));
}

#[test]
fn a_loader_must_not_panic() {
    assert!(finds(Bug::ReadsPastTheEnd, false, Kind::DamagedSave).failure.summary.contains("out of bounds"));
}

#[test]
fn a_written_case_has_its_save_damaged_too() {
    let case = Case::<Shop>::new(Purse { coins: 3, on_sale: 2 }, Vec::new());
    let failure = case.replay(&Shop { bug: Some(Bug::LoadsAnyGem), ..Shop::default() }).unwrap().failure;
    assert_eq!(failure.map(|failure| failure.kind), Some(Kind::DamagedSave));
}

#[test]
fn a_costly_invariant_sees_both_sides_and_the_refused_play() {
    let Finding { case, failure, .. } = finds(Bug::QuotesTheFirstPrice, false, Kind::Invariant);
    assert_eq!(failure.summary, "the engine breaks an invariant: a refusal quotes the price");
    assert!(case.steps.last().is_some_and(|step| step.illegal && step.play == "buy"));
}
