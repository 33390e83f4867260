//! What all workspaces stand on: the window, its menus and docks, and the open project.

mod bars;
mod checks;
mod commands;
mod dialogs;
mod dock;
mod editor;
mod export;
mod gpu;
mod help;
mod history;
mod jobs;
mod notices;
mod palette;
mod paths;
mod preferences;
mod problems;
mod session;
mod standard_commands;
mod text_view;
mod workspace;

pub(crate) use self::commands::{Command, Commands};
pub(crate) use self::dock::Layout;
pub(crate) use self::editor::{Editor, Start};
pub(crate) use self::export::gravest;
pub(crate) use self::gpu::{Canvas, Gpu, egui_image, render_theme};
pub(crate) use self::jobs::{Job, Jobs, Latest};
pub(crate) use self::notices::describe;
pub(crate) use self::paths::{Relocation, relative, slashed};
pub(crate) use self::problems::badge;
pub(crate) use self::session::Session;
pub(crate) use self::text_view::TextView;
pub(crate) use self::workspace::{HISTORY_PANEL, PROBLEMS_PANEL, Place, Workspace, WorkspaceKind};
