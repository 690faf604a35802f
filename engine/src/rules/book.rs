//! The rulebook: every tree under every set of rewrites, built once, with each node numbered.
//!
//! Numbering is what makes a queue entry a few plain bytes, to copy and to store.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;
use std::{fmt, ptr};

use serde::{Deserialize, Serialize};

use super::{Reaction, Rewrites, Rule, cards};
use crate::Card;

/// The number of a node in a [`Rulebook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct NodeId(u16);

/// A rule, and where it stands in its card.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    /// The subtree.
    pub rule: &'static Rule,
    /// The card whose text it is part of.
    pub card: Card,
    /// Whether the card aims it, or something that it is part of, as an attack.
    pub attack: bool,
    first_part: u16,
}

impl Node {
    /// The node of `self.rule.parts()[index]`.
    #[inline]
    pub(crate) fn part(&self, index: usize) -> NodeId {
        NodeId(self.first_part + index as u16)
    }
}

/// The rules that a game is played by. A rulebook lives for ever and is equal only to itself.
pub struct Rulebook {
    nodes: Vec<Node>,
    roots: [[NodeId; Rewrites::SETS]; Card::ALL.len()],
    reactions: Vec<(Card, &'static Reaction, NodeId)>,
}

impl Rulebook {
    /// The cards as printed.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<&Rulebook> = LazyLock::new(|| Rulebook::edited(|_, _| {}));
        *STANDARD
    }

    /// The cards as `edit` leaves them. The book is never freed, so build each one once.
    pub fn edited(mut edit: impl FnMut(Card, &mut Rule)) -> &'static Self {
        let roots = [[NodeId(0); Rewrites::SETS]; Card::ALL.len()];
        let mut book = Self { nodes: Vec::new(), roots, reactions: Vec::new() };
        for card in Card::ALL {
            let mut printed = cards::text(card);
            edit(card, &mut printed);
            book.add_text(card, &printed);
            if let Some(reaction) = cards::reaction(card) {
                book.add_reaction(card, leak(reaction));
            }
        }
        leak(book)
    }

    fn add_text(&mut self, card: Card, printed: &Rule) {
        for rewrites in Rewrites::all() {
            let mut tree = printed.clone();
            rewrites.apply(&mut tree);
            // Equal trees share their numbers, so that positions with the same future compare equal.
            let earlier = &self.roots[card as usize][..rewrites.index()];
            let same = earlier.iter().copied().find(|&root| *self.node(root).rule == tree);
            self.roots[card as usize][rewrites.index()] =
                same.unwrap_or_else(|| self.add_tree(card, leak(tree)));
        }
    }

    fn add_reaction(&mut self, card: Card, reaction: &'static Reaction) {
        let rule = match reaction {
            Reaction::BlockAttack { .. } => const { &Rule::NOTHING },
            Reaction::ReactWithChoice { rule, .. } => rule,
        };
        let root = self.add_tree(card, rule);
        self.reactions.push((card, reaction, root));
    }

    /// Numbers a tree breadth first, which gives the parts of each node consecutive numbers.
    fn add_tree(&mut self, card: Card, rule: &'static Rule) -> NodeId {
        let root = self.next_number();
        self.nodes.push(Node { rule, card, attack: false, first_part: 0 });
        let mut at = usize::from(root);
        while let Some(&Node { rule, attack, .. }) = self.nodes.get(at) {
            self.nodes[at].first_part = self.next_number();
            let attack = attack || matches!(rule, Rule::Aim { attack: true, .. });
            self.nodes.extend(rule.parts().into_iter().map(|rule| Node {
                rule,
                card,
                attack,
                first_part: 0,
            }));
            at += 1;
        }
        NodeId(root)
    }

    fn next_number(&self) -> u16 {
        u16::try_from(self.nodes.len()).expect("a rulebook has fewer than 65,536 nodes")
    }

    /// The node with a number from this book.
    #[inline]
    pub fn node(&self, id: NodeId) -> &Node {
        &self.nodes[usize::from(id.0)]
    }

    /// The node with a number from anywhere.
    pub(crate) fn get(&self, id: NodeId) -> Option<&Node> {
        self.nodes.get(usize::from(id.0))
    }

    #[inline]
    pub(crate) fn root(&self, card: Card, rewrites: Rewrites) -> NodeId {
        self.roots[card as usize][rewrites.index()]
    }

    pub(crate) fn reaction(&self, card: Card) -> Option<(&'static Reaction, NodeId)> {
        self.reactions.iter().find(|entry| entry.0 == card).map(|&(_, reaction, root)| (reaction, root))
    }
}

fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        ptr::eq(self, other)
    }
}

impl Eq for Rulebook {}

impl Hash for Rulebook {
    // Hashing the address would make a position's hash differ from run to run.
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self == Self::standard() { "standard" } else { "edited" })
    }
}

impl Card {
    /// What playing it does, as printed. [`Rule::NOTHING`] unless it is an Action.
    pub fn rule(self) -> &'static Rule {
        let book = Rulebook::standard();
        book.node(book.root(self, Rewrites::NONE)).rule
    }

    /// What reacting with it does, if it is a Reaction.
    pub fn reaction(self) -> Option<&'static Reaction> {
        Rulebook::standard().reaction(self).map(|(reaction, _)| reaction)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Place, Target};
    use crate::{Game, Play, Players, Seat, Setup, Verb};

    /// Stored games name cards, nodes and instructions by number: see `FORMAT_VERSION` if this fails.
    #[test]
    fn the_numbering_is_that_of_format_version_1() {
        let nodes = &Rulebook::standard().nodes;
        let listing: String = nodes.iter().map(|node| format!("{:?} {:?}\n", node.card, node.rule)).collect();
        let fnv = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        assert_eq!(
            (nodes.len(), listing.bytes().fold(0xCBF2_9CE4_8422_2325, fnv)),
            (672, 6_548_720_639_171_658_876)
        );
    }

    #[test]
    fn each_target_reaches_its_players() {
        for (target, expected) in [(Target::Myself, [1, 0, 0]), (Target::EveryoneElse, [0, 1, 1])] {
            let gift = Rule::GainCard { card: Card::Gold, to: Place::Discard };
            let book = Rulebook::edited(|_, text| {
                *text = Rule::Aim { target, attack: false, rule: gift.clone().into() }
            });
            let seat = Seat { hand: [Card::Smithy].into_iter().collect(), ..Seat::default() };
            let mut game = Game { book, table: Setup::new(Players::Seats(vec![seat; 3])).lay_out().unwrap() };
            game.play(&Play { seat: 0, verb: Verb::Play(Card::Smithy) }).unwrap();
            assert_eq!([0, 1, 2].map(|seat| game.players()[seat].discard().len()), expected, "{target}");
        }
    }
}
