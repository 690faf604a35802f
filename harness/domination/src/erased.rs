//! The ways into misplay that know Domination's types. They are here so that they are compiled with the game, and
//! optimized as it is.

use std::io::{self, BufRead, Write};

use misplay::protocol::{Outside, Role, serve};
use misplay::{Error, Game};

use crate::Domination;

impl Domination {
    /// With these sides, as a game of any type.
    pub fn outside(self, model: Option<Role>, engine: Role) -> Result<Outside, Error> {
        Outside::new(self, model, engine).map(Outside::erased)
    }

    /// Answers the protocol's requests with the engine.
    pub fn serve_engine(&self, input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
        serve(self, "Domination's engine", |setup| self.engine(setup), input, output)
    }

    /// Answers the protocol's requests with the reference model.
    pub fn serve_model(&self, input: &mut dyn BufRead, output: &mut dyn Write) -> io::Result<()> {
        serve(
            self,
            "Domination's reference model",
            |setup| self.model(setup).expect("Domination has a model"),
            input,
            output,
        )
    }

    /// Runs an exploration of [`Domination::outside`] on copies of the sides. Needs the `explore` feature.
    #[cfg(feature = "explore")]
    pub fn explore(&self, explore: misplay::Explore<Outside>) -> Result<misplay::Explored, Error> {
        explore.run_as(self)
    }
}
