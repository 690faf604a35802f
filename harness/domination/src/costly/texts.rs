//! The line that tells a player what a card does, or what is left of a choice.

use domination_engine::internals::{GameInternals, PlayerInternals};
use domination_engine::rules::Rule;
use domination_engine::{Card, Game};

use super::wording;
use crate::verdict::{Verdict, ensure};

const LONGEST_QUEUE: usize = 64;

pub(super) fn a_card_tells_its_rule(card: Card) -> Verdict {
    line_of(card.rule()).map(drop).map_err(|seen| format!("{}: {seen}", card.name()))
}

/// The rule's line, if it and those of its parts are right.
fn line_of(rule: &Rule) -> Result<String, String> {
    let line = rule.to_string();
    wording::is_well_formed(&line)?;
    wording::names_every_detail(&line, rule)?;
    ensure!(!line.contains('\n'), "{line:?} is not one line");
    let has_an_idle_part = matches!(rule, Rule::And(parts) if parts.iter().any(Rule::is_nothing));
    ensure!(!has_an_idle_part, "\"{line}\" has an idle part");
    let (mut own_words, mut rest) = (String::new(), line.as_str());
    for (label, part) in shown_parts(rule) {
        let part = line_of(part)?;
        let (lead, after) = rest.split_once(&part).ok_or_else(|| format!("\"{line}\" lacks \"{part}\""))?;
        ensure!(label.is_none_or(|label| lead.contains(label)), "\"{line}\" lacks the label {label:?}");
        own_words += lead;
        rest = after;
    }
    own_words += rest;
    let says_nothing = own_words.contains("nothing");
    ensure!(says_nothing == rule.is_nothing(), "\"{line}\" is the wrong text for {rule:?}");
    Ok(line)
}

/// The parts that are worth printing, each with its label if it is an option. An option may be to do nothing.
pub(crate) fn shown_parts(rule: &Rule) -> Vec<(Option<&'static str>, &Rule)> {
    match rule {
        Rule::Or(options) | Rule::PickN { options, .. } => {
            options.iter().map(|(label, part)| (Some(label.name()), part)).collect()
        }
        Rule::And(parts) => parts.iter().map(|part| (None, part)).collect(),
        _ => rule.parts().into_iter().filter(|part| !part.is_nothing()).map(|part| (None, part)).collect(),
    }
}

pub(super) fn summaries_tell_what_is_left(game: &Game) -> Verdict {
    // Describing the whole of a long chain at each of its plays would take quadratic time.
    let seats = game.players().iter().enumerate().filter(|(_, player)| player.queue().len() <= LONGEST_QUEUE);
    for (seat, player) in seats {
        let (summaries, queued) = (game.choices(seat), player.queue().len());
        ensure!(summaries.len() == queued, "seat {seat} has {queued} choices, described as {summaries:?}");
        for (place, (summary, choice)) in summaries.iter().zip(player.queue().iter().rev()).enumerate() {
            let node = game.rulebook().node(choice.node);
            let (text, is_open) = (&summary.text, place == 0 && game.to_act() == Some(seat));
            let is_its_text = match game.pick().filter(|_| is_open) {
                _ if choice.next_op == 0 => *text == node.rule.to_string(),
                Some(pick) => *text == pick.to_string(),
                None => (text.strip_suffix(&node.rule.to_string()))
                    .is_some_and(|lead| wording::names_every_detail(lead, &choice.next_op).is_ok()),
            };
            let facts = (node.card, node.rule.kind(), node.attack);
            ensure!(
                is_its_text && (summary.card, summary.kind, summary.attack) == facts,
                "\"{}\" at instruction {} is described as {summary:?}",
                node.rule,
                choice.next_op
            );
        }
    }
    Ok(())
}
