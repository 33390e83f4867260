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
mod standard_commands;
mod workspaces;

pub(crate) use self::editor::{Editor, Start};
