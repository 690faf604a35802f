//! The plain reference model of the card game Domination.
//!
//! It is written from the rules alone and shares nothing with the engine. A card is a few straight lines in
//! `text.rs`. To let those lines ask questions, the model keeps the table from when the card was played and
//! the answers so far, runs the card from the top, and stops at the first question without an answer.
//!
//! ```
//! use domination_model::{Model, Phase, Players, Setup};
//!
//! let mut model = Model::new(&Setup::new(Players::Deal(2)))?;
//! model.play(&"0 end".parse()?)?;
//! assert_eq!(model.phase(), Phase::Buy);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod card;
mod chance;
mod label;
mod model;
mod names;
mod note;
mod play;
mod player;
mod question;
mod setup;
mod table;
mod text;
mod turn;
mod view;
mod words;

pub use card::{Card, Cards};
pub use label::{Label, Labels};
pub use model::{Illegal, Model};
pub use names::ParseError;
pub use note::{Note, Notes};
pub use play::{Play, Verb};
pub use player::Player;
pub use question::Question;
pub use setup::{Ending, Players, Seat, Setup, SetupError};
pub use view::{Asking, Phase, PlayerView, View};
