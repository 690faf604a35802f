//! A side's state survives encoding.

use super::Check;
use crate::executor::{Pair, Side};
use crate::failure::{Failure, Kind, Stop, kinds};
use crate::game::{DynGame, Play};

kinds! {
    /// The state does not survive encoding, or a [reload](crate::Rules::reload).
    RoundTrip = "round-trip";
}

pub(super) struct RoundTrip;

impl Check for RoundTrip {
    #[inline]
    fn at_rest(&self, _: DynGame<'_>, pair: &mut Pair<'_>, _: Option<&Play>) -> Result<(), Stop> {
        if pair.thorough {
            pair.model.iter().chain(&pair.engine).try_for_each(Side::round_trip)
        } else {
            Ok(())
        }
    }
}

impl Side<'_> {
    pub(crate) fn round_trip(&self) -> Result<(), Stop> {
        self.ask(|rules| rules.round_trip())?.map_err(|lost| {
            let summary = format!("the {}'s state does not survive encoding", self.who);
            Failure::new(Kind::RoundTrip, summary).cause(self.who.name()).detail(lost).by(self.who).into()
        })
    }
}

#[cfg(test)]
mod tests {
    use crate::failure::Kind;
    use crate::specimen::{Flaw, case};

    #[test]
    fn a_replay_has_it_and_a_quick_run_does_not() {
        assert_eq!(Flaw::LosesASave.fails(&case(3, &["earn"])), Some((Kind::RoundTrip, 1)));
        assert_eq!(case(3, &["earn"]).run(&Flaw::LosesASave.game()), Ok(()));
    }

    #[test]
    fn a_search_finds_it_from_any_seed() {
        Flaw::LosesASave.is_always_found_as(Kind::RoundTrip);
    }
}
