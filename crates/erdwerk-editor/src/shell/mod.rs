//! What all workspaces build on: the open project, commands, docked panels and the graphics device.

mod commands;
mod dock;
mod gpu;
mod notices;
mod output;

mod problems;
mod session;
mod text_view;
mod workspace;

pub(crate) use self::commands::{
    Command, Commands, command_button, command_buttons, command_items,
};
pub(crate) use self::commands::{menu_icon, offered_commands, run_command};
pub(crate) use self::dock::{Dock, HISTORY_PANEL, Layout, PROBLEMS_PANEL};
pub(crate) use self::gpu::{Canvas, Gpu, egui_image, render_theme, with_real_limits};
pub(crate) use self::notices::{describe, describe_unreachable};
pub(crate) use self::output::{Export, ExportResult, Output, Place, Request};

pub(crate) use self::problems::{Problems, SEVERITIES, badge};
pub(crate) use self::session::Session;
pub(crate) use self::text_view::TextView;
pub(crate) use self::workspace::{Relocation, Workspace, WorkspaceKind};
