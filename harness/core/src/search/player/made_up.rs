//! Nearly legal plays that nobody listed, made by changing one part of a legal play. Each has the shape of a listed one.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Counts;
use crate::policy::{Offer, Parts, Sort, Word};
use crate::random::{Dice, hash};

const MOST_VERBS: usize = 200;
const PLAYS_OF_A_VERB: usize = 64;
const MOST_SEATS: usize = 16;

#[derive(Clone, Copy, Hash)]
enum Change {
    /// A play that was legal at another moment, for the seat that is to play.
    Moment,
    Lapsed,
    /// One argument, to one that the same verb has had there.
    Argument,
    /// One argument, to one of another verb that names the same sort of thing.
    Borrowed,
    /// By one, or to nothing.
    Number,
    Seat,
}

pub(crate) struct MadeUp {
    pub(crate) text: String,
    /// The change, and the form of what was changed.
    pub(crate) kind: Word,
}

/// Plays that were legal somewhere, to take words from.
#[derive(Default)]
pub(crate) struct Phrasebook {
    verbs: Vec<Word>,
    plays: FxHashMap<Word, Vec<Arc<Parts>>>,
    seats: Vec<usize>,
}

impl MadeUp {
    /// A play that was legal a moment ago, or before an edit. If it no longer is, that is for just one reason.
    pub(crate) fn lapsed(play: &Parts, offers: &[Offer]) -> Option<Self> {
        let text = play.seated(offers.first()?.parts.description.seat);
        Some(Self { text, kind: hash((Change::Lapsed, play.verb)) })
    }
}

impl Phrasebook {
    pub(crate) fn add(&mut self, play: &Arc<Parts>) {
        if !self.plays.contains_key(&play.verb) && self.verbs.len() < MOST_VERBS {
            self.verbs.push(play.verb);
            self.plays.insert(play.verb, Vec::new());
        }
        match self.plays.get_mut(&play.verb) {
            Some(plays) if plays.iter().any(|old| old.key == play.key) => {}
            Some(plays) if plays.len() < PLAYS_OF_A_VERB => plays.push(play.clone()),
            Some(plays) => plays[play.key as usize % PLAYS_OF_A_VERB] = play.clone(),
            None => {}
        }
    }

    pub(crate) fn add_seat(&mut self, seat: Option<usize>) {
        self.seats.extend(seat.filter(|seat| self.seats.len() < MOST_SEATS && !self.seats.contains(seat)));
    }

    pub(crate) fn absorb(&mut self, other: &Self) {
        other.seats.iter().for_each(|&seat| self.add_seat(Some(seat)));
        other.verbs.iter().flat_map(|verb| &other.plays[verb]).for_each(|play| self.add(play));
    }

    pub(crate) fn all(&self) -> impl Iterator<Item = &Parts> {
        self.verbs.iter().flat_map(|verb| &self.plays[verb]).map(|play| &**play)
    }

    /// Rare verbs and their rare plays come up most.
    pub(crate) fn that_name_something(
        &self,
        count: usize,
        played: &Counts,
        dice: &mut Dice,
    ) -> Vec<Arc<Parts>> {
        let (mut plays, mut weights) = (Vec::new(), Vec::new());
        for verb in &self.verbs {
            let wordy = self.plays[verb].iter().filter(|play| play.description.words().next().is_some());
            let rarity = |play: &Arc<Parts>| {
                (1.0 + play.phrases().map(|it| played.of(it)).fold(0.0, f64::max)).powf(-0.5)
            };
            let of_the_verb = (10.0 + played.of(*verb)).powf(-0.4) / wordy.clone().map(rarity).sum::<f64>();
            weights.extend(wordy.clone().map(|play| of_the_verb * rarity(play)));
            plays.extend(wordy);
        }
        (0..count)
            .filter_map(|_| dice.weighted(weights.iter().copied()))
            .map(|at| plays[at].clone())
            .collect()
    }

    /// It may be legal after all. `whole_run` has the plays of every game so far.
    pub(crate) fn make_up(&self, offers: &[Offer], whole_run: &Self, dice: &mut Dice) -> Option<MadeUp> {
        use Change::{Argument, Borrowed, Lapsed, Moment, Number, Seat};
        let change = dice.among([
            Moment, Moment, Moment, Moment, Argument, Argument, Argument, Borrowed, Number, Number, Seat,
        ]);
        let legal = &*edge_or_any(offers, dice)?.parts;
        let verb = if matches!(change, Moment | Borrowed) { *dice.any(&self.verbs)? } else { legal.verb };
        let text = match change {
            Moment | Lapsed => dice.any(self.of(verb))?.seated(legal.description.seat),
            Seat => legal.seated(Some(*dice.any(&whole_run.seats)?)),
            Number => with_a_near_number(legal, dice)?,
            Argument | Borrowed => {
                let at = dice.below(legal.shape().slots.len());
                let slot = legal.shape().slots.get(at)?;
                let arguments = self.stand_ins(verb, legal, at);
                let is_a_whole_name = [self, whole_run].iter().all(|it| it.stands_alone(legal, slot));
                legal.replaced(slot, dice.any(&arguments).filter(|_| is_a_whole_name)?)
            }
        };
        Some(MadeUp { text, kind: hash((change, if matches!(change, Moment) { verb } else { legal.form })) })
    }

    fn of(&self, verb: Word) -> &[Arc<Parts>] {
        self.plays.get(&verb).map_or(&[], Vec::as_slice)
    }

