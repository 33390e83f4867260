//! What all workspaces stand on: the window, its menus and docks, and the open project.

mod bars;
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
mod preferences;
mod problems;
mod session;
mod standard_commands;
mod text_view;
mod workspace;

pub use self::commands::{Command, Commands};
pub use self::dock::Layout;
pub use self::editor::{Editor, Start};
pub use self::gpu::{Canvas, Gpu, egui_image, render_theme};
pub use self::jobs::{Job, Jobs, Latest};
pub use self::notices::describe;
pub use self::problems::badge;
pub use self::session::Session;
pub use self::text_view::TextView;
pub use self::workspace::{
    HISTORY_PANEL, PROBLEMS_PANEL, Place, Workspace, WorkspaceKind, slashed,
};
