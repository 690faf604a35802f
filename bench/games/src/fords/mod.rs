//! Fords: two small armies on six files and six ranks, with a river between them.
//!
//! A side gives up to three orders a turn (`rest` ends it early), and one to each unit: `move a2 a3`,
//! `strike a3 a4`, a monk's `heal`, a sapper's `dig`, `armour a2` or `venom a2` for gold, or `hire pike` on
//! its empty keep. Riders go two squares, archers shoot two (three from a hill), and catapults two or three,
//! hurting the target's neighbours and breaking a bridge under it. A unit struck from next door hits back,
//! and a pike hits a rider first. A ram pushes its target, into water or another unit if need be. Woods
//! shelter from shots, and a lord adds to the force of friends next to him. Digging bridges water, sinks a
//! bridge or lays a snare. Poison takes one health a turn until a monk or a mill cures it. A kill gives a
//! rank and a bounty.
//!
//! A side wins by killing the other's lord, or by starting its turn on the other's keep. After 40 rounds the
//! side with more gold and troops wins.

mod pieces;
mod rules;
mod setup;

use serde_json::{Value, json};

use crate::faults::faults;
use crate::{Subject, Table};
use pieces::{BRIDGE, HILL, KEEPS, KINDS, Kind, PLAIN, SNARE, SQUARES, Unit, WATER};
use pieces::{beyond, distance, neighbours, square_name};

pub(crate) const SUBJECT: Subject =
    Subject { name: "fords", faults: FAULTS, opening: setup::opening, start: setup::start };

const ORDERS: u8 = 3;
const TURNS: usize = 80;
const PURSE: u8 = 12;
const ARMY: usize = 7;
const TOP_RANK: u8 = 3;
const UPGRADE: u8 = 6;

faults! {
    tune_every: 4;
    /// A broken bridge deals the unit's health as harm, less its armour.
    ArmourFloats = "fords-1",
    /// The keep is tested even when poison has just killed the lord.
    KeepBeatsPoisonedLord = "fords-2",
    /// A catapult leaves the bridge whole when the shot itself kills.
    KillSparesBridge = "fords-3",
    /// With a full purse the mill is skipped, and its cure too.
    FullPurseSkipsMill = "fords-4",
    /// A keep can still fall on the turn after the last.
    KeepFallsAfterTime = "fords-5",
    /// A ram gets no rank when its target dies on a snare.
    SnareKillGivesNoRank = "fords-6",
    /// The keep is taken only by a unit with force.
    MonkTakesNoKeep = "fords-7",
    /// The bounty for a unit crushed behind the target goes to the ram's side, even for its own.
    CrushedFriendPaysRam = "fords-8",
    /// Two units that die in one collision pay one bounty.
    OneBountyPerPush = "fords-9",
    /// The game's last order is scored on time even when it kills a lord.
    TimeBeatsLastBlow = "fords-10",
    /// Being pushed into water deals the health of the toughest hireling, which some units outlive.
    WaterIsFiveHarm = "fords-11",
    /// A shot that kills its target and a neighbour gives one rank.
    OneRankPerShot = "fords-12",
    /// The splash of a catapult of the top rank is no stronger than a new one's.
    SplashIgnoresRank = "fords-13",
    /// Neither keep falls while both are occupied.
    KeepsCancel = "fords-14",
}

#[derive(Clone, Copy)]
enum Action {
    Move(usize, usize),
    Strike(usize, usize),
    Heal(usize, usize),
    Dig(usize, usize),
    Armour(usize),
    Venom(usize),
    Hire(Kind),
    Rest,
}

impl Action {
    fn text(self) -> String {
        let pair = |verb, from, to| [verb, &*square_name(from), &*square_name(to)].join(" ");
        match self {
            Self::Move(from, to) => pair("move", from, to),
            Self::Strike(from, to) => pair("strike", from, to),
            Self::Heal(from, to) => pair("heal", from, to),
            Self::Dig(from, to) => pair("dig", from, to),
            Self::Armour(at) => ["armour ", &square_name(at)].concat(),
            Self::Venom(at) => ["venom ", &square_name(at)].concat(),
            Self::Hire(kind) => ["hire ", KINDS[kind as usize].1].concat(),
            Self::Rest => "rest".to_owned(),
        }
    }
}

struct Game {
    ground: [u8; SQUARES],
    units: [Option<Unit>; SQUARES],
    gold: [u8; 2],
    /// Counts both sides' turns, from 0.
    turn: usize,
    orders: u8,
    /// How the game ended, and who won.
    result: Option<(&'static str, Option<usize>)>,
    mistake: Option<Mistake>,
}

impl Game {
    fn has(&self, mistake: Mistake) -> bool {
        self.mistake == Some(mistake)
    }

    fn army(&self, side: usize) -> impl Iterator<Item = (usize, Unit)> {
        (0..SQUARES).filter_map(move |at| Some((at, self.units[at].filter(|unit| unit.side == side)?)))
    }

    fn is_open(&self, square: usize) -> bool {
        self.units[square].is_none() && self.ground[square] != WATER
    }

    fn actions(&self) -> Vec<Action> {
        if self.result.is_some() {
            return Vec::new();
        }
        let side = self.turn % 2;
        let mut actions = Vec::with_capacity(32);
        let foes: Vec<usize> = self.army(1 - side).map(|(at, _)| at).collect();
        for (at, unit) in self.army(side).filter(|(_, unit)| !unit.spent) {
            for to in neighbours(at) {
                if self.is_open(to) {
                    actions.push(Action::Move(at, to));
                    let gallop = |&far: &usize| unit.kind == Kind::Rider && self.is_open(far);
                    let far = beyond(at, to).filter(gallop).filter(|_| self.ground[to] != SNARE);
                    actions.extend(far.map(|far| Action::Move(at, far)));
                }
                let needy = |other: Unit| other.poisoned || other.health < other.full_health();
                match (unit.kind, self.units[to]) {
                    (Kind::Monk, Some(other)) if other.side == side && needy(other) => {
                        actions.push(Action::Heal(at, to));
                    }
                    (Kind::Sapper, None) if [PLAIN, WATER, BRIDGE].contains(&self.ground[to]) => {
                        actions.extend((!KEEPS.contains(&to)).then_some(Action::Dig(at, to)));
                    }
                    _ => {}
                }
            }
            let range = match unit.kind {
                Kind::Monk => 0..=0,
                Kind::Archer => 2..=2 + usize::from(self.ground[at] == HILL),
                Kind::Catapult => 2..=3,
                _ => 1..=1,
            };
            let targets = foes.iter().filter(|&&to| range.contains(&distance(at, to)));
            actions.extend(targets.map(|&to| Action::Strike(at, to)));
            if self.gold[side] >= UPGRADE {
                actions.extend((!unit.armour).then_some(Action::Armour(at)));
                actions.extend((!unit.venom && unit.force() > 0).then_some(Action::Venom(at)));
            }
        }
        if self.is_open(KEEPS[side]) && self.army(side).count() < ARMY {
            let hires = KINDS.iter().filter(|row| row.0 != Kind::Lord && row.2 <= self.gold[side]);
            actions.extend(hires.map(|row| Action::Hire(row.0)));
        }
        actions.push(Action::Rest);
        actions
    }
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
        let mut view = json!(setup::describe(self));
        view["result"] = json!(self.result.map(|(by, winner)| json!({ "by": by, "winner": winner })));
        view
    }

    fn position(&self) -> Option<Value> {
        self.result.is_none().then(|| json!(setup::describe(self)))
    }
}
