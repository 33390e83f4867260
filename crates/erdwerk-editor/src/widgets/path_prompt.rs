//! A dialog that asks for a file or folder.
//!
//! It has its own list of the folder, because the system's file dialog is missing where no desktop
//! portal runs, and that cannot be told from a cancelled one.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::{Context, Frame, ScrollArea, Ui};
use lucide_icons::Icon;

use super::bar::row_from_right;
use super::buttons::button;
use super::dialog::{Answer, Entry, dialog, dialog_buttons};
use super::form::paragraph;
use super::list::ListRow;
use crate::jobs::{Job, Jobs};
use crate::theme::{Colours, ROW_HEIGHT};

/// What a [`PathPrompt`] asks for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum PathKind {
    /// A folder, which need not exist.
    Folder,
    /// An existing folder, file or pack.
    Existing,
    /// A file to write.
    NewFile,
}

/// A dialog that asks for a path, and stays open with the reason while that is refused.
pub(crate) struct PathPrompt {
    title: String,
    explanation: String,
    verb: &'static str,
    kind: PathKind,
    path: Entry,
    listing: Listing,
    browsing: Option<Job<Option<PathBuf>>>,
}

#[derive(Default)]
struct Listing {
    folder: PathBuf,
    /// Whether it is a file, and its name: folders sort first.
    entries: Vec<(bool, String)>,
}

impl PathPrompt {
    /// `verb` is the text of the accepting button.
    pub(crate) fn new(
        title: impl Into<String>,
        verb: &'static str,
        kind: PathKind,
        start: &Path,
    ) -> Self {
        Self {
            title: title.into(),
            explanation: String::new(),
            verb,
            kind,
            path: Entry::new(start.display().to_string()),
            listing: Listing::default(),
            browsing: None,
        }
    }

    #[must_use]
    pub(crate) fn explain(self, explanation: impl Into<String>) -> Self {
        Self { explanation: explanation.into(), ..self }
    }

    /// Says why the accepted path cannot be used; keep showing the prompt.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.path.refuse(reason);
    }

    /// Returns the path once the user accepts it.
    pub(crate) fn show(&mut self, context: &Context, jobs: &Jobs) -> Option<Answer<PathBuf>> {
        if let Some(browsed) = Job::finished(&mut self.browsing).flatten() {
            self.path.text = browsed.display().to_string();
        }
        dialog(context, &self.title.clone(), |ui| {
            if !self.explanation.is_empty() {
                paragraph(ui, &self.explanation);
            }
            row_from_right(ui, ROW_HEIGHT, |ui| {
                if button(ui, Icon::FolderOpen, "Browse…").clicked() {
                    self.browse(jobs);
                }
                self.path.field(ui, "Path");
            });
            self.list(ui);
            self.path.refusal(ui);
            match dialog_buttons(ui, [(self.verb, ())], Some("Cancel"))? {
                Answer::Accepted(()) => self.accept().map(Answer::Accepted),
                Answer::Cancelled => Some(Answer::Cancelled),
            }
        })
    }

    fn accept(&mut self) -> Option<PathBuf> {
        // A path may lead into a pack, which is a file.
        let is_there = |path: &PathBuf| path.is_dir() || path.ancestors().any(Path::is_file);
        let path = std::path::absolute(self.path())
            .ok()
            .filter(|path| self.kind != PathKind::Existing || is_there(path));
        if path.is_none() {
            self.refuse("Nothing is at this path.".to_owned());
        }
        path
    }

    fn path(&self) -> PathBuf {
        let typed = Path::new(self.path.text.trim());
        match (typed.strip_prefix("~"), std::env::home_dir()) {
            (Ok(rest), Some(home)) => home.join(rest),
            _ => typed.to_owned(),
        }
    }

    fn browse(&mut self, jobs: &Jobs) {
        let system = rfd::AsyncFileDialog::new().set_directory(&self.listing.folder);
        let path = |handle: Option<rfd::FileHandle>| handle.map(|handle| handle.path().to_owned());
        let label = "Waiting for the file dialog";
        // Only the waiting moves to a thread: macOS opens dialogs on the main thread alone.
        self.browsing = Some(if self.kind == PathKind::NewFile {
            let name = self.path().file_name().unwrap_or_default().to_string_lossy().into_owned();
            let chosen = system.set_file_name(name).save_file();
            jobs.spawn(label, move || path(pollster::block_on(chosen)))
        } else {
            let chosen = system.pick_folder();
            jobs.spawn(label, move || path(pollster::block_on(chosen)))
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        let path = self.path();
        let folder = path.ancestors().find(|folder| folder.is_dir()).unwrap_or(&path);
        if folder != self.listing.folder {
            self.listing = Listing::of(folder, self.kind != PathKind::Folder);
        }
        let kept_name =
            path.file_name().filter(|_| self.kind == PathKind::NewFile && !path.is_dir());
        let mut chosen = None;
        let frame = Frame::new().fill(Colours::of(ui).sunken).corner_radius(4).inner_margin(4);
        frame.show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let height = ROW_HEIGHT * 8.0;
            let area = ScrollArea::vertical()
                .auto_shrink(false)
                .max_height(height)
                .min_scrolled_height(height);
            let entries = &self.listing.entries;
            area.id_salt(folder).show_rows(ui, ROW_HEIGHT, entries.len() + 1, |ui, rows| {
                if let Some(parent) = folder.parent().filter(|_| rows.start == 0)
                    && ListRow::new("..")
                        .name("Parent folder")
                        .icon(Icon::FolderUp)
                        .show(ui)
                        .clicked()
                {
                    chosen = Some(parent.to_owned());
                }
                for (is_file, name) in
                    entries.iter().take(rows.end - 1).skip(rows.start.saturating_sub(1))
                {
                    let symbol = if *is_file { Icon::File } else { Icon::Folder };
                    let entry = folder.join(name);
                    if ListRow::new(name).icon(symbol).selected(entry == path).show(ui).clicked() {
                        chosen = Some(entry);
                    }
                }
            });
        });
        if let Some(chosen) = chosen {
            self.path.text = match kept_name {
                _ if !chosen.is_dir() => chosen.display().to_string(),
                Some(name) => chosen.join(name).display().to_string(),
                None => {
                    let folder = chosen.display().to_string();
                    format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(MAIN_SEPARATOR))
                }
            };
        }
    }
}

impl Listing {
    fn of(folder: &Path, with_files: bool) -> Self {
        // A folder that cannot be read is shown empty; accepting it reports the cause.
        let mut entries: Vec<_> = (std::fs::read_dir(folder).into_iter().flatten().flatten())
            .map(|entry| (!entry.path().is_dir(), entry.file_name().to_string_lossy().into_owned()))
            .filter(|(is_file, name)| !name.starts_with('.') && (with_files || !is_file))
            .collect();
        entries.sort_by_cached_key(|(is_file, name)| (*is_file, name.to_lowercase()));
        Self { folder: folder.to_owned(), entries }
    }
}
