//! Takes the patch apart. Each change that is found is undone in a copy of the new engine, so that it hides no other.

use misplay::Finding;
use misplay::releases::{self, Nature, Sample, Whose};

use super::Comparison;
use super::blame::{Blame, Evidence};
use super::search::{Given, Pending, Until};
use crate::diff::patch::{Edits, Unit};
use crate::diff::sides::Pairing;
use crate::diff::source::Side;
use crate::output::counted;
use crate::{interrupt, progress};

/// Each is a share of the time that is left. The rest is for the next difference, and for the later searches.
const FOR_THE_LAST_SEARCH: f64 = 0.92;
const FOR_AN_EARLIER_ONE: f64 = 0.7;
const FOR_THE_NEW_ALONE_AGAIN: f64 = 0.4;
const TO_CONFIRM_A_CRASH: f64 = 0.25;
const MOST_HUNKS_NEEDED: usize = 3;
/// Within one change: the least, and what it gets if it has all the edits that are left.
const FOR_A_LOOK_WITHIN: (f64, f64) = (0.05, 0.6);

impl Comparison<'_> {
    pub(super) fn take_the_patch_apart(&mut self) -> anyhow::Result<()> {
        let whole = self.sides.whole();
        self.reach_the_common_lines(&whole)?;
        let telling = self.peel(whole.clone())?;
        if telling.is_empty() || self.found.is_cut_short || interrupt::has_come() {
            return Ok(());
        }
        // What had no effect by itself may have one beside the changes, and those may crash where the old engine never gets.
        let beside = Pairing { old: telling, ..whole };
        if beside.old != beside.new {
            if self.sides.pair(&beside, false).is_ok() {
                progress::news("searching for changes that show only together with those");
                return self.peel(beside).map(drop);
            }
            let why = "the old engine does not start with just the changes applied, so the other edits were \
                tested only without those; run `diff` again once the changes are merged";
            self.found.warnings.push(why.into());
        }
        progress::news("testing the new engine by itself again");
        self.search_the_new_alone(FOR_THE_NEW_ALONE_AGAIN, Some(&beside.old))
    }

    /// Undoes edits of the new side until the two play alike. Returns those that had a part in any difference.
    fn peel(&mut self, mut pairing: Pairing) -> anyhow::Result<Edits> {
        let (mut pending, mut telling, is_beside) = (self.pending(), Edits::new(), !pairing.old.is_empty());
        while pairing.old != pairing.new {
            let hunks = counted(
                self.sides.patch().units(&(&pairing.new - &pairing.old), Unit::Hunk).len() as u64,
                "hunk",
            );
            if !telling.is_empty() && self.budget.is_spent() {
                self.cut_short(format!("time ran out with {hunks} still to search; give a longer --time"));
                break;
            }
            progress::news(&format!("searching {hunks} for a change"));
            let share =
                if telling.is_empty() || is_beside { FOR_THE_LAST_SEARCH } else { FOR_AN_EARLIER_ONE };
            let Some(evidence) = self.next_difference(&pairing, &mut pending, share)? else { break };
            let blame = self.blame(&pairing, &evidence)?;
            let (cause, whose) = (blame.cause.clone(), blame.finding.failure.whose);
            let is_of_half_a_change = is_beside && whose == Whose::Old
                || whose != Whose::New
                    && !evidence.is_of_setups
                    && self.is_only_of_a_mixture(&pairing, &blame.finding)?;
            if is_of_half_a_change && is_beside {
                self.add_to_a_change(&cause);
                pairing.old.extend(cause);
                continue;
            }
            // Otherwise they are undone for now, and the search beside the changes judges them.
            if !is_of_half_a_change {
                telling.extend(cause.iter().chain(&blame.needed));
                match whose {
                    Whose::New => self.tell_a_crash(&pairing, blame)?,
                    _ => self.tell_a_change(&pairing, blame, evidence.is_of_setups)?,
                }
            }
            pairing.new = &pairing.new - &cause;
        }
        Ok(telling)
    }

    /// Whether the old and the new engine themselves agree on its case, so that only a mixture of the two shows it.
    fn is_only_of_a_mixture(&mut self, pairing: &Pairing, finding: &Finding) -> anyhow::Result<bool> {
        let whole = self.sides.whole();
        Ok(*pairing != whole
            && matches!(releases::run(&self.sides.pair(&whole, false)?, &finding.case), Ok(None)))
    }

    /// Its case is replayed once that is undone, since it may show another.
    fn next_difference(
        &mut self,
        pairing: &Pairing,
        pending: &mut Pending,
        share: f64,
    ) -> anyhow::Result<Option<Evidence>> {
        if let Some((finding, _)) = releases::compare_generators(&self.sides.pair(pairing, false)?)? {
            return Ok(Some(Evidence { finding, is_of_setups: true }));
        }
        let found = match self.replay(pairing, pending)? {
            None => self
                .search(pairing, share, Until::TheFirstFinding)?
                .pop()
                .map(|it| (Given::Recorded(it.case.clone()), it)),
            replayed => replayed,
        };
        Ok(found.map(|(given, finding)| {
            pending.push(given);
            Evidence { finding, is_of_setups: false }
        }))
    }

    fn tell_a_change(
        &mut self,
        pairing: &Pairing,
        Blame { mut finding, cause, needed }: Blame,
        is_of_setups: bool,
    ) -> anyhow::Result<()> {
        let (alone, patch) =
            (Pairing { new: &(&pairing.old | &cause) | &needed, ..pairing.clone() }, self.sides.patch());
        let needed = patch.without_renames(&needed);
        // It may need a whole refactor in order to run, and is still no part of that.
        let are_few =
            patch.units(&needed, Unit::Hunk).len() <= MOST_HUNKS_NEEDED && !patch.moves_a_file(&needed);
        let edits =
            &cause | &if are_few { needed.clone() } else { &needed & &patch.with_helpers(cause.clone()) };
        let game = self.sides.pair(&alone, self.reach.has_yet_to_reach(&edits))?;
        let sample = Sample::of(&game, self.budget.sampling())?;
        let nature = self.nature_of(&game, &mut finding, &edits, &sample)?;
        if self.found.changes.iter().any(|it| it.nature.takes_in(&nature)) {
            self.add_to_a_change(&edits);
            return Ok(());
        }
        let met = match is_of_setups {
            true => releases::compare_generators(&game)?.map_or((0, 0), |(_, met)| met),
            false => (sample.failures.len() as u64, sample.games),
        };
        let may_hide_more =
            !is_of_setups && (patch.are_coarse(&edits) || matches!(nature, Nature::Keys { .. }));
        // So that its lines count as reached, though no random game may have met it.
        let _ = releases::run(&game, &finding.case);
        self.tell(&game, finding, nature, (edits, needed), met)?;
        self.note_reach(&game, &alone)?;
        drop(game);
        if let Some(change) = self.found.changes.last_mut().filter(|_| !pairing.old.is_empty()) {
            change.finding.caveat = Some(
                "it shows only together with the changes above, so both engines in its case have \
                 those changes"
                    .into(),
            );
        }
        if !may_hide_more || interrupt::has_come() {
            return Ok(());
        }
        let (least, most) = FOR_A_LOOK_WITHIN;
        let part = cause.len() as f64 / (pairing.new.len() - pairing.old.len()) as f64;
        self.look_within_the_last_change(alone, sample.uncompared(), least.max(most * part * part))
    }

    /// With part of the patch undone, a crash may come of what is left of a change or a refactor. It is a failure only if the
    /// whole new engine has it too.
    fn tell_a_crash(&mut self, pairing: &Pairing, Blame { finding, cause, .. }: Blame) -> anyhow::Result<()> {
        let (patch, is_its) =
            (self.sides.patch(), |it: &&Finding| it.failure.has_the_cause_of(&finding.failure));
        let (undone, game) = (&patch.all() - &pairing.new, self.sides.alone(Side::New, false)?);
        let again = releases::run(&game, &finding.case).ok().flatten();
        let mut real = self.found.failures.iter().map(|it| &it.finding).find(is_its).cloned();
        if undone.is_empty() || again.iter().any(|it| is_its(&it)) {
            real = Some(finding.clone());
        }
        drop(game);
        if real.is_none() {
            let share =
                if patch.are_linked(&undone, &cause) { TO_CONFIRM_A_CRASH / 4.0 } else { TO_CONFIRM_A_CRASH };
            self.search_the_new_alone(share, Some(&cause))?;
            real = self.suspects.iter().map(|it| &it.finding).find(is_its).cloned();
        }
        match real {
            Some(real) => {
                let game = &self.sides.alone(Side::New, false)?;
                self.tell_a_failure(game, real, cause)
            }
            None => {
                self.add_to_a_change(&cause);
                Ok(())
            }
        }
    }
}
