//! Takes the patch apart. Each change that is found is undone in a copy of the new engine, so that it hides no other.

use misplay::releases::{self, Nature, Whose};
use misplay::{Case, Finding, Stop};

use super::Comparison;
use super::blame::{Blame, Evidence};
use crate::diff::patch::{Edits, Unit};
use crate::diff::sides::Pairing;
use crate::diff::source::Side;
use crate::output::counted;
use crate::progress;

/// Each is a share of the time that is left. The rest is for the next difference, and for the later searches.
const FOR_THE_LAST_SEARCH: f64 = 0.92;
const FOR_AN_EARLIER_ONE: f64 = 0.7;
const FOR_THE_NEW_ALONE_AGAIN: f64 = 0.4;
/// Within one change: the least, and what it gets if it has all the edits that are left.
const FOR_A_LOOK_WITHIN: (f64, f64) = (0.05, 0.6);
/// Chance is named as a change only where its lines speak of it.
const WORDS_OF_CHANCE: [&str; 11] =
    ["rand", "rng", "shuffl", "seed", "dice", "die", "roll", "draw", "deal", "deck", "choice"];

/// Cases to replay on both sides before any search, each with whether it is to be shrunk. The next is the last.
pub(super) type Pending = Vec<(Case, bool)>;

impl Comparison<'_> {
    pub(super) fn take_the_patch_apart(&mut self) -> anyhow::Result<()> {
        let all = self.sides.patch().all();
        let telling = self.peel(Pairing { new: all.clone(), ..Pairing::default() })?;
        if telling.is_empty() || self.budget.is_spent() {
            return Ok(());
        }
        // What had no effect by itself may have one beside the changes, and those may crash where the old engine never gets.
        let beside = Pairing { old: telling, new: all, ..Pairing::default() };
        if beside.old != beside.new && self.sides.pair(&beside, false).is_ok() {
            progress::news("searching for what shows only beside those changes");
            self.peel(beside).map(drop)
        } else {
            progress::news("testing the new engine by itself again");
            self.search_the_new_alone(FOR_THE_NEW_ALONE_AGAIN)
        }
    }

    /// Undoes edits of the new side until the two play alike. Returns those that had a part in any difference.
    fn peel(&mut self, mut pairing: Pairing) -> anyhow::Result<Edits> {
        let (mut pending, mut telling, is_beside) = (self.pending(), Edits::new(), !pairing.old.is_empty());
        let mut has_setups_to_compare = !is_beside;
        while pairing.old != pairing.new {
            let hunks = self.sides.patch().units(&(&pairing.new - &pairing.old), Unit::Hunk).len();
            let hunks = counted(hunks as u64, "hunk");
            if !telling.is_empty() && self.budget.is_spent() {
                self.found
                    .untested
                    .push(format!("time ran out with {hunks} still to search; give a longer --time"));
                self.found.is_cut_short = true;
                break;
            }
            progress::news(&format!("searching {hunks} for a change"));
            let share =
                if telling.is_empty() || is_beside { FOR_THE_LAST_SEARCH } else { FOR_AN_EARLIER_ONE };
            let Some(evidence) =
                self.next_difference(&pairing, &mut has_setups_to_compare, &mut pending, share)?
            else {
                break;
            };
            let blame = self.blame(&pairing, &evidence)?;
            telling.extend(blame.cause.iter().chain(&blame.needed));
            let (cause, whose) = (blame.cause.clone(), blame.finding.failure.whose);
            if is_beside && whose == Whose::Old {
                // The changes cannot run without these edits.
                self.add_to_a_change(&cause);
                pairing.old.extend(cause);
                continue;
            } else if whose == Whose::New {
                self.tell_a_crash(&pairing, blame)?;
            } else {
                self.tell_a_change(&pairing, blame, evidence.is_of_setups)?;
            }
            pairing.new = &pairing.new - &cause;
            pending.extend((!evidence.is_of_setups).then_some((evidence.finding.case, true)));
        }
        Ok(telling)
    }

    /// An accepted case stays as it is, so that it leads to the same edits as when it was accepted.
    pub(super) fn pending(&self) -> Pending {
        let recorded = self.recorded.iter().chain(self.found.failures.iter().map(|it| &it.finding.case));
        recorded
            .rev()
            .map(|case| (case.clone(), true))
            .chain(self.accepted.iter().rev().map(|it| (it.case.clone(), false)))
            .collect()
    }

    fn next_difference(
        &mut self,
        pairing: &Pairing,
        of_setups: &mut bool,
        pending: &mut Pending,
        share: f64,
    ) -> anyhow::Result<Option<Evidence>> {
        if *of_setups {
            if let Some((finding, _)) = releases::compare_generators(&self.sides.pair(pairing, false)?)? {
                return Ok(Some(Evidence { finding, is_of_setups: true }));
            }
            *of_setups = false;
        }
        let finding = match self.replay(pairing, pending)? {
            None => self.search(pairing, share, None)?.pop(),
            finding => finding,
        };
        Ok(finding.map(|finding| Evidence { finding, is_of_setups: false }))
    }

    /// The first of the cases on which the two sides differ. One that may show yet another change stays.
    pub(super) fn replay(
        &mut self,
        pairing: &Pairing,
        pending: &mut Pending,
    ) -> anyhow::Result<Option<Finding>> {
        if pending.is_empty() {
            return Ok(None);
        }
        let game = &self.sides.pair(pairing, false)?;
        while let Some((case, is_shrunk)) = pending.pop() {
            match releases::run(game, &case) {
                Err(Stop::Unusable(error)) => return Err(error.into()),
                Ok(Some(finding)) if finding.failure.whose == Whose::Both => {
                    self.note_shared(vec![finding], pairing)
                }
                // Only the shrinker makes sure that a difference comes again.
                Ok(Some(finding)) => {
                    let finding = if is_shrunk {
                        self.budget.check(game, 1.0, 0).shrink(&finding.case)?
                    } else {
                        Some(finding)
                    };
                    if let Some(finding) = finding.filter(|it| it.failure.kind != misplay::Kind::Unrepeatable)
                    {
                        pending.extend(self.sides.source.as_ref().map(|_| (case, is_shrunk)));
                        return Ok(Some(finding));
                    }
                }
                _ => {}
            }
        }
        Ok(None)
    }

    fn tell_a_change(
        &mut self,
        pairing: &Pairing,
        Blame { mut finding, cause, needed }: Blame,
        is_of_setups: bool,
    ) -> anyhow::Result<()> {
        let alone = Pairing { new: &(&pairing.old | &cause) | &needed, ..pairing.clone() };
        let edits = &cause | &self.sides.patch().without_renames(&needed);

        if self.reach.has_yet_to_reach(&edits) && !is_of_setups {
            let reach = std::mem::take(&mut self.reach);
            self.reach = self.reach_of(&alone, &finding.case, reach)?;
        }
        let game = self.sides.pair(&alone, false)?;
        let (mut nature, sample) =
            (Nature::of(&game, &mut finding, self.budget.sampling())?, self.sample(&game)?);
        let text = self
            .sides
            .patch()
            .texts(&edits)
            .iter()
            .map(|it| format!("{}{}", it.old, it.new).to_lowercase())
            .collect::<String>();
        if nature == Nature::Values
            && WORDS_OF_CHANCE.iter().any(|it| text.contains(it))
            && sample.is_redrawn(&finding.failure)
        {
            nature = Nature::Chance;
        }
        let met = match is_of_setups {
            true => releases::compare_generators(&game)?.map_or((0, 0), |(_, met)| met),
            false => (sample.failures.len() as u64, sample.games),
        };
        let may_hide_more =
            !is_of_setups && (self.sides.patch().are_coarse(&cause) || matches!(nature, Nature::Keys { .. }));
        self.tell(&game, finding, nature, edits, met)?;
        drop(game);
        if let Some((change, ..)) = self.found.changes.last_mut().filter(|_| !pairing.old.is_empty()) {
            change.finding.caveat =
                Some("it was found beside the changes above, so both sides of its case have those".into());
        }
        if may_hide_more && !self.budget.is_spent() {
            let (least, most) = FOR_A_LOOK_WITHIN;
            let part = cause.len() as f64 / (pairing.new.len() - pairing.old.len()) as f64;
            self.look_within(
                &alone,
                Some((self.found.changes.len() - 1, sample.uncompared())),
                least.max(most * part * part),
            )?;
        }
        Ok(())
    }

    /// With part of the patch undone, a crash may come of what is left of a refactor.
    fn tell_a_crash(
        &mut self,
        pairing: &Pairing,
        Blame { mut finding, cause, .. }: Blame,
    ) -> anyhow::Result<()> {
        let game = self.sides.alone(Side::New, false)?;
        let is_its = |it: &Finding| it.failure.has_the_cause_of(&finding.failure);
        let is_real = self.found.failures.iter().any(|it| is_its(&it.finding))
            || releases::run(&game, &finding.case).is_ok_and(|it| it.is_some_and(|it| is_its(&it)));
        let patch = self.sides.patch();
        let undone = &patch.all() - &pairing.new;
        if !is_real && patch.are_linked(&undone, &cause) {
            self.add_to_a_change(&cause);
            return Ok(());
        } else if !is_real && !undone.is_empty() {
            finding.caveat =
                Some("it was found with the changes above undone, and its case needs that".into());
        }
        finding.failure.whose = Whose::Neither;
        self.tell_a_failure(&game, finding, cause)
    }

    /// To the one that they are linked with, or else to the last.
    fn add_to_a_change(&mut self, edits: &Edits) {
        let (changes, patch) = (&mut self.found.changes, self.sides.patch());
        let at = changes
            .iter()
            .position(|(it, ..)| patch.are_linked(&it.edits, edits))
            .or(changes.len().checked_sub(1));
        at.into_iter().for_each(|at| changes[at].0.edits.extend(edits));
    }
}
