//! What goes wrong with the input, as opposed to with the game.

use std::fmt::{self, Display};
use std::path::Path;

/// Bad input, or an engine program that cannot be used. The text names the place and the cause.
#[derive(Clone, PartialEq, Eq)]
pub struct Error {
    message: String,
    in_a_file: bool,
}

impl Error {
    /// An error with this text.
    pub fn new(message: impl Display) -> Self {
        Self { message: crate::text::printable(&message.to_string()), in_a_file: false }
    }

    /// Whether one file is at fault, so that other files can still be run.
    pub fn is_in_a_file(&self) -> bool {
        self.in_a_file
    }

    pub(crate) fn in_a_file(message: impl Display) -> Self {
        Self { in_a_file: true, ..Self::new(message) }
    }

    pub(crate) fn at(path: &Path, cause: impl Display) -> Self {
        Self::in_a_file(format_args!("{}: {cause}", path.display()))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

// As the text, so that `unwrap` in a test shows the place in the file on lines of its own.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// What is wrong with a setup, and under which key.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invalid {
    pub(crate) path: Vec<String>,
    pub(crate) why: String,
}

impl Invalid {
    /// `key` is a dotted path within the setup, such as `players.1.tokens`, or empty for the whole of it.
    pub fn new(key: &str, why: impl Into<String>) -> Self {
        Self { path: key.split_terminator('.').map(str::to_owned).collect(), why: why.into() }
    }

    pub(crate) fn here(why: impl Into<String>) -> Self {
        Self::new("", why)
    }

    /// The same error, seen from one table or list further out.
    pub(crate) fn under(mut self, key: impl ToString) -> Self {
        self.path.insert(0, key.to_string());
        self
    }
}

impl Display for Invalid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.path.is_empty() {
            write!(f, "{}: ", self.path.join("."))?;
        }
        f.write_str(&self.why)
    }
}

impl std::error::Error for Invalid {}
