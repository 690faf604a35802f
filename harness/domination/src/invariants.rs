//! What must hold of the engine after every play and every small step.
//!
//! Everything is recounted from the zones themselves: a tally that the engine kept would share its mistakes.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::{Card, Game, MAX_COUNT, Player, Step, Work};
use smallvec::SmallVec;

/// An invariant that does not hold.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Broken {
    pub name: &'static str,
    /// The sort of step that broke it, as a stack frame would tell.
    pub during: &'static str,
    pub detail: String,
}

/// What the invariants remember of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Watch {
    /// The [`fingerprint`] of the cards that the game began with.
    fingerprint: u64,
    /// How many of each it began with. This is read only to explain a failure.
    census: Arc<Census>,
    /// Every window's entries at the last check, ascending.
    windows: Entries,
}

type Census = [u64; Card::ALL.len()];
type Entries = SmallVec<[(u8, Card); 8]>;
/// On failure, the invariant's name and what was seen.
type Verdict = Result<(), (&'static str, String)>;

impl Hash for Watch {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.fingerprint, &self.windows).hash(state);
    }
}

impl Watch {
    pub(crate) fn new(game: &Game) -> Self {
        Self { fingerprint: fingerprint(game), census: Arc::new(census(game)), windows: entries(game) }
    }

    /// Checks `game` after a small step, or after a play was taken (`None`).
    #[inline]
    pub(crate) fn check(&mut self, game: &Game, step: Option<Step>) -> Result<(), Broken> {
        self.verdict(game, step).map_err(|(name, detail)| Broken { name, during: during(step), detail })
    }

    fn verdict(&mut self, game: &Game, step: Option<Step>) -> Verdict {
        no_count_is_negative(game)?;
        if fingerprint(game) != self.fingerprint {
            return Err(("cards-are-conserved", self.miscounted(game)));
        }
        let mut any_window = !self.windows.is_empty();
        for (seat, player) in game.players().iter().enumerate() {
            attack_flags_are_as_given(game, seat, player)?;
            if !player.reactions().is_empty() {
                a_window_has_a_choice(seat, player)?;
                any_window = true;
            }
        }
        if any_window { self.windows_grow_only_on_attack(game, step) } else { Ok(()) }
    }

    fn windows_grow_only_on_attack(&mut self, game: &Game, step: Option<Step>) -> Verdict {
        let before = std::mem::replace(&mut self.windows, entries(game));
        if step.is_some_and(|step| step.work() == Work::Landed) {
            return Ok(());
        }
        // Both lists ascend, so each entry must turn up in what is left of the earlier one.
        let mut earlier = before.iter();
        match self.windows.iter().find(|&entry| !earlier.any(|old| old == entry)) {
            None => Ok(()),
            Some((seat, card)) => Err((
                "window-grows-only-on-attack",
                format!("the window of seat {seat} gained {card}, but no attack landed"),
            )),
        }
    }

    #[cold]
    fn miscounted(&self, game: &Game) -> String {
        let counts = Card::ALL.into_iter().zip(self.census.iter().zip(census(game)));
        let changed = counts.filter(|(_, (began, now))| *began != now);
        let lines =
            changed.map(|(card, (began, now))| format!("the game began with {began} {card} and has {now}"));
        lines.collect::<Vec<_>>().join("; ")
    }
}

/// Counts are unsigned, so one that went below zero shows as one that is far too large.
fn no_count_is_negative(game: &Game) -> Verdict {
    let turn = game.actions() | game.buys() | game.coins();
    let piles = game.supply().iter().fold(0, |bits, pile| bits | pile.1);
    let tokens = game.players().iter().fold(0, |bits, player| bits | player.tokens());
    if turn | piles | tokens <= MAX_COUNT {
        Ok(())
    } else {
        Err(("no-count-is-negative", negative_counts(game)))
    }
}

#[cold]
fn negative_counts(game: &Game) -> String {
    let turn = [("actions", game.actions()), ("buys", game.buys()), ("coins", game.coins())];
    let turn = turn.into_iter().map(|(name, count)| (name.to_owned(), count));
    let piles = game.supply().iter().map(|(card, size)| (format!("supply.{card}"), *size));
    let players = game.players().iter().enumerate();
    let tokens = players.map(|(seat, player)| (format!("players.{seat}.tokens"), player.tokens()));
    let wrapped = turn.chain(piles).chain(tokens).filter(|&(_, count)| count > MAX_COUNT);
    wrapped.map(|(name, count)| format!("{name} is {}", count as i32)).collect::<Vec<_>>().join("; ")
}

fn attack_flags_are_as_given(game: &Game, seat: usize, player: &Player) -> Verdict {
    for choice in player.queue() {
        let node = game.rulebook().node(choice.node);
        if choice.attack != node.attack {
            let (card, rule) = (node.card, node.rule);
            let (gave, has) = if node.attack { ("as", "lost") } else { ("not as", "gained") };
            let detail =
                format!("{card} gave seat {seat} \"{rule}\" {gave} an attack, but it has {has} the flag");
            return Err(("attack-flags-are-as-given", detail));
        }
    }
    Ok(())
}

fn a_window_has_a_choice(seat: usize, player: &Player) -> Verdict {
    if !player.queue().is_empty() {
        return Ok(());
    }
    let pending: Vec<_> = player.reactions().iter().map(|card| card.name()).collect();
    let detail =
        format!("seat {seat} may still react with {}, but has no choice waiting", pending.join(", "));
    Err(("reaction-implies-choice", detail))
}

fn during(step: Option<Step>) -> &'static str {
    match step.map(Step::work) {
        // A pick with one answer is a play that the engine makes for the player, through the same code.
        None | Some(Work::Picked) => "taking a play",
        Some(Work::Unfolded) => "unfolding a choice",
        Some(Work::Ran) => "running a stack program",
        Some(Work::Aimed | Work::Landed) => "aiming a choice",
        Some(_) => "carrying out an instruction",
    }
}

fn entries(game: &Game) -> Entries {
    let mut entries = Entries::new();
    for (seat, player) in (0..).zip(game.players()) {
        entries.extend(player.reactions().iter().map(|&card| (seat, card)));
    }
    entries
}

/// Tells `count` of every card in the game, and how many of it are in that spot.
#[inline]
fn for_each_card(game: &Game, mut count: impl FnMut(Card, u64)) {
    game.supply().iter().for_each(|&(card, size)| count(card, size.into()));
    let mut zone = |cards: &[Card]| cards.iter().for_each(|&card| count(card, 1));
    zone(game.trash());
    for player in game.players() {
        zone(player.hand());
        zone(player.deck());
        zone(player.discard());
        zone(player.in_play());
        zone(player.aside());
    }
}

fn census(game: &Game) -> Census {
    let mut census = [0; Card::ALL.len()];
    for_each_card(game, |card, count| census[card as usize] += count);
    census
}

/// The sum of a scrambled key for each card. Two different censuses share one about once in 2⁶⁴ times.
fn fingerprint(game: &Game) -> u64 {
    static KEYS: [u64; Card::ALL.len()] = {
        let mut keys = [0; Card::ALL.len()];
        let (mut at, mut key) = (0, 1u64);
        while at < keys.len() {
            key = (key ^ key >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9).wrapping_add(1);
            // Odd, so that no number of one card sums to 0.
            keys[at] = key | 1;
            at += 1;
        }
        keys
    };
    let mut sum = 0u64;
    for_each_card(game, |card, count| sum = sum.wrapping_add(KEYS[card as usize].wrapping_mul(count)));
    sum
}
