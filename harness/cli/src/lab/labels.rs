//! What tables call rule sets and bots. A long name is shortened, but never to what another is called.

use std::collections::BTreeMap;

use misplay_lab::{Report, Section};

pub(crate) const LONGEST: usize = 40;
/// How much of their shared start stays on names that differ only in the middle.
const STEM: usize = 12;

/// Each name in a report with its label, in the order of the rows.
pub(crate) struct Labels(BTreeMap<String, Vec<(String, String)>>);

impl Labels {
    /// `of_rule_sets` has the game's own label for any rule set that has a better one than its name.
    pub(crate) fn new(report: &Report, of_rule_sets: &BTreeMap<String, String>) -> Self {
        let of_column = |key: &String| {
            let mut names = Vec::new();
            for name in report.rows.iter().filter_map(|row| row.get(key).as_str()) {
                names.extend(Some(name).filter(|name| !names.contains(name)));
            }
            let own = |name: &str| of_rule_sets.get(name).filter(|_| key == "rule_set");
            let texts: Vec<_> = names.iter().map(|&name| one_line(own(name).map_or(name, |it| it))).collect();
            (key.clone(), names.into_iter().map(str::to_owned).zip(shortened(&texts)).collect())
        };
        let columns = report.columns.iter().filter(|column| column.section == Section::Label);
        Self(columns.map(|column| of_column(&column.key)).collect())
    }

    /// Text that is in no column of labels stays whole.
    pub(crate) fn of(&self, key: &str, name: &str) -> String {
        let found = self.0.get(key).into_iter().flatten().find(|(known, _)| known == name);
        found.map_or_else(|| one_line(name), |(_, label)| label.clone())
    }

    /// A line for each rule set and bot that is not called by its name.
    pub(crate) fn legend(&self) -> Vec<String> {
        let all = ["rule_set", "bot"].into_iter().filter_map(|key| self.0.get(key)).flatten();
        let renamed = all.map(|(name, label)| (one_line(name), label)).filter(|(name, label)| name != *label);
        renamed.map(|(name, label)| format!("`{label}` is {name}")).collect()
    }
}

pub(super) fn one_line(text: &str) -> String {
    misplay::text::printable(text).replace('\n', "\\n").replace('\t', "\\t")
}

fn shortened(texts: &[String]) -> Vec<String> {
    let texts: Vec<Vec<char>> = texts.iter().map(|text| text.chars().collect()).collect();
    let cuts: Vec<_> = texts.iter().map(|text| both_ends(text)).collect();
    let label = |(text, cut): (&Vec<char>, &String)| {
        let alike = texts.iter().zip(&cuts).filter(|&(other, its_cut)| its_cut == cut && other != text);
        let rivals: Vec<_> = alike.map(|(other, _)| &other[..]).collect();
        if rivals.is_empty() { cut.clone() } else { what_differs(text, &rivals) }
    };
    let labels: Vec<_> = texts.iter().zip(&cuts).map(label).collect();
    let or_whole = |(text, label): (&Vec<char>, &String)| {
        let clashes = texts.iter().zip(&labels).any(|(other, its_label)| its_label == label && other != text);
        if clashes { text.iter().collect() } else { label.clone() }
    };
    texts.iter().zip(&labels).map(or_whole).collect()
}

fn both_ends(text: &[char]) -> String {
    if text.len() <= LONGEST {
        return text.iter().collect();
    }
    text[..LONGEST / 2 - 1].iter().chain(&['…']).chain(&text[text.len() - LONGEST / 2..]).collect()
}

/// Leaves out the words that all the rivals have at the start and at the end, but for a stem.
fn what_differs(text: &[char], rivals: &[&[char]]) -> String {
    let shared = |count: &dyn Fn(&[char]) -> usize| rivals.iter().map(|it| count(it)).min().unwrap_or(0);
    let same = |(ours, theirs): &(&char, &char)| ours == theirs;
    let word =
        |letters: &mut dyn Iterator<Item = &char>| letters.take_while(|it| it.is_alphanumeric()).count();

    let start = shared(&|rival| text.iter().zip(rival).take_while(same).count());
    let end =
        shared(&|rival| text[start..].iter().rev().zip(rival[start..].iter().rev()).take_while(same).count());
    let from = start - word(&mut text[..start].iter().rev().take(STEM));
    let to = text.len() - end + word(&mut text[text.len() - end..].iter().take(STEM));
    let before = if from > STEM { [&text[..STEM], &['…']].concat() } else { text[..from].to_vec() };
    before.iter().chain(&text[from..to]).chain((to < text.len()).then_some(&'…')).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;

    use super::*;

    #[test]
    fn names_that_differ_in_the_middle_keep_the_words_that_differ() {
        let named = |middle| format!("The draft as it is played with {middle} rounds and no passing at all");
        let labels = shortened(&[named("seven"), named("eleven"), "x".repeat(50), "short".into()]);
        assert_eq!(labels[..2], ["The draft as…seven…", "The draft as…eleven…"]);
        assert_eq!((labels[2].chars().count(), labels[3].as_str()), (LONGEST, "short"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(0), ..Default::default() })]

        #[test]
        fn names_that_differ_get_labels_that_differ(
            names in prop::collection::btree_set("a{20}( |b)a{2}[ab ]{0,3}( |b)a{20}(c|d)", 2..9),
        ) {
            let labels: BTreeSet<_> = shortened(&Vec::from_iter(names.clone())).into_iter().collect();
            prop_assert_eq!(labels.len(), names.len());
        }
    }
}
