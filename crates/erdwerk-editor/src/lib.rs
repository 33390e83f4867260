//! Erdwerk's editor: objects, the material lab and the proving ground in one window.
//!
//! The crate is one function, [`launch`], for a program that wants to offer the editor. It opens
//! the project before the window, so a wrong path is an error even where there is no display:
//!
//! ```
//! use erdwerk_editor::{Error, Options, launch};
//!
//! let mut options = Options::default();
//! options.path = Some("no-such-game".into());
//! options.assets.push("shared-art".into());
//!
//! // On a folder that exists, this returns once the user has closed the window.
//! let outcome = launch(options);
//! assert!(matches!(outcome, Err(Error::Open(problem)) if problem.code == "file-not-found"));
//! ```
//!
//! Inside, `window` has the menus and dialogs, and shows one of the workspaces `objects`, `lab`, `balance` and
//! `proving`. These build on `shell`, the open project with its services. A panel reads a view and
//! returns an [`erdwerk_source::Edit`], which the [`erdwerk_project::Project`] applies, undoes, saves
//! and recovers. No module uses one that uses it in turn, and a test sees to that.

mod balance;
mod jobs;
mod lab;
mod objects;
mod playing;
mod proving;
mod shell;
#[cfg(test)]
mod tests;
mod theme;
mod widgets;
mod window;

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use erdwerk_ocm::Game;
use erdwerk_project::Project;
use erdwerk_source::Diagnostic;
use erdwerk_source::paths::absolute;

use crate::window::{Editor, Rescued, Start, Window};

/// Names the folder that holds the layout, the recent projects and unsaved edits.
const APPLICATION: &str = "erdwerk";

/// The editor gives up after so many new windows in a row have each lost their device so quickly.
const MAX_QUICK_LOSSES: u32 = 3;
const QUICK: Duration = Duration::from_secs(10);

/// What the editor starts with. By default that is the starter project.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// A folder, file or pack. Its project is opened, and a file is shown.
    pub path: Option<PathBuf>,
    /// Further places to look for meshes and textures in.
    pub assets: Vec<PathBuf>,
    /// The game whose rules apply, until the user chooses another in the lab.
    pub game: Option<Game>,
}

/// Why the editor could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path cannot be opened.
    #[error(transparent)]
    Open(Diagnostic),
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
    /// The graphics device was lost, and no new window could go on.
    #[error(
        "the graphics device was lost, and the editor cannot go on; update its driver, or set WGPU_BACKEND=gl\n\
         The editor offers your unsaved edits back when it next opens this project."
    )]
    DeviceLost,
}

/// Opens the editor, and returns when its window is closed.
///
/// # Errors
///
/// If the path cannot be opened, or no window can be.
///
/// # Panics
///
/// If it is not called from the main thread, the only one on which all systems allow a window.
pub fn launch(options: Options) -> Result<(), Error> {
    let path = options.path.as_deref().map(absolute);
    let assets = options.assets.iter().map(|asset| absolute(asset)).collect();
    let project = match &path {
        Some(path) => Project::open(path).map_err(Error::Open)?,
        None => Project::starter(),
    };
    if !has_display() {
        return Err(Error::NoDisplay);
    }
    let recovery = eframe::storage_dir(APPLICATION).map(|folder| folder.join("recovery"));
    let start = Start { project, path, assets };
    let mut rescued = show_window(|creation| Editor::new(creation, start, recovery, options.game))?;
    let mut quick_losses = 0;
    while let Some(project) = rescued {
        if quick_losses == MAX_QUICK_LOSSES {
            return Err(Error::DeviceLost);
        }
        let opened = Instant::now();
        rescued = show_window(|creation| project.resume(creation))?;
        quick_losses = if opened.elapsed() < QUICK { quick_losses + 1 } else { 0 };
    }
    Ok(())
}

/// Runs the editor that `create` makes until its window closes. If a lost device was the cause, this
/// gives what the next window needs.
fn show_window(
    create: impl FnOnce(&eframe::CreationContext) -> Editor,
) -> Result<Option<Rescued>, Error> {
    let viewport = egui::ViewportBuilder::default()
        .with_title("Erdwerk")
        .with_app_id(APPLICATION)
        .with_inner_size([1440.0, 900.0])
        .with_min_inner_size([800.0, 500.0]);
    let wgpu_options = shell::with_real_limits();
    // Nothing here has a gradient that dithering would help, and without a GPU every pixel counts.
    let options =
        eframe::NativeOptions { viewport, wgpu_options, dithering: false, ..Default::default() };
    let (rescue, rescued) = mpsc::channel();
    let create = move |creation: &eframe::CreationContext| {
        Ok(Box::new(Window::new(creation, create(creation), rescue)) as Box<dyn eframe::App>)
    };
    let run = AssertUnwindSafe(|| eframe::run_native(APPLICATION, options, Box::new(create)));
    match (catch_unwind(run), rescued.try_recv()) {
        (Ok(_), Ok(rescued)) => Ok(Some(rescued)),
        // The toolkit met the loss first. After its panic it opens no further window.
        (Err(_), Ok(_)) => Err(Error::DeviceLost),
        (Ok(Ok(())), _) => Ok(None),
        (Ok(Err(eframe::Error::WinitEventLoop(_))), _) => Err(Error::NoDisplay),
        (Ok(Err(other)), _) => Err(Error::Window(other.to_string())),
        (Err(panic), _) => resume_unwind(panic),
    }
}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}
