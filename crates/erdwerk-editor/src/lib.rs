//! Erdwerk's editor: objects, the material lab and the proving ground in one window.
//!
//! ```no_run
//! // Opens a folder, and returns when the window is closed.
//! erdwerk_editor::run(Some("my-game".into()), Vec::new())?;
//! # Ok::<(), erdwerk_editor::Error>(())
//! ```
//!
//! Panels never write files. They describe each change as an [`erdwerk_source::Edit`], and the
//! project gives it undo, saving and recovery.

mod lab;
mod objects;
mod proving;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;

use std::path::PathBuf;

use erdwerk_project::Project;
use erdwerk_source::Diagnostic;

use crate::shell::{Editor, Start, WorkspaceKind};

/// In the order of the window's switch. The first one is shown at the start.
const WORKSPACES: &[WorkspaceKind] = &[objects::WORKSPACE, lab::WORKSPACE, proving::WORKSPACE];

/// Names the folder that holds the layout, the recent projects and unsaved edits.
const APPLICATION: &str = "erdwerk";

/// Why the editor could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path cannot be opened.
    #[error(transparent)]
    Open(#[from] Diagnostic),
    /// There is no screen to show a window on.
    #[error(
        "the editor needs a display, and found none\n\
         These commands work without one: new, check, inspect, set, simulate, render and export."
    )]
    NoDisplay,
    /// The window or its graphics device could not be created.
    #[error(
        "the editor cannot open its window: {0}\n\
         It needs Vulkan, Metal, DirectX 12 or OpenGL. On Debian without a GPU, install \
         mesa-vulkan-drivers, libvulkan1, libxkbcommon-x11-0, libxcursor1, libxi6 and libx11-xcb1.\n\
         These commands work without a window: new, check, inspect, set, simulate, render and export."
    )]
    Window(String),
}

/// Opens the editor on a folder, file or pack, or else on the starter project, and returns when its
/// window is closed. `assets` are further places to look for meshes and textures in.
///
/// Call it from the main thread.
pub fn run(path: Option<PathBuf>, assets: Vec<PathBuf>) -> Result<(), Error> {
    let path = path.map(|path| std::path::absolute(&path).unwrap_or(path));
    let project = match &path {
        Some(path) => Project::open(path)?,
        None => Project::starter(),
    };
    if !has_display() {
        return Err(Error::NoDisplay);
    }
    let recovery = eframe::storage_dir(APPLICATION).map(|folder| folder.join("recovery"));
    let viewport = egui::ViewportBuilder::default()
        .with_title("Erdwerk")
        .with_app_id(APPLICATION)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 500.0]);
    // Nothing here has a gradient that dithering would help, and without a GPU every pixel counts.
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };
    let create = move |creation: &eframe::CreationContext| {
        let editor = Editor::new(creation, Start { project, path, assets }, recovery);
        Ok(Box::new(editor) as Box<dyn eframe::App>)
    };
    eframe::run_native(APPLICATION, options, Box::new(create)).map_err(|error| match error {
        eframe::Error::WinitEventLoop(_) => Error::NoDisplay,
        other => Error::Window(other.to_string()),
    })
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
