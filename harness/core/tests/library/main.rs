//! The library from outside, on a tiny game of its own.

mod cargo_test;
mod case_file;
mod checks;
mod climb;
mod connect;
mod dare;
#[cfg(feature = "explore")]
mod explore;
mod hints;
mod keyed_tables;
mod layout;
mod matters;
mod plays_of_any_form;
mod properties;
mod shop;
mod stated;
mod unsteady;
mod values;
mod without_a_model;
