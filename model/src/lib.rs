//! The plain reference model of the card game Domination.
