//! The window around the workspaces: its menus, its dialogs, and going from one project to the next.

mod bars;
mod checks;
mod dialogs;
mod editor;
mod export;
mod frame;
mod help;
mod history;
mod palette;
mod preferences;
mod problems_panel;
mod restart;
mod standard_commands;
mod workspaces;

pub(crate) use self::editor::{Editor, Start};
pub(crate) use self::restart::{Rescued, Window};
