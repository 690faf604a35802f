//! What the orders do, and what happens between turns.

use super::pieces::{BRIDGE, KEEPS, Kind, MILL, PLAIN, SNARE, Unit, WATER, WOOD};
use super::pieces::{beyond, distance, neighbours};
use super::{Action, Game, Mistake, ORDERS, PURSE, TOP_RANK, TURNS, UPGRADE};

impl Game {
    pub(super) fn act(&mut self, action: Action) {
        let side = self.turn % 2;
        self.orders -= 1;
        match action {
            Action::Move(from, to) => {
                self.order(from);
                self.shift(from, to);
            }
            Action::Strike(from, to) => self.fight(from, to),
            Action::Heal(from, to) => {
                self.order(from);
                let patient = self.unit(to);
                patient.health = patient.full_health().min(patient.health + 2);
                patient.poisoned = false;
            }
            Action::Dig(from, to) => {
                self.order(from);
                self.ground[to] = match self.ground[to] {
                    WATER => BRIDGE,
                    BRIDGE => WATER,
                    _ => SNARE,
                };
            }
            Action::Armour(at) => {
                self.gold[side] -= UPGRADE;
                self.order(at).armour = true;
            }
            Action::Venom(at) => {
                self.gold[side] -= UPGRADE;
                self.order(at).venom = true;
            }
            Action::Hire(kind) => {
                self.units[KEEPS[side]] = Some(Unit::new(kind, side));
                self.gold[side] -= self.order(KEEPS[side]).cost();
            }
            Action::Rest => self.orders = 0,
        }
        self.count_lords();
        let overruled = || self.turn + 1 == TURNS && self.has(Mistake::TimeBeatsLastBlow);
        if self.orders == 0 && (self.result.is_none() || overruled()) {
            self.next_turn();
        }
    }

    fn unit(&mut self, at: usize) -> &mut Unit {
        self.units[at].as_mut().expect("a listed play names a unit")
    }

    fn order(&mut self, at: usize) -> &mut Unit {
        self.unit(at).spent = true;
        self.unit(at)
    }

    fn earn(&mut self, side: usize, gold: u8) {
        self.gold[side] = PURSE.min(self.gold[side] + gold);
    }

    /// Whether the unit there dies. The other side gets half its cost, however that happens.
    fn wound(&mut self, at: usize, harm: u8) -> bool {
        let unit = self.unit(at);
        unit.health = unit.health.saturating_sub(harm);
        let Some(dead) = self.units[at].take_if(|unit| unit.health == 0) else { return false };
        self.earn(1 - dead.side, dead.cost() / 2);
        true
    }

    /// Whether the unit dies where it arrives.
    fn shift(&mut self, from: usize, to: usize) -> bool {
        self.units[to] = self.units[from].take();
        let tough = self.unit(to).health > 5;
        match self.ground[to] {
            WATER if tough && self.has(Mistake::WaterIsFiveHarm) => self.wound(to, 5),
            WATER => self.wound(to, u8::MAX),
            SNARE => {
                self.ground[to] = PLAIN;
                self.wound(to, 2)
            }
            _ => false,
        }
    }

    fn promote(&mut self, at: usize) {
        if let Some(unit) = self.units[at].as_mut().filter(|unit| unit.rank < TOP_RANK) {
            unit.rank += 1;
            unit.health += 1;
        }
    }

    /// One blow, and whether it kills. Armour and shelter never stop all of it.
    fn hit(&mut self, from: usize, to: usize) -> bool {
        let (striker, target) = (*self.unit(from), *self.unit(to));
        let leads = |other: Unit| other.kind == Kind::Lord && other.side == striker.side;
        let led = neighbours(from).any(|near| self.units[near].is_some_and(leads));
        let sheltered = self.ground[to] == WOOD && distance(from, to) > 1;
        let guard = u8::from(target.armour) + u8::from(sheltered);
        let harm = (striker.force() + u8::from(led)).saturating_sub(guard).max(1);
        self.unit(to).poisoned |= striker.venom;
        let killed = self.wound(to, harm);
        if killed {
            self.promote(from);
        }
        killed
    }

