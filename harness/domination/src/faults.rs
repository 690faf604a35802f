//! Planted faults: known bugs that the harness must find.
//!
//! Each is a rewrite of a rules tree or a wrapper around the engine, which itself holds no switch for any of them.

mod accepting;
mod effects;
mod planted;
mod rulebook;
mod secrets;
mod sharing;

use domination_engine::internals::Rulebook;
pub(crate) use planted::Planted;

macro_rules! faults {
    ($($fault:ident = $name:literal, $summary:literal;)*) => {
        /// A bug that can be planted in the engine.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Fault {
            $(#[doc = concat!($summary, ".")] $fault,)*
        }

        impl Fault {
            /// Every fault. Later releases may add more.
            pub const EVERY: &[Fault] = &[$(Fault::$fault),*];

            /// The name that `--fault` takes.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Fault::$fault => $name,)*
                }
            }

            /// What goes wrong, in one line.
            pub const fn summary(self) -> &'static str {
                match self {
                    $(Fault::$fault => $summary,)*
                }
            }
        }
    };
}

faults! {
    WindowReopens = "window-reopens",
        "When Secret Chamber has been carried out, the window opens afresh for the same attack";
    AttackFlagCleared = "attack-flag-cleared",
        "`done` also clears the attack flag of the waiting choice, which no view shows";
    CompoundAsksTwice = "compound-asks-twice",
        "Unfolding an attack into its parts opens the victim's window again";
    OneReactionDropsAll = "one-reaction-drops-all",
        "Reacting with Secret Chamber empties the window, Moat included";
    BlockLeavesReactions = "block-leaves-reactions",
        "A block uses its own entry and leaves the rest of the window open";
    ReactOutsideWindow = "react-outside-window",
        "A Reaction in the hand is accepted although no window is open";
    BlocksFromTheDeck = "blocks-from-the-deck",
        "Moat stays in the window after Secret Chamber has put it on the deck";
    RemodelWrongCost = "remodel-wrong-cost",
        "Remodel reads the cost of the trashed card's neighbour in the hand";
    GainWithNoCandidateHangs = "gain-with-no-candidate-hangs",
        "A gain with nothing to pick from waits for an answer for ever";
    GainIgnoresLimit = "gain-ignores-limit",
        "A gain accepts a card that costs more than its limit";
    NestedChoiceGoesLast = "nested-choice-goes-last",
        "The parts of an unfolded choice go to the back of the queue, not the front";
    ActionInBuyPhase = "action-in-buy-phase",
        "An Action can still be played in the buy phase";
    BuyWithOpenChoice = "buy-with-open-choice",
        "The player whose turn it is can buy while a question is open";
    PutBackReordersDeck = "put-back-reorders-deck",
        "Putting cards back on the deck reverses the cards beneath them";
    NestedThroneRoomsShareCard = "nested-throne-rooms-share-card",
        "A Throne Room's pick overwrites the card that an outer one has yet to repeat";
    ThroneRoomCopiesCard = "throne-room-copies-card",
        "Throne Room's repeat puts a second copy of the card in play";
    InPlayReshuffled = "in-play-reshuffled",
        "A reshuffle sweeps up the cards in play along with the discard pile";
    EmptyCursePileEndsAttack = "empty-curse-pile-ends-attack",
        "Once the Curse pile is empty, an attack that deals Curses skips its other victims";
    UnaffectedVictimEndsAttack = "unaffected-victim-ends-attack",
        "An attack stops at the first victim whose hand has nothing for it to take";
    MandatoryPickDeclined = "mandatory-pick-declined",
        "`pick nothing` is accepted where exactly one card must be picked";
    DrawLoopsOnLastCard = "draw-loops-on-last-card",
        "Library goes on trying to draw when all that is left is an Action it set aside";
    RefusalChangesState = "refusal-changes-state",
        "A buy is spent before it is checked, so a refused one is lost";
    WireDropsWindow = "wire-drops-window",
        "Encoding leaves out the reaction windows";
    RewriteOutlivesTurn = "rewrite-outlives-turn",
        "Chameleon's swap is not undone, so it holds for the next player";
    TieIgnoresTurnOrder = "tie-ignores-turn-order",
        "Tied players share the win even if one has had a turn fewer";
    AttackerSeesPick = "attacker-sees-pick",
        "A victim's pick is also sent to the attacker, with the cards to pick from";
    LoadRewindsChance = "load-rewinds-chance",
        "Loading a game starts each player's count of chance afresh, so old shuffles come again";
    CopySharesSupply = "copy-shares-supply",
        "A copy of a game shares its supply, so a gain in one is missing from the other";
}

impl std::str::FromStr for Fault {
    type Err = misplay::Error;

    fn from_str(typed: &str) -> Result<Self, Self::Err> {
        let names = Self::EVERY.iter().map(|fault| fault.name());
        let name = misplay::text::find(typed, names.clone());
        let fault = Self::EVERY.iter().copied().find(|fault| Some(fault.name()) == name);
        fault.ok_or_else(|| misplay::Error::new(misplay::text::unknown("fault", typed, names)))
    }
}

/// The faults to plant, with the rulebook that they call for.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Faults {
    set: FaultSet,
    book: &'static Rulebook,
}

impl Faults {
    pub(crate) fn new(faults: &[Fault]) -> Self {
        let set = FaultSet(faults.iter().fold(0, |bits, &fault| bits | 1 << fault as u32));
        Self { set, book: rulebook::with(set) }
    }
}

impl Default for Faults {
    fn default() -> Self {
        Self::new(&[])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct FaultSet(u32);

impl FaultSet {
    fn is_empty(self) -> bool {
        self.0 == 0
    }

    fn has(self, fault: Fault) -> bool {
        self.0 & 1 << fault as u32 != 0
    }
}
