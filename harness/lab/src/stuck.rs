//! Why a game did not end.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stuck {
    NoPlay,
    PlayLimit,
    /// A program called the game stuck, and would not show its plays.
    Untold,
}

impl Stuck {
    /// In the order of their values as numbers.
    pub(crate) const ALL: [Self; 3] = [Self::NoPlay, Self::PlayLimit, Self::Untold];

    /// For a cell of the table.
    fn briefly(self, most_plays: u32) -> String {
        match self {
            Self::NoPlay => "no legal play".into(),
            Self::PlayLimit => format!("{most_plays}-play limit"),
            Self::Untold => "not told".into(),
        }
    }

    /// For one game.
    pub(crate) fn in_full(self, most_plays: u32) -> String {
        match self {
            Self::NoPlay => "the game is not over, and there is no legal play".into(),
            Self::PlayLimit => format!("the game was not over at the lab's limit of {most_plays} plays"),
            Self::Untold => "the game did not end".into(),
        }
    }

    /// The causes in a row's games, counted if there are several. `games` follows [`Self::ALL`].
    pub(crate) fn causes(games: [u64; Self::ALL.len()], most_plays: u32) -> Option<String> {
        let met: Vec<_> = Self::ALL.into_iter().zip(games).filter(|&(_, games)| games > 0).collect();
        let counted = |&(why, games): &(Self, u64)| format!("{} ({games})", why.briefly(most_plays));
        match met[..] {
            [] => None,
            [(why, _)] => Some(why.briefly(most_plays)),
            _ => Some(met.iter().map(counted).collect::<Vec<_>>().join(", ")),
        }
    }
}