    fn fight(&mut self, from: usize, to: usize) {
        let (attacker, defender) = (*self.order(from), *self.unit(to));
        let braced = attacker.kind == Kind::Rider && defender.kind == Kind::Pike;
        if braced && self.hit(to, from) {
            return;
        }
        let killed = self.hit(from, to);
        match attacker.kind {
            Kind::Catapult => self.splash(from, to),
            Kind::Ram if !killed => self.push(from, to),
            _ if killed || braced || distance(from, to) > 1 => {}
            _ if matches!(defender.kind, Kind::Archer | Kind::Catapult | Kind::Monk) => {}
            _ => _ = self.hit(to, from),
        }
    }

    fn splash(&mut self, from: usize, to: usize) {
        let (catapult, killed) = (*self.unit(from), self.units[to].is_none());
        let veteran = catapult.rank == TOP_RANK && !self.has(Mistake::SplashIgnoresRank);
        for near in neighbours(to) {
            if let Some(unit) = self.units[near]
                && self.wound(near, 1 + u8::from(veteran))
                && unit.side != catapult.side
                && !(killed && self.has(Mistake::OneRankPerShot))
            {
                self.promote(from);
            }
        }
        if self.ground[to] == BRIDGE && !(killed && self.has(Mistake::KillSparesBridge)) {
            self.ground[to] = WATER;
            let Some(unit) = self.units[to] else { return };
            if self.wound(to, unit.health - u8::from(unit.armour && self.has(Mistake::ArmourFloats))) {
                self.promote(from);
            }
        }
    }

    /// A unit with no room to give way takes one more harm, and so does the unit behind it.
    fn push(&mut self, from: usize, to: usize) {
        let side = self.turn % 2;
        let killed = match beyond(from, to).map(|behind| (behind, self.units[behind])) {
            Some((behind, None)) => {
                let snared = self.ground[behind] == SNARE;
                self.shift(to, behind) && !(snared && self.has(Mistake::SnareKillGivesNoRank))
            }
            Some((behind, Some(other))) => {
                let gold = self.gold;
                let crushed = self.wound(behind, 1);
                if crushed && other.side == side && self.has(Mistake::CrushedFriendPaysRam) {
                    self.gold = gold;
                    self.earn(side, other.cost() / 2);
                }
                if crushed && self.unit(to).health == 1 && self.has(Mistake::OneBountyPerPush) {
                    self.gold = gold;
                }
                self.wound(to, 1)
            }
            None => self.wound(to, 1),
        };
        if killed {
            self.promote(from);
        }
    }

    fn count_lords(&mut self) {
        let alive = [0, 1].map(|side| self.army(side).any(|(_, unit)| unit.kind == Kind::Lord));
        if alive != [true; 2] {
            self.result = Some(("lord", alive.iter().position(|&lives| lives)));
        }
    }

    /// The side's unit on the other's keep.
    fn besieger(&self, side: usize) -> Option<Unit> {
        self.units[KEEPS[1 - side]].filter(|unit| unit.side == side)
    }

    fn next_turn(&mut self) {
        self.units.iter_mut().flatten().for_each(|unit| unit.spent = false);
        (self.turn, self.orders) = (self.turn + 1, ORDERS);
        let side = self.turn % 2;
        if self.turn >= TURNS && !(self.besieger(side).is_some() && self.has(Mistake::KeepFallsAfterTime)) {
            let worth = |side| self.gold[side] + self.army(side).map(|(_, unit)| unit.cost()).sum::<u8>();
            self.result = Some(("time", (0..2).find(|&side| worth(side) > worth(1 - side))));
            return;
        }
        self.earn(side, 1);
        for (at, unit) in self.army(side).collect::<Vec<_>>() {
            if self.ground[at] == MILL {
                let stays =
                    unit.poisoned && self.gold[side] == PURSE && self.has(Mistake::FullPurseSkipsMill);
                self.unit(at).poisoned = stays;
                self.earn(side, 1);
            } else if unit.poisoned {
                self.wound(at, 1);
            }
        }
        self.count_lords();
        if let Some(unit) = self.besieger(side)
            && (self.result.is_none() || self.has(Mistake::KeepBeatsPoisonedLord))
            && !(unit.force() == 0 && self.has(Mistake::MonkTakesNoKeep))
            && !(self.besieger(1 - side).is_some() && self.has(Mistake::KeepsCancel))
        {
            self.result = Some(("keep", Some(side)));
        }
    }
}
