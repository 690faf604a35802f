//! Draws openings and mid-game positions: a few card kinds that interact, and many edges.

use domination_model::{Card, Ending, Model, Players, Seat, Setup};
use misplay::Start;
use misplay::arbitrary::{Result, Unstructured};
use misplay::generate::{any, around, below, one_in, size, theme};

use crate::Scope;

/// Where a counter of another width would wrap, and the largest that a setup may give.
const LARGE_COUNTS: [u32; 6] = [127, 255, 256, 32_767, 65_535, Setup::MAX_COUNT];

/// Cards that play other cards, and cards whose effect lasts. A repeat is drawn more often.
pub(crate) const PLAY_OTHERS: [Card; 3] = [Card::ThroneRoom, Card::ThroneRoom, Card::Vassal];
pub(crate) const LASTING: [Card; 4] = [Card::Chameleon, Card::Chameleon, Card::SnowyVillage, Card::Merchant];

#[derive(Clone, Debug)]
pub(crate) struct Setups {
    scope: Scope,
    /// Every card in scope but the basic ones.
    kinds: Vec<Card>,
    recipes: Vec<Vec<Vec<Card>>>,
    /// Treasures, Victory cards and Curse, the usual ones more than once.
    fillers: Vec<Card>,
    /// These two repeat what should be drawn more often.
    player_counts: Vec<usize>,
    endings: Vec<Ending>,
}

impl Setups {
    pub(crate) fn new(scope: Scope) -> Self {
        use Card::*;
        let among =
            |cards: &[Card]| cards.iter().copied().filter(|&card| scope.has(card)).collect::<Vec<_>>();
        let all = |wanted: fn(Card) -> bool| {
            among(Card::ALL).into_iter().filter(|&card| wanted(card)).collect::<Vec<_>>()
        };
        let (actions, attacks, reactions) =
            (all(Card::is_action), all(Card::is_attack), all(Card::is_reaction));
        let (playing_others, lasting) = (among(&PLAY_OTHERS), among(&LASTING));
        let recipes = vec![
            vec![attacks.clone(), reactions.clone()],
            vec![attacks.clone(), among(&[Moat]), among(&[SecretChamber])],
            vec![attacks.clone(), reactions, playing_others.clone()],
            vec![attacks, actions.clone()],
            vec![playing_others.clone(), actions.clone()],
            vec![playing_others.clone(), actions.clone(), actions.clone()],
            vec![playing_others, lasting.clone(), actions.clone()],
            vec![lasting, actions.clone(), actions.clone()],
            vec![actions.clone(), actions.clone(), actions],
        ];
        let usual = [Copper, Copper, Copper, Silver, Silver, Estate, Estate, Curse];
        let (counts, endings) = (scope.player_counts(), scope.ending_kinds());
        Self {
            kinds: all(|card| !Card::BASIC.contains(&card)),
            recipes,
            fillers: usual.into_iter().chain(all(|card| !card.is_action())).collect(),
            player_counts: [2, 2, 2, 2, 2, 2, 2, 3, 3, 3, 3, 3, 4, 1, 5, 6]
                .into_iter()
                .filter(|count| counts.contains(count))
                .collect(),
            endings: [Ending::Short, Ending::Short, Ending::Long]
                .into_iter()
                .filter(|kind| endings.contains(kind))
                .collect(),
            scope,
        }
    }

    pub(crate) fn scope(&self) -> &Scope {
        &self.scope
    }

    pub(crate) fn draw(&self, u: &mut Unstructured<'_>, start: Start) -> Result<Setup> {
        let players = *any(u, &self.player_counts)?;
        let mut setup = Setup::new(Players::Deal(players));
        setup.ending = *any(u, &self.endings)?;
        setup.seed = u.arbitrary()?;
        setup.kingdom = theme(u, &self.kinds, &self.recipes, if start == Start::Opening { 7 } else { 2 });
        if start == Start::Opening {
            return Ok(setup);
        }
        setup.turn = below(u, players);
        self.deal(&mut setup, u)?;
        setup.actions = [1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 4, 4, 5, 6, 9, 0][below(u, 16)];
        setup.buys = [1, 1, 1, 1, 2, 2, 3, 0][below(u, 8)];
        setup.coins = if one_in(u, 2) { below(u, 12) as u32 } else { 0 };
        if one_in(u, 32) {
            let counter =
                [&mut setup.actions, &mut setup.buys, &mut setup.coins].into_iter().nth(below(u, 3));
            *counter.expect("there are three") = *any(u, &LARGE_COUNTS)?;
        }
        self.stock(&mut setup, u)?;
        if players > 1 && one_in(u, 6) {
            close_race(&mut setup, self.scope.has(Card::Monument), u)?;
        }
        Ok(setup)
    }

