//! Whether a program says who won. If it does not, no rate of wins may be shown, least of all 0%.

use serde_json::Value;

/// What one game said. Of several games, the last in this order counts for all.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Told {
    /// Nobody won this game, if other games tell their winners.
    No,
    Yes,
    /// A winner is none of the seats that play.
    Unseated,
    Unreadable,
}

/// The seats in the value of `winners`.
pub(crate) fn read(winners: &Value) -> Result<Vec<usize>, Told> {
    let seats = |list: &Vec<Value>| list.iter().map(|seat| Some(seat.as_u64()? as usize)).collect();
    winners.as_array().and_then(seats).ok_or(if winners.is_null() { Told::No } else { Told::Unreadable })
}

impl Told {
    pub(crate) fn note(self) -> Option<&'static str> {
        match self {
            Self::Yes => None,
            Self::No => Some(
                "wins are unknown, since no game said who won. Give the view a key `winners` that lists the \
                 seats that won, counted from 0, such as [1], or [] if nobody did",
            ),
            Self::Unseated => Some(
                "wins are unknown, since `winners` names a seat that was never seen to move. Count the winners \
                 from 0, such as [0] for the first seat. If they are right, give the adapter `to_act`, and `knows` \
                 with an entry for each seat",
            ),
            Self::Unreadable => Some(
                "wins are unknown, since `winners` is not a list of seat numbers. Make it list the seats that \
                 won, counted from 0, such as [1], or [] if nobody did",
            ),
        }
    }
}
