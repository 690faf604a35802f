//! How the rules trees that come up in play are printed. No expected text is written down.

use std::collections::{HashMap, HashSet};

use domination_engine::Game;
use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::rules::Rule;

use crate::wording::{self, words};

#[derive(Default)]
pub(crate) struct TreesMet {
    addresses: HashSet<*const Rule>,
    by_text: HashMap<String, &'static Rule>,
}

impl TreesMet {
    pub(crate) fn meet(&mut self, rule: &'static Rule) {
        if !self.addresses.insert(rule) {
            return;
        }
        let (line, outline) = (rule.to_string(), format!("{rule:#}"));
        the_line_holds_its_parts(rule, &line);
        the_outline_nests_its_parts(rule, &line, &outline);
        assert_eq!(words(&format!("{rule:?}")).next(), Some(&*rule.kind().to_string()), "the kind of {rule}");

        // On one line, a sequence of one is just that part.
        let is_a_wrapper = matches!(rule, Rule::And(parts) if parts.len() == 1);
        for text in [Some(outline), Some(line).filter(|_| !is_a_wrapper)].into_iter().flatten() {
            wording::names_every_detail(&text, rule);
            assert_eq!(*self.by_text.entry(text).or_insert(rule), rule, "two trees print alike");
        }
        rule.parts().into_iter().for_each(|part| self.meet(part));
    }
}

/// The parts that are worth printing, each with its label if it is an option. An option may be to do nothing.
fn shown_parts(rule: &Rule) -> Vec<(Option<&'static str>, &Rule)> {
    match rule {
        Rule::Or(options) | Rule::PickN { options, .. } => {
            options.iter().map(|(label, part)| (Some(label.name()), part)).collect()
        }
        Rule::And(parts) => {
            assert!(!parts.iter().any(Rule::is_nothing), "{rule:?} has an idle part");
            parts.iter().map(|part| (None, part)).collect()
        }
        _ => rule.parts().into_iter().filter(|part| !part.is_nothing()).map(|part| (None, part)).collect(),
    }
}

fn the_line_holds_its_parts(rule: &Rule, line: &str) {
    wording::is_well_formed(line);
    assert!(!line.contains('\n'), "{line:?} is not one line");
    let (mut own_words, mut rest) = (String::new(), line);
    for (label, part) in shown_parts(rule) {
        let (lead, after) = rest.split_once(&part.to_string()).expect("a line holds its parts, in order");
        assert!(label.is_none_or(|label| lead.contains(label)), "\"{line}\" lacks the label {label:?}");
        own_words += lead;
        rest = after;
    }
    own_words += rest;
    assert_eq!(own_words.contains("nothing"), rule.is_nothing(), "\"nothing\" in \"{line}\"");
}

/// Below the heading stands the outline of each part, two spaces in, after its role if it has one.
fn the_outline_nests_its_parts(rule: &Rule, line: &str, outline: &str) {
    let mut lines = outline.lines();
    let heading = lines.next().unwrap_or_default();
    wording::is_well_formed(heading);
    if shown_parts(rule).is_empty() {
        assert_eq!(heading, line, "a leaf prints in two ways");
    }
    for (label, part) in shown_parts(rule) {
        let nested = format!("{part:#}");
        for (at, expected) in nested.lines().enumerate() {
            let lead = lines.next().and_then(|found| found.strip_prefix("  ")?.strip_suffix(expected));
            let lead = lead.unwrap_or_else(|| panic!("this outline does not nest its parts:\n{outline}"));
            let fits = if at > 0 || matches!(rule, Rule::And(_) | Rule::Aim { .. }) {
                lead.is_empty()
            } else {
                let role = lead.strip_suffix(": ").filter(|role| words(role).eq([*role]));
                role.is_some() && label.is_none_or(|label| role == Some(label))
            };
            assert!(fits, "{lead:?} is the wrong role in:\n{outline}");
        }
    }
    assert_eq!(lines.next(), None, "this outline has more than its parts:\n{outline}");
}

pub(crate) fn summaries_tell_what_is_left(game: &Game) {
    for (seat, player) in game.players().iter().enumerate() {
        let summaries = game.choices(seat);
        assert_eq!(summaries.len(), player.queue().len());
        for (place, (summary, choice)) in summaries.iter().zip(player.queue().iter().rev()).enumerate() {
            let node = game.rulebook().node(choice.node);
            assert_eq!(
                (summary.card, summary.kind, summary.attack),
                (node.card, node.rule.kind(), node.attack)
            );
            let (text, whole) = (&summary.text, node.rule.to_string());
            let is_open = place == 0 && game.to_act() == Some(seat);
            match game.offer().filter(|_| is_open) {
                _ if choice.next_op == 0 => assert_eq!(*text, whole, "a choice that has not begun"),
                Some(offer) => assert_eq!(*text, offer.pick.to_string(), "a program that waits for a pick"),
                None => {
                    let lead = text.strip_suffix(&whole).expect("a program under way shows its text");
                    wording::names_every_detail(lead, &choice.next_op);
                }
            }
        }
    }
}

/// Failed assertions, here and in users' tests, are read through `Debug`.
pub(crate) fn debug_output_shows_the_cards(game: &Game) {
    let player = &game.players()[game.turn()];
    let shown = format!("{player:?}");
    for zone in [player.hand(), player.deck()] {
        assert!(shown.contains(&format!("{zone:?}")), "{shown} does not show {zone:?}");
    }
}
