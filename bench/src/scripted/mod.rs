//! Engines in Python and Node, which misplay tests through their adapters. The games are in bench/python and bench/node.

mod cores;
mod hunt;
mod language;
pub(crate) mod pair;
pub(crate) mod race;
