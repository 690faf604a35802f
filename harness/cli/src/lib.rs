//! The misplay command.
