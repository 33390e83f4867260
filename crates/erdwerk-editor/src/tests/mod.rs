//! Tests that drive the real user interface by the names of its controls.

mod balance;
mod driver;
mod lab;
mod modules;
mod objects;
mod proving;
mod shell;
mod typing;

pub(crate) use self::driver::{Driver, Launch, Stored, folder_with};
