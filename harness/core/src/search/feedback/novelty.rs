//! How rare each feature is, by the number of cases that showed it.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Feature;

/// A game may show new things without end. Past this many, they count as common.
const MOST_FEATURES: usize = 1 << 20;
/// A family with more members than this is mostly noise, such as seeds or whole boards.
const MOST_MEMBERS: u32 = 20_000;
/// Whether a run still finds new things is told by the families up to this size.
const TELLING_MEMBERS: u32 = 200;
/// Against that of an event. Faults sit in what plays do, more than in how things stand.
const WORTH_OF_A_RECORD: f64 = 0.5;
const WORTH_OF_A_VALUE: f64 = 0.3;
const WORTH_OF_A_TARGET: f64 = 20.0;
/// An event that sets a record weighs as if its family had so many members.
const CROWD_OF_A_RECORD: f64 = 5.0;
/// The share of the cases above which a feature needs no place in a memory.
const COMMON: f64 = 0.25;

#[derive(Clone, Copy)]
struct Family {
    members: u32,
    least: f32,
    most: f32,
}

#[derive(Default)]
pub(crate) struct Novelty {
    cases: FxHashMap<u64, u32>,
    /// Of the commonest feature.
    most_cases: u32,
    families: FxHashMap<u64, Family>,
    /// The families that the search is to head for.
    pub(crate) targets: FxHashSet<u64>,
}

impl Novelty {
    /// How much it is worth to go back to where this feature showed.
    pub(crate) fn worth(&self, feature: &Feature) -> f64 {
        let Some(family) = self.families.get(&feature.family) else { return self.unheard_of() };
        let cases = match self.cases.get(&feature.id) {
            Some(&cases) => cases,
            None if family.members >= MOST_MEMBERS || self.cases.len() >= MOST_FEATURES => return 0.0,
            None => 1,
        };
        // The way to a limit leads over one record after another.
        let is_a_record = feature.number >= family.most || feature.number <= family.least;
        let crowd = if is_a_record { 1.0 } else { f64::from(family.members).powf(0.75) };
        let weight = match feature.is_an_event {
            true if self.targets.contains(&feature.family) => WORTH_OF_A_TARGET,
            true => 1.0,
            false if is_a_record => WORTH_OF_A_RECORD,
            false => WORTH_OF_A_VALUE,
        };
        weight / (f64::from(cases) * crowd)
    }

    /// How much it is worth to bring about this event again, in other settings. Each family gets about as much.
    pub(crate) fn worth_of_an_event(&self, feature: &Feature) -> f64 {
        let (Some(family), Some(&cases)) = (self.families.get(&feature.family), self.cases.get(&feature.id))
        else {
            return 0.0;
        };
        let is_a_record = feature.number >= family.most || feature.number <= family.least;
        let crowd = if is_a_record { CROWD_OF_A_RECORD } else { f64::from(family.members) };
        1.0 / (f64::from(cases).sqrt() * crowd)
    }

    /// What most cases show, any line will.
    pub(crate) fn is_worth_remembering(&self, feature: &Feature) -> bool {
        let is_common = |&cases: &u32| f64::from(cases) > COMMON * f64::from(self.most_cases) + 1.0;
        self.worth(feature) > 0.0 && !self.cases.get(&feature.id).is_some_and(is_common)
    }

    /// How much it is worth that some line of a memory shows this feature.
    pub(crate) fn worth_in_memory(&self, feature: &Feature) -> f64 {
        let cases = f64::from(self.cases.get(&feature.id).copied().unwrap_or(1));
        // Rarity counts for less than in a search, since the first lines that show a common thing make it worthless to the others.
        self.worth(feature) * cases.powf(0.3) * if feature.is_an_event { 1.0 } else { WORTH_OF_A_VALUE }
    }

    #[inline]
    pub(crate) fn is_new(&self, id: u64) -> bool {
        !self.cases.contains_key(&id)
    }

    /// Whether its family is small enough for each member to stand for a rule.
    pub(crate) fn is_telling(&self, feature: &Feature) -> bool {
        self.families.get(&feature.family).is_none_or(|family| family.members <= 2 * TELLING_MEMBERS)
    }

    /// Takes in a feature of one case, and says whether it is a telling novelty.
    pub(crate) fn learn(&mut self, feature: &Feature) -> bool {
        if self.cases.len() >= MOST_FEATURES {
            self.cases.entry(feature.id).and_modify(|cases| *cases += 1);
            return false;
        }
        let Feature { id, family, number, .. } = *feature;
        let family =
            self.families.entry(family).or_insert(Family { members: 0, least: number, most: number });
        (family.least, family.most) = (family.least.min(number), family.most.max(number));
        if let Some(cases) = self.cases.get_mut(&id) {
            *cases = cases.saturating_add(1);
            self.most_cases = self.most_cases.max(*cases);
            return false;
        } else if family.members < MOST_MEMBERS {
            family.members += 1;
            self.cases.insert(id, 1);
        }
        family.members <= TELLING_MEMBERS
    }

    fn unheard_of(&self) -> f64 {
        if self.cases.len() < MOST_FEATURES { 1.0 } else { 0.0 }
    }
}
