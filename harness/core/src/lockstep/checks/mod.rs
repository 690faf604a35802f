//! One file to a check. [`Lockstep`](super::Lockstep) says when each one runs.

pub(super) mod chance;
pub(super) mod control;
pub(super) mod damaged_saves;
pub(super) mod detours;
pub(super) mod endings;
pub(super) mod events;
pub(super) mod invariants;
pub(super) mod plays;
pub(super) mod refusals;
pub(super) mod repeats;
pub(super) mod round_trip;
pub(super) mod secrets;
pub(super) mod sitting;
pub(super) mod views;
