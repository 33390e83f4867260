//! What all workspaces build on: the open project, commands, docked panels and the graphics device.

mod commands;
mod dock;
mod gpu;
mod notices;
mod output;
mod paths;
mod problems;
mod session;
mod text_view;
mod workspace;

pub(crate) use self::commands::{Command, Commands, menu_icon};
pub(crate) use self::dock::{Dock, Layout};
pub(crate) use self::gpu::{Canvas, Gpu, egui_image, render_theme, with_real_limits};
pub(crate) use self::notices::{describe, describe_unreachable};
pub(crate) use self::output::{Export, ExportResult, Output, Place, Request};
pub(crate) use self::paths::{Relocation, relative, slashed};
pub(crate) use self::problems::{Problems, SEVERITIES, badge};
pub(crate) use self::session::Session;
pub(crate) use self::text_view::TextView;
pub(crate) use self::workspace::{HISTORY_PANEL, PROBLEMS_PANEL, Workspace, WorkspaceKind};