    /// What plays of this `verb` have had where they are laid out as `legal` is, or else where they have had its own name.
    fn stand_ins(&self, verb: Word, legal: &Parts, at: usize) -> Vec<&str> {
        fn argument(play: &Parts, at: usize) -> Option<&str> {
            Some(&play.text[play.shape().slots.get(at)?.clone()])
        }
        let own = argument(legal, at);
        let has_its_name = |play: &Arc<Parts>| {
            let at = (0..play.shape().slots.len()).find(|&at| argument(play, at) == own)?;
            own.filter(|own| matches!(Sort::of(own), Sort::Name | Sort::Code))
                .map(|_| (play.shape().frame, at))
        };
        let place = if verb == legal.verb {
            Some((legal.shape().frame, at))
        } else {
            self.of(verb).iter().find_map(has_its_name)
        };
        let stand_in = |play| {
            place
                .filter(|(frame, _)| Parts::shape(play).frame == *frame)
                .and_then(|(_, at)| argument(play, at))
        };
        self.of(verb).iter().filter_map(|play| stand_in(play)).collect()
    }

    /// `throne room` may be one name, where other plays of its verb have fewer words or more.
    fn stands_alone(&self, legal: &Parts, slot: &Range<usize>) -> bool {
        let touches = |other| legal.are_adjacent_words(other, slot) || legal.are_adjacent_words(slot, other);
        !legal.shape().slots.iter().any(touches)
            || self.of(legal.verb).iter().all(|play| play.shape().frame == legal.shape().frame)
    }
}

fn with_a_near_number(legal: &Parts, dice: &mut Dice) -> Option<String> {
    let slot = dice.any(&legal.shape().slots)?;
    let digits = legal.text[slot.clone()].trim_start_matches(char::is_alphabetic);
    let number: i64 = digits.parse().ok()?;
    // A list in Python takes a negative index.
    let near = dice.among([number.saturating_add(1), number.saturating_sub(1), 0]).max(number.min(0));
    let width = if digits.starts_with('0') { digits.len() } else { 0 };
    Some(legal.replaced(&(slot.end - digits.len()..slot.end), &format!("{near:0width$}")))
}

/// The first or last play of some form, or any of its plays. One past an end is the likeliest to be let through.
fn edge_or_any<'o>(offers: &'o [Offer], dice: &mut Dice) -> Option<&'o Offer> {
    let salt = dice.number();
    let form = offers.iter().map(|offer| offer.parts.form).max_by_key(|form| hash((salt, form)))?;
    let alike: Vec<_> = offers.iter().filter(|offer| offer.parts.form == form).collect();
    let any = dice.below(alike.len());
    Some(alike[dice.among([0, alike.len() - 1, any])])
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use serde_json::Value;

    use super::*;
    use crate::game::Description;

    /// All that is made up from these plays, but for themselves.
    fn made_up(listed: &[&str]) -> BTreeSet<String> {
        let parts =
            listed.iter().map(|text| Arc::new(Parts::new(text.to_string(), Description::guess(text))));
        let offers: Vec<_> =
            parts.enumerate().map(|(at, parts)| Offer { at, parts, stands_for: 1 }).collect();
        let (mut book, mut dice) = (Phrasebook::default(), Dice::new(1, 0));
        for Offer { parts, .. } in &offers {
            book.add(parts);
            book.add_seat(parts.description.seat);
        }
        let all = (0..20_000).filter_map(|_| book.make_up(&offers, &book, &mut dice));
        all.map(|it| it.text).filter(|text| !listed.contains(&text.as_str())).collect()
    }

    #[test]
    fn json_keeps_its_keys_and_the_type_of_each_value() {
        let listed = [
            r#"{"player":0,"type":"pass"}"#,
            r#"{"double":true,"p1":1,"player":1,"suit":"clubs","type":"bid"}"#,
            r#"{"double":false,"p1":2,"player":0,"suit":"suit","type":"bid"}"#,
            r#"{"cards":["H1",["S2"]],"player":1,"suit":null,"type":"bid"}"#,
        ];
        fn outline(value: &Value) -> String {
            match value {
                Value::Object(table) => {
                    table.iter().map(|(key, it)| format!("{key}:{},", outline(it))).collect()
                }
                Value::Array(items) => format!("{:?}", items.iter().map(outline).collect::<Vec<_>>()),
                plain => format!("{:?}", std::mem::discriminant(plain)),
            }
        }
        let outline_of = |text: &str| outline(&serde_json::from_str(text).expect(text));
        let made_up = made_up(&listed);
        assert!(made_up.len() > 10, "{made_up:?}");
        made_up.iter().for_each(|it| assert!(listed.map(outline_of).contains(&outline_of(it)), "{it}"));
    }

    #[test]
    fn names_stay_whole_and_go_only_where_their_like_has_been() {
        let listed = [
            "0 play Throne Room",
            "0 play Moat",
            "0 buy Moat",
            "0 buy Old Witch",
            "0 raise 07",
            "0 call Bluff",
        ];
        let expected = ["0 buy Throne Room", "0 play Old Witch", "0 raise 00", "0 raise 06", "0 raise 08"];
        assert_eq!(Vec::from_iter(made_up(&listed)), expected);
        assert!(made_up(&["use throne room", "use old witch", "use moat"]).is_empty());
        assert_eq!(
            Vec::from_iter(made_up(&["swap wood ore", "swap ore wood"])),
            ["swap ore ore", "swap wood wood"]
        );
    }
}
