//! What tells the search that a case got somewhere new: its views, its goals, and the branches that it ran.

mod branches;
mod goals;
mod novelty;
mod observer;

pub(crate) use self::branches::{Branches, Scouted, Target};
pub(crate) use self::goals::{goal_features, new_goal_pairs};
pub(crate) use self::novelty::Novelty;
pub(crate) use self::observer::{Feature, Observer, holds_data, is_a_name, is_data};