    /// Gives every player cards of the case's theme, among a few kinds of filler.
    fn deal(&self, setup: &mut Setup, u: &mut Unstructured<'_>) -> Result<()> {
        let mut palette = Vec::with_capacity(24);
        for _ in 0..=below(u, 4) {
            palette.push(*any(u, &self.fillers)?);
        }
        palette.extend(setup.kingdom.iter().filter_map(|&card| looked_for_by(card)));
        for _ in 0..=below(u, 2) {
            palette.extend(&setup.kingdom);
        }
        let cards = |u: &mut Unstructured<'_>, count: usize| -> Vec<Card> {
            (0..count).map(|_| palette[below(u, palette.len())]).collect()
        };
        let mut seats = Vec::with_capacity(setup.players.count());
        for at in 0..setup.players.count() {
            let mut seat = Seat::default();
            let huge = if one_in(u, 32) && one_in(u, 8) { 300 } else { 14 };
            let [hand, deck, discard] = [size(u, 6, huge), size(u, 6, 20), size(u, 3, 20)];
            (seat.hand, seat.deck, seat.discard) = (cards(u, hand), cards(u, deck), cards(u, discard));
            if at == setup.turn {
                seat.hand.extend(setup.kingdom.iter().filter(|_| !one_in(u, 3)));
            }
            if one_in(u, if at == setup.turn { 6 } else { 24 }) {
                seat.in_play = cards(u, 2);
            }
            for counter in [&mut seat.tokens, &mut seat.chance] {
                if one_in(u, 16) {
                    *counter = if one_in(u, 4) { *any(u, &LARGE_COUNTS)? } else { 1 + below(u, 9) as u32 };
                }
            }
            // An engine without Monument need not know tokens.
            seat.tokens *= u32::from(self.scope.has(Card::Monument));
            seats.push(seat);
        }
        setup.players = Players::Seats(seats);
        if one_in(u, 4) {
            let count = 1 + below(u, 3);
            setup.trash = cards(u, count);
        }
        Ok(())
    }

    /// Adds and drops piles, and runs some low.
    fn stock(&self, setup: &mut Setup, u: &mut Unstructured<'_>) -> Result<()> {
        // Players may own cards that have no pile.
        if one_in(u, 8) {
            setup.kingdom.truncate(below(u, 2));
        }
        for _ in 0..below(u, 3) {
            let from = if one_in(u, 2) { &self.fillers } else { &self.kinds };
            let pile =
                any(u, from).ok().filter(|card| !Card::BASIC.contains(card) && !setup.kingdom.contains(card));
            setup.kingdom.extend(pile);
        }
        let piles = Card::BASIC.iter().chain(&setup.kingdom).copied();
        let (scarcity, limit) = (below(u, 16), 2 + below(u, 6) as u32);
        for card in piles {
            let is_low = match scarcity {
                0..=4 => false,
                5..=7 => one_in(u, 4),
                8 | 9 => card.cost() <= limit,
                10 | 11 => card.is_victory(),
                12 => matches!(card, Card::Province | Card::Colony),
                // The piles that cards take from by name.
                _ => {
                    matches!(card, Card::Curse | Card::Copper | Card::Silver | Card::Gold | Card::Estate)
                        && one_in(u, 2)
                }
            };
            if is_low {
                let sizes: &[u32] =
                    if (8..=11).contains(&scarcity) { &[0, 0, 0, 0, 0, 0, 0, 1] } else { &[0, 0, 1, 2] };
                setup.supply.insert(card, *any(u, sizes)?);
            }
        }
        Ok(())
    }
}

/// The basic card without which this card's text does little.
fn looked_for_by(card: Card) -> Option<Card> {
    use Card::*;
    match card {
        Settlers | Catpurse | Moneylender | CountingHouse | Stables | SpiceMerchant | Mine => Some(Copper),
        Merchant | Bandit => Some(Silver),
        Consolation | Baron | Bureaucrat => Some(Estate),
        Mountebank | OldWitch => Some(Curse),
        _ => None,
    }
}

/// Sets the scores to a tie, or the leader's margin to the edge of the long ending, and brings the end near.
fn close_race(setup: &mut Setup, has_tokens: bool, u: &mut Unstructured<'_>) -> Result<()> {
    let tie = setup.ending == Ending::Short || one_in(u, 2);
    if tie {
        let piles = Card::BASIC.iter().chain(&setup.kingdom).copied();
        let ends_it =
            |card: &Card| *card == Card::Province || (setup.ending == Ending::Long && card.is_victory());
        setup.supply.extend(piles.filter(ends_it).map(|card| (card, 0)).collect::<Vec<_>>());
    }
    let (Ok(model), Players::Seats(seats)) = (Model::new(setup), &mut setup.players) else { return Ok(()) };
    let scores: Vec<_> = (0..seats.len()).map(|seat| model.score(seat)).collect();
    let best = scores.iter().copied().max().unwrap_or(0);
    let in_supply: i64 =
        model.supply().iter().map(|(card, size)| card.points().abs() * i64::from(*size)).sum();
    let leader = below(u, seats.len());
    for (at, seat) in seats.iter_mut().enumerate() {
        let target = match (tie, at == leader) {
            (true, _) if one_in(u, 4) => best - 1,
            (false, true) => best + around(u, in_supply as usize) as i64,
            _ => best,
        };
        let missing = (target - scores[at]).clamp(0, i64::from(Setup::MAX_COUNT - seat.tokens)) as u32;
        if has_tokens && missing > 6 {
            seat.tokens += missing;
        } else {
            let provinces = (0..missing / 6).map(|_| Card::Province);
            seat.discard.extend(provinces.chain((0..missing % 6).map(|_| Card::Estate)));
        }
    }
    Ok(())
}
