//! Where the next play of a run comes from.

use arbitrary::Unstructured;

use super::Pair;
use crate::case::Step;
use crate::failure::Stop;
use crate::game::{DynGame, Listing, Play, Start, generate};

/// About one generated step in this many is a nearly legal play.
pub const STEPS_TO_A_NEAR_MISS: usize = 4;

/// What a source knows about the play that it offers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Claim {
    Legal,
    Illegal,
    /// The model will say.
    Probe,
    /// The model will say, and if it refuses, the play is not part of the case.
    Attempt,
}

impl Claim {
    pub(crate) fn legal(self) -> Option<bool> {
        match self {
            Self::Legal => Some(true),
            Self::Illegal => Some(false),
            Self::Probe | Self::Attempt => None,
        }
    }
}

pub(crate) type Next = Result<Option<(Play, Claim)>, Stop>;

pub(crate) trait Source {
    /// The play after `so_far`, or `None` to end the run.
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next;

    /// Sees the leader once more, after a legal play that failed. Its list of plays may be stale.
    fn failed(&mut self, _lead: &Pair<'_>, _play: &Play) {}

    /// The first steps, if they are known before the run. A program is sent those at once.
    fn beginning(&self) -> &[Step] {
        &[]
    }

    /// Whether it has no steps but those.
    fn is_fixed(&self) -> bool {
        false
    }
}

/// The steps of a case, exactly as they stand.
pub(crate) struct Fixed<'s>(pub(crate) &'s [Step]);

/// The steps of a case, whatever a side makes of them.
pub(crate) struct Unjudged<'s>(pub(crate) &'s [Step]);

impl Source for Fixed<'_> {
    fn next(&mut self, _: &Pair<'_>, so_far: &[Step]) -> Next {
        let claim = |step: &Step| if step.illegal { Claim::Illegal } else { Claim::Legal };
        Ok(self.0.get(so_far.len()).map(|step| (step.play.clone(), claim(step))))
    }

    fn beginning(&self) -> &[Step] {
        self.0
    }

    fn is_fixed(&self) -> bool {
        true
    }
}

impl Source for Unjudged<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        let claim = |step: &Step| {
            if lead.leader().may_be_offered(Some(!step.illegal)) { Claim::Probe } else { Claim::Illegal }
        };
        Ok(self.0.get(so_far.len()).map(|step| (step.play.clone(), claim(step))))
    }

    fn beginning(&self) -> &[Step] {
        self.0
    }
}

/// Where a generated case starts, and how long it may run.
#[derive(Clone, Copy)]
pub(crate) struct Shape {
    pub(crate) start: Start,
    pub(crate) steps: usize,
}

impl Shape {
    /// Mostly short cases from positions, which find most faults soonest; a few whole games for the rest.
    pub(crate) fn draw(u: &mut Unstructured<'_>, only: Option<Start>) -> Self {
        let whole_game = only.map_or_else(|| generate::below(u, 256) == 255, |start| start == Start::Opening);
        if whole_game {
            Self { start: Start::Opening, steps: [50, 200, 200, 1000][generate::below(u, 4)] }
        } else {
            Self { start: Start::Position, steps: [12, 12, 12, 20, 20, 20, 30, 60][generate::below(u, 8)] }
        }
    }

    /// Enough for a setup and every step, since a case ends when its bytes do.
    pub(crate) fn bytes(self) -> usize {
        1024 + 16 * self.steps
    }
}

/// Plays that the game's own generator draws from bytes, after a fixed beginning.
pub(crate) struct Generated<'s> {
    game: DynGame<'s>,
    u: Unstructured<'s>,
    beginning: &'s [Step],
    end: usize,
}

impl<'s> Generated<'s> {
    pub(crate) fn new(game: DynGame<'s>, u: Unstructured<'s>, beginning: &'s [Step], steps: usize) -> Self {
        Self { game, u, beginning, end: beginning.len() + steps }
    }
}

/// One of the leader's own near misses, or else an earlier play that is not legal now. Also says whether it has several.
pub(crate) fn near_miss(
    game: DynGame<'_>,
    lead: &Pair<'_>,
    so_far: &[Step],
    u: &mut Unstructured<'_>,
) -> Result<(Option<(Play, Claim)>, bool), Stop> {
    let claim = if lead.can_judge() { Claim::Probe } else { Claim::Illegal };
    if let Some(illegal) = lead.ruled_out().filter(|it| !it.is_empty() && generate::one_in(u, 2)) {
        return Ok((Some((illegal.get(generate::below(u, illegal.len())), claim)), illegal.len() > 1));
    }
    let own = lead.ask(|leader| leader.near_misses(u))?;
    if !own.is_empty() {
        return Ok((Some((own.get(generate::below(u, own.len())), claim)), own.len() > 1));
    }
    // With no model to judge, only a complete list shows that an earlier play is illegal now.
    let can_tell = lead.can_judge() || lead.listing == Listing::All;
    let Some(Step { play, .. }) = generate::any(u, so_far).ok().filter(|_| can_tell) else {
        return Ok((None, false));
    };
    let may_be_legal = if lead.can_judge() { lead.lists(play) } else { lead.may_list(game, play) };
    Ok(((!may_be_legal?).then(|| (play.clone(), claim)), false))
}

impl Source for Generated<'_> {
    fn next(&mut self, lead: &Pair<'_>, so_far: &[Step]) -> Next {
        if so_far.len() < self.beginning.len() {
            return Fixed(self.beginning).next(lead, so_far);
        }
        if so_far.len() >= self.end || self.u.is_empty() {
            return Ok(None);
        }
        if lead.plays().is_empty() {
            // One more play, which a finished game must refuse.
            self.end = 0;
            return Ok(near_miss(self.game, lead, so_far, &mut self.u)?.0);
        }
        if generate::one_in(&mut self.u, STEPS_TO_A_NEAR_MISS)
            && let (near_miss @ Some(_), _) = near_miss(self.game, lead, so_far, &mut self.u)?
        {
            return Ok(near_miss);
        }
        Ok(Some((lead.choose(&mut self.u)?, Claim::Legal)))
    }

    fn beginning(&self) -> &[Step] {
        self.beginning
    }
}
