//! What a panel returns in place of changing anything itself.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::Id;
use erdwerk_object::KeyPath;
use erdwerk_source::{Diagnostic, Edit, Overwrite};

/// What the user did in a panel during one frame. `M` is the workspace's own kind of message.
pub(crate) struct Output<M> {
    /// An edit fits only the files that the panel saw, so there is at most one.
    pub(super) edit: Option<Result<Edit, Diagnostic>>,
    /// Consecutive edits of one gesture become a single undo step.
    pub(super) gesture: Option<Id>,
    pub(super) requests: Vec<Request>,
    pub(super) messages: Vec<M>,
}

impl<M> Default for Output<M> {
    fn default() -> Self {
        Self { edit: None, gesture: None, requests: Vec::new(), messages: Vec::new() }
    }
}

impl<M> Output<M> {
    /// Changes the project, or tells the user why not. If that fails, the rest of the output is dropped.
    pub(crate) fn edit(&mut self, edit: Result<Edit, Diagnostic>) {
        self.edit.get_or_insert(edit);
    }

    pub(crate) fn request(&mut self, request: Request) {
        self.requests.push(request);
    }

    pub(crate) fn send(&mut self, message: M) {
        self.messages.push(message);
    }
}

/// What the window is to do once this frame's panels are drawn.
pub(crate) enum Request {
    /// Shows the place in whichever workspace edits it.
    Reveal(Place),
    /// Brings a panel of the shown workspace to the front.
    Raise(&'static str),
    /// Shows the workspace with this title.
    Switch(&'static str),
    /// Offers to unpack the pack that this path lies in, and to go on working in the copy.
    CopyOut(PathBuf),
    Export(Export),
    /// Applies a published problem's fix.
    Fix(Diagnostic),
    /// Undoes or redoes until this many steps of the history are done.
    GoToStep(usize),
    /// Confirms that something worked.
    Confirm(String),
    /// Says why something did not happen, or what to look out for.
    Warn(String),
}

/// The warnings of an export that worked, or why it did not.
pub(crate) type ExportResult = Result<Vec<Diagnostic>, Vec<Diagnostic>>;

/// Writes an export. It runs again if the user agrees to replace what was in the way.
pub(crate) type Writer = Arc<dyn Fn(&Path, Overwrite) -> ExportResult + Send + Sync>;

/// A file for another program. The user is asked where it goes, and it is written in the background.
pub(crate) struct Export {
    pub title: String,
    pub file_name: String,
    pub write: Writer,
}

impl Request {
    pub(crate) fn export(
        title: impl Into<String>,
        file_name: impl Into<String>,
        write: impl Fn(&Path, Overwrite) -> ExportResult + Send + Sync + 'static,
    ) -> Self {
        Self::Export(Export {
            title: title.into(),
            file_name: file_name.into(),
            write: Arc::new(write),
        })
    }
}

/// Somewhere in a project that the user asked to see.
#[derive(Clone, Debug)]
pub(crate) struct Place {
    /// A file, folder or pack.
    pub path: PathBuf,
    /// Bytes of the decoded text.
    pub span: Option<Range<usize>>,
    /// A field of a definition, which need not be written.
    pub key: Option<KeyPath>,
}

impl Place {
    pub(crate) fn file(path: impl Into<PathBuf>) -> Self {
        Self { path: path.into(), span: None, key: None }
    }

    pub(crate) fn span(path: impl Into<PathBuf>, span: Option<Range<usize>>) -> Self {
        Self { span, ..Self::file(path) }
    }

    pub(crate) fn key(path: impl Into<PathBuf>, key: KeyPath) -> Self {
        Self { key: Some(key), ..Self::file(path) }
    }

    pub(crate) fn of(problem: &Diagnostic) -> Self {
        Self::span(&problem.file, problem.span.clone())
    }
}
