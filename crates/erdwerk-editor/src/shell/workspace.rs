//! What the shell asks of a workspace.

use std::path::{Path, PathBuf};

use erdwerk_source::paths::rebased;

use super::commands::Commands;
use super::dock::Layout;
use super::output::Place;
use super::session::Session;

/// A set of panels for one kind of work. Each opened project gets new ones.
///
/// Only the workspace changes the session. It gives each panel a view to read, and carries out the
/// panel's [`Output`](super::Output) before the next panel is drawn.
pub(crate) trait Workspace {
    /// Runs at the start of every frame, also while another workspace is `shown`: follow
    /// [`Session::changed`] and collect background work. It must not block.
    fn update(&mut self, session: &mut Session, shown: bool);

    /// Offers the workspace's commands while it is shown.
    fn commands(&mut self, commands: &mut Commands, session: &mut Session);

    /// Draws the panel with this title, edge to edge.
    fn panel(&mut self, title: &str, ui: &mut egui::Ui, session: &mut Session);

    /// Draws the workspace's open dialogs while it is shown.
    fn dialogs(&mut self, session: &mut Session);

    /// Goes to `place` and returns true, if it is of a kind that this workspace edits.
    fn reveal(&mut self, _place: &Place, _session: &Session) -> bool {
        false
    }

    /// Takes a file that was dropped on the window and returns true, if it is not one to open.
    fn take_dropped(&mut self, _file: &Path, _session: &mut Session) -> bool {
        false
    }

    /// Updates each path that the workspace keeps, so that no later edit goes to the old folder.
    fn relocate(&mut self, _relocation: &Relocation) {}
}

/// A kind of [`Workspace`].
pub(crate) struct WorkspaceKind {
    pub title: &'static str,
    pub icon: crate::widgets::Icon,
    pub layout: fn() -> Layout,
    pub open: fn() -> Box<dyn Workspace>,
}

/// The project's folder before and after "Save as".
pub(crate) struct Relocation<'a> {
    pub from: &'a Path,
    pub to: &'a Path,
}

impl Relocation<'_> {
    /// Takes `path` along, if it lay in the project.
    pub(crate) fn carry(&self, path: &mut PathBuf) {
        *path = rebased(path, self.from, self.to);
    }
}
