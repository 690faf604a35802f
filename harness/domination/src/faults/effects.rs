//! Faults in the carrying out of plays: each lets the engine act, and bends the state just before or after.

use domination_engine::internals::{Choice, GameInternals, Pile, PlayerInternals};
use domination_engine::rules::{Count, Op, Place, Rewrite, Rule};
use domination_engine::{Card, Event, Game, Phase, Play, Step, Verb, Work};

use super::{Fault, FaultSet};

/// Whether the game is stuck on a gain that has no answer.
#[inline]
pub(super) fn hangs(faults: FaultSet, game: &Game) -> bool {
    faults.has(Fault::GainWithNoCandidateHangs)
        && game.offer().is_some_and(|offer| {
            offer.pick.from == Place::Supply && offer.pick.to != Place::Trash && offer.cards.is_empty()
        })
}

pub(super) fn after_play(faults: FaultSet, before: &Game, game: &mut Game, play: &Play) {
    let player = &mut game.table_mut().players[play.seat];
    match play.verb {
        Verb::Done if faults.has(Fault::AttackFlagCleared) => {
            if let Some(head) = player.queue_mut().last_mut() {
                head.attack = false;
            }
        }
        Verb::React(Card::SecretChamber) if faults.has(Fault::OneReactionDropsAll) => {
            player.window_mut().clear()
        }
        Verb::React(Card::Moat) if faults.has(Fault::BlockLeavesReactions) => {
            *player.window_mut() = Pile::of(before.players()[play.seat].reactions());
            player.window_mut().remove(Card::Moat);
        }
        Verb::End if faults.has(Fault::RewriteOutlivesTurn) => keep_swap(before, game),
        Verb::Pick(_) => after_pick(faults, before, game, play.seat),
        _ => {}
    }
}

pub(super) fn step(faults: FaultSet, game: &mut Game) -> Option<Step> {
    let (seat, choice) = game.head().filter(|_| !hangs(faults, game))?;
    bend_program(faults, game, seat, choice);

    let before = game.clone();
    let mut shuffled = false;
    let step = game.step_with(&mut |event| shuffled |= matches!(event, Event::Shuffled { .. }))?;
    if shuffled && faults.has(Fault::InPlayReshuffled) {
        // Take the step again, with the cards in play where the shuffle will find them.
        game.clone_from(&before);
        game.pile_mut(seat, Place::InPlay).clear();
        game.pile_mut(seat, Place::Discard).add_all(before.players()[seat].in_play());
        game.step();
    }
    match step.work() {
        Work::Picked => after_pick(faults, &before, game, seat),
        Work::Unfolded => after_unfolding(faults, &before, game, seat, choice),
        _ => {}
    }
    if choice.attack && attack_gives_up(faults, &before, game, seat, choice) {
        spare_later_victims(game, seat);
    }
    Some(step)
}

fn keep_swap(before: &Game, game: &mut Game) {
    if before.phase() == Phase::Action && before.table().rewrites.contains(Rewrite::SwapCardsAndCoins) {
        game.table_mut().rewrites = game.table().rewrites.then(Rewrite::SwapCardsAndCoins);
    }
}

/// The faults of a stack program that is about to go on with the card it picked.
fn bend_program(faults: FaultSet, game: &mut Game, seat: usize, mut choice: Choice) {
    let book = game.rulebook();
    let node = book.node(choice.node);
    let (Rule::StackChoice { ops, .. }, Some(picked)) = (node.rule, choice.stack.pop_card()) else { return };
    let player = &mut game.table_mut().players[seat];
    let replace_card =
        |choice: &mut Choice, card| choice.stack.pop_card().and_then(|_| choice.stack.push_card(card));
    match (node.card, &ops[usize::from(choice.next_op)..]) {
        (Card::Remodel, [Op::Cost, ..]) if faults.has(Fault::RemodelWrongCost) => {
            // The card that has slid into the trashed one's place.
            let neighbour =
                player.hand().iter().find(|&&card| card >= picked).or(player.hand().last()).copied();
            if let (Some(neighbour), Some(head)) = (neighbour, player.queue_mut().last_mut()) {
                replace_card(head, neighbour);
            }
        }
        (Card::ThroneRoom, [Op::Dup, ..]) if faults.has(Fault::NestedThroneRoomsShareCard) => {
            for waiting in player.queue_mut() {
                if book.node(waiting.node).card == Card::ThroneRoom {
                    replace_card(waiting, picked);
                }
            }
        }
        (Card::ThroneRoom, [Op::Follow]) if faults.has(Fault::ThroneRoomCopiesCard) => {
            game.pile_mut(seat, Place::InPlay).add(picked);
        }
        _ => {}
    }
}

fn after_pick(faults: FaultSet, before: &Game, game: &mut Game, seat: usize) {
    let was = &before.players()[seat];
    let player = &mut game.table_mut().players[seat];
    if faults.has(Fault::PutBackReordersDeck)
        && player.deck().len() > was.deck().len()
        && before.offer().is_some_and(|offer| offer.pick.from != Place::Supply)
    {
        player.deck_mut()[..was.deck().len()].reverse();
    }

    let attack_at_head = |queue: &[Choice]| queue.last().is_some_and(|choice| choice.attack);
    let reaction_ended = !attack_at_head(was.queue()) && attack_at_head(player.queue());
    if reaction_ended && faults.has(Fault::WindowReopens) {
        player.reopen_window();
    }
    if reaction_ended && faults.has(Fault::BlocksFromTheDeck) {
        let moats = |window: &[Card]| window.iter().filter(|&&card| card == Card::Moat).count();
        for _ in moats(player.reactions())..moats(was.reactions()) {
            player.window_mut().add(Card::Moat);
        }
    }
}

fn after_unfolding(faults: FaultSet, before: &Game, game: &mut Game, seat: usize, unfolded: Choice) {
    let player = &mut game.table_mut().players[seat];
    let parts = player.queue().len() + 1 - before.players()[seat].queue().len();
    if faults.has(Fault::CompoundAsksTwice) && unfolded.attack && parts > 0 {
        player.reopen_window();
    }
    if faults.has(Fault::NestedChoiceGoesLast) {
        player.queue_mut().rotate_right(parts);
    }
}

/// Whether the loop over an attack's victims is left early, after this step on one of them.
fn attack_gives_up(faults: FaultSet, before: &Game, game: &Game, seat: usize, choice: Choice) -> bool {
    let rule = game.rulebook().node(choice.node).rule;
    if faults.has(Fault::EmptyCursePileEndsAttack) && game.table().supply.size(Card::Curse) == Some(0) {
        let deals_curse = |rule: &Rule| matches!(rule, Rule::GainCard { card: Card::Curse, .. });
        if deals_curse(rule) || matches!(rule, Rule::And(parts) if parts.iter().any(deals_curse)) {
            return true;
        }
    }
    let takes_from_hand = match rule {
        Rule::If { .. } | Rule::Discard(..) => true,
        Rule::MoveFromTo(pick) => pick.from == Place::Hand && matches!(pick.count, Count::Exactly(_)),
        _ => false,
    };
    let victim = &game.players()[seat];
    faults.has(Fault::UnaffectedVictimEndsAttack)
        && takes_from_hand
        && victim.queue().is_empty()
        && victim.hand() == before.players()[seat].hand()
}

fn spare_later_victims(game: &mut Game, victim: usize) {
    let (seats, attacker) = (game.players().len(), game.turn());
    for seat in (1..seats).map(|left| (victim + left) % seats).take_while(|&seat| seat != attacker) {
        let player = &mut game.table_mut().players[seat];
        player.clear_queue();
        player.window_mut().clear();
    }
}
