//! Squares, ground and units.

use serde::{Deserialize, Serialize};

pub(super) const SIZE: usize = 6;
pub(super) const SQUARES: usize = SIZE * SIZE;
pub(super) const KEEPS: [usize; 2] = [2, SQUARES - 3];

pub(super) const PLAIN: u8 = b'.';
pub(super) const WOOD: u8 = b'w';
pub(super) const HILL: u8 = b'h';
pub(super) const MILL: u8 = b'm';
pub(super) const WATER: u8 = b'~';
pub(super) const BRIDGE: u8 = b'=';
pub(super) const SNARE: u8 = b'x';

pub(super) fn square_name(square: usize) -> String {
    [b'a' + (square % SIZE) as u8, b'1' + (square / SIZE) as u8].into_iter().map(char::from).collect()
}

pub(super) fn distance(a: usize, b: usize) -> usize {
    (a % SIZE).abs_diff(b % SIZE) + (a / SIZE).abs_diff(b / SIZE)
}

pub(super) fn neighbours(square: usize) -> impl Iterator<Item = usize> {
    let near = [square.wrapping_sub(SIZE), square.wrapping_sub(1), square + 1, square + SIZE];
    near.into_iter().filter(move |&other| other < SQUARES && distance(square, other) == 1)
}

/// The next square on the line from `from` through its neighbour `to`.
pub(super) fn beyond(from: usize, to: usize) -> Option<usize> {
    neighbours(to).find(|&next| next + from == 2 * to)
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Kind {
    Pike,
    Sapper,
    Archer,
    Monk,
    Rider,
    Ram,
    Catapult,
    Lord,
}

/// In the order of `Kind`: the kind, its name, cost, health and force. All but the last are for hire.
pub(super) const KINDS: [(Kind, &str, u8, u8, u8); 8] = [
    (Kind::Pike, "pike", 3, 4, 2),
    (Kind::Sapper, "sapper", 3, 3, 1),
    (Kind::Archer, "archer", 4, 3, 2),
    (Kind::Monk, "monk", 4, 3, 0),
    (Kind::Rider, "rider", 5, 4, 3),
    (Kind::Ram, "ram", 6, 5, 1),
    (Kind::Catapult, "catapult", 9, 3, 3),
    (Kind::Lord, "lord", 0, 8, 2),
];

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Unit {
    pub(super) kind: Kind,
    pub(super) side: usize,
    pub(super) health: u8,
    /// One for each kill, up to three.
    pub(super) rank: u8,
    pub(super) armour: bool,
    pub(super) venom: bool,
    pub(super) poisoned: bool,
    pub(super) spent: bool,
}

impl Unit {
    pub(super) fn new(kind: Kind, side: usize) -> Self {
        let health = KINDS[kind as usize].3;
        Self { kind, side, health, rank: 0, armour: false, venom: false, poisoned: false, spent: false }
    }

    pub(super) fn cost(self) -> u8 {
        KINDS[self.kind as usize].2
    }

    pub(super) fn full_health(self) -> u8 {
        KINDS[self.kind as usize].3 + self.rank
    }

    pub(super) fn force(self) -> u8 {
        KINDS[self.kind as usize].4 + self.rank / 2
    }
}
