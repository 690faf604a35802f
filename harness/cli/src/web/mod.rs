//! The case viewer and the lab page, served or written to a file. Their scripts are in `harness/cli/web`.

mod cases;
mod folder;
mod fresh;
mod guard;
mod lab;
mod page;
mod problem;
pub(crate) mod report;
mod server;
mod viewed;

pub(crate) use self::folder::Folder;
pub(crate) use self::fresh::FreshGame;
pub(crate) use self::server::Server;
pub(crate) use self::viewed::Viewed;
