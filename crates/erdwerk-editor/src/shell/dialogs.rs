//! The dialogs that stand between the user and lost work: opening, saving, leaving and recovering.

use std::path::{Path, PathBuf};

use egui::{Label, Ui, ViewportCommand};
use erdwerk_object::{SETTINGS_FILE, Settings};
use erdwerk_project::{Keep, Project, copy_out};
use erdwerk_source::Diagnostic;

use super::palette::Palette;
use super::{Editor, Relocation, Session, Start, describe, help, relative};
use crate::widgets::{Answer, Icon, ListRow, PathKind, PathPrompt, dialog, dialog_buttons};

const MOST_FILES_NAMED: usize = 6;

/// What the user wants to do that ends the work on this project.
#[derive(Clone)]
pub(crate) enum Leaving {
    Quit,
    Starter,
    Open(PathBuf),
    Create(PathBuf),
    /// Unpacks `pack` into `folder`, and opens the copy of `file`.
    CopyOut {
        pack: PathBuf,
        folder: PathBuf,
        file: PathBuf,
    },
}

pub(crate) enum Dialog {
    Palette(Palette),
    Shortcuts,
    About,
    Open(PathPrompt),
    NewProject(PathPrompt),
    SaveAs(PathPrompt, Option<Leaving>),
    CopyOut { prompt: PathPrompt, pack: PathBuf, file: PathBuf },
    Unsaved(Leaving),
    Recover(Vec<PathBuf>),
}

impl Dialog {
    pub(crate) fn open(session: &Session) -> Self {
        let prompt =
            PathPrompt::new("Open", "Open", PathKind::Existing, &session.folder_outside().join(""));
        Self::Open(prompt.explain("Any folder, definition, mesh or pack will do."))
    }

    pub(crate) fn new_project(session: &Session) -> Self {
        let start = unused(&session.folder_outside(), "my-game");
        let prompt = PathPrompt::new("New project", "Create", PathKind::Folder, &start);
        Self::NewProject(
            prompt.explain("Creates an empty project. You can then add folders of meshes to it."),
        )
    }

    pub(crate) fn save_as(session: &Session, then: Option<Leaving>) -> Self {
        let start = unused(&session.folder_outside(), "my-game");
        let prompt =
            PathPrompt::new("Save the project in a folder", "Save here", PathKind::Folder, &start);
        Self::SaveAs(
            prompt.explain("The whole project is written there. Choose a new or empty folder."),
            then,
        )
    }

    pub(crate) fn recover(session: &Session) -> Option<Self> {
        Some(session.project.recoverable()).filter(|files| !files.is_empty()).map(Self::Recover)
    }

    pub(crate) fn copy_out(session: &Session, file: PathBuf) -> Option<Self> {
        let vfs = session.project.vfs();
        // The project if it is packed as a whole, else the pack in it.
        let root = session.project.root();
        let is_pack = |path: &&Path| *path == root || !vfs.is_packed(path);
        let pack = file.ancestors().find(is_pack)?.to_owned();
        let name = pack.file_name()?.to_string_lossy();
        let explanation = format!(
            "{name} is packed, so what lies in it is read-only. \
             Erdwerk can unpack a copy into this folder and open that."
        );
        let start = unused(&session.folder_outside(), "unpacked");
        let prompt =
            PathPrompt::new("Copy out of the pack", "Copy and open", PathKind::Folder, &start);
        Some(Self::CopyOut { prompt: prompt.explain(explanation), pack, file })
    }
}

fn unused(folder: &Path, name: &str) -> PathBuf {
    let numbered = (2..1000).map(|number| folder.join(format!("{name}-{number}")));
    let mut candidates = [folder.join(name)].into_iter().chain(numbered);
    candidates.find(|path| !path.exists()).unwrap_or_default()
}

fn create_project(folder: &Path) -> Result<(), Diagnostic> {
    let settings = Settings::blank_document(folder);
    let saved = Project::in_memory([(SETTINGS_FILE, settings.text().as_bytes())]).save_as(folder);
    saved.or_else(|problems| problems.into_iter().next().map_or(Ok(()), Err))
}

impl Editor {
    /// Does `leaving`, after asking about unsaved changes.
    pub(super) fn leave(&mut self, leaving: Leaving) {
        if self.session.project.is_modified() {
            self.dialog = Some(Dialog::Unsaved(leaving));
        } else {
            self.leave_now(leaving);
        }
    }

    fn leave_now(&mut self, leaving: Leaving) {
        let session = &mut self.session;
        let (vfs, root) = (session.project.saved_vfs(), session.project.root().to_owned());
        let mut assets = session.assets.clone();
        if matches!(leaving, Leaving::Quit) {
            session.project.abandon();
            self.closing = true;
            return session.context.send_viewport_cmd(ViewportCommand::Close);
        }
        self.open_in_background(move || {
            let path = match leaving {
                Leaving::Quit | Leaving::Starter => {
                    return Ok(Start { project: Project::starter(), path: None, assets });
                }
                Leaving::Open(path) => path,
                Leaving::Create(folder) => {
                    create_project(&folder)?;
                    folder
                }
                Leaving::CopyOut { pack, folder, file } => {
                    // Meshes that lay beside the pack are still needed.
                    assets.push(root);
                    let copy = copy_out(&vfs, &pack, &folder)?;
                    let inside = copy.join(file.strip_prefix(&pack).unwrap_or(Path::new("")));
                    return Ok(Start {
                        project: Project::open(&copy)?,
                        path: Some(inside),
                        assets,
                    });
                }
            };
            Ok(Start { project: Project::open(&path)?, path: Some(path), assets })
        });
    }

    pub(super) fn save_and_then(&mut self, then: Option<Leaving>) {
        if self.session.project.needs_folder() {
            self.dialog = Some(Dialog::save_as(&self.session, then));
            return;
        }
        match (self.session.project.save(), then) {
            (Ok(()), Some(leaving)) => self.leave_now(leaving),
            (Ok(()), None) => {}
            (Err(problems), _) => {
                problems.iter().for_each(|problem| self.session.notices.report(problem))
            }
        }
    }

    pub(super) fn show_dialog(&mut self) {
        let Some(mut dialog) = self.dialog.take() else { return self.ask_about_clash() };
        if self.run_dialog(&mut dialog).is_none() && self.dialog.is_none() {
            self.dialog = Some(dialog);
        }
    }

    /// Returns `None` while the dialog stays open.
    fn run_dialog(&mut self, open: &mut Dialog) -> Option<()> {
        let (context, jobs) = (self.session.context.clone(), self.session.jobs.clone());
        match open {
            Dialog::Palette(palette) => {
                return (!palette.show(&context, &mut self.commands)).then_some(());
            }
            Dialog::Shortcuts => {
                dialog(&context, "Keyboard shortcuts", |ui| help::shortcuts(ui, &self.commands))?;
            }
            Dialog::About => {
                let adapter = self.render_state.as_ref().map(|state| &state.adapter);
                dialog(&context, "Erdwerk", |ui| help::about(ui, adapter, &self.frame_times))?;
            }
            Dialog::Open(prompt) => {
                if let Answer::Accepted(path) = prompt.show(&context, &jobs)? {
                    self.leave(Leaving::Open(path));
                }
            }
            Dialog::NewProject(prompt) => {
                if let Answer::Accepted(folder) = prompt.show(&context, &jobs)? {
                    if folder.join(SETTINGS_FILE).exists() {
                        prompt.refuse("This is a project already. Open it instead.".to_owned());
                        return None;
                    }
                    self.leave(Leaving::Create(folder));
                }
            }
            Dialog::CopyOut { prompt, pack, file } => {
                if let Answer::Accepted(folder) = prompt.show(&context, &jobs)? {
                    self.leave(Leaving::CopyOut { pack: pack.clone(), folder, file: file.clone() });
                }
            }
            Dialog::SaveAs(prompt, then) => {
                if let Answer::Accepted(folder) = prompt.show(&context, &jobs)? {
                    self.save_as(&folder, then.clone())
                        .map_err(|reason| prompt.refuse(reason))
                        .ok()?;
                }
            }
            Dialog::Unsaved(leaving) => self.ask_about_unsaved(leaving)?,
            Dialog::Recover(files) => self.ask_about_recovery(files)?,
        }
        Some(())
    }

    fn save_as(&mut self, folder: &Path, then: Option<Leaving>) -> Result<(), String> {
        let from = self.session.project.root().to_owned();
        let saved = self.session.project.save_as(folder);
        saved.map_err(|problems| problems.first().map(describe).unwrap_or_default())?;
        self.session.load_catalogue();
        let relocation = Relocation { from: &from, to: folder };
        self.workspaces.iter_mut().for_each(|workspace| workspace.relocate(&relocation));
        self.preferences.remember(folder);
        self.session.notices.done(format!("Saved in {}", folder.display()));
        if let Some(leaving) = then {
            self.leave_now(leaving);
        }
        Ok(())
    }

    fn ask_about_unsaved(&mut self, leaving: &Leaving) -> Option<()> {
        let project = &self.session.project;
        let answer = dialog(&self.session.context, "Save your changes?", |ui| {
            file_list(
                ui,
                "These files have unsaved changes:",
                &project.modified_files(),
                project.root(),
            );
            dialog_buttons(
                ui,
                &[("Save changes", true), ("Discard changes", false)],
                Some("Cancel"),
            )
        });
        match answer? {
            Answer::Accepted(true) => self.save_and_then(Some(leaving.clone())),
            Answer::Accepted(false) => self.leave_now(leaving.clone()),
            Answer::Cancelled => {}
        }
        Some(())
    }

    fn ask_about_recovery(&mut self, files: &[PathBuf]) -> Option<()> {
        let session = &mut self.session;
        let modified = session.project.modified_files();
        let answer = dialog(&session.context, "Restore unsaved changes?", |ui| {
            let later = Some("Ask next time");
            if !files.iter().any(|file| modified.contains(file)) {
                let text = "Erdwerk ended before your changes to these files were saved:";
                file_list(ui, text, files, session.project.root());
                return dialog_buttons(
                    ui,
                    &[("Restore", Some(true)), ("Discard them", Some(false))],
                    later,
                );
            }
            let text = "Another window left different changes to these files. Restoring them \
                        replaces the ones that you see now; Undo brings those back.";
            file_list(ui, text, files, session.project.root());
            let choices = [
                ("Ask next time", None),
                ("Restore these too", Some(true)),
                ("Discard them", Some(false)),
            ];
            dialog_buttons(ui, &choices, None)
        });
        let Answer::Accepted(Some(restore)) = answer? else { return Some(()) };
        if !restore {
            session.project.discard_recovery();
        } else if let Err(problem) = session.project.recover() {
            session.notices.report(&problem);
            return Some(());
        }
        self.dialog = Dialog::recover(session);
        Some(())
    }

    fn ask_about_clash(&mut self) {
        let project = &mut self.session.project;
        let Some(file) = project.clashes().into_iter().next() else { return };
        let answer = dialog(&self.session.context, "Changed in another program", |ui| {
            let text = "This file changed on disk while you had unsaved changes to it:";
            file_list(ui, text, std::slice::from_ref(&file), project.root());
            dialog_buttons(
                ui,
                &[("Keep mine", Keep::Mine), ("Take the one on disk", Keep::Theirs)],
                None,
            )
        });
        if let Some(Answer::Accepted(keep)) = answer {
            project.resolve_clash(&file, keep);
        }
    }
}

fn file_list(ui: &mut Ui, introduction: &str, files: &[PathBuf], root: &Path) {
    ui.add(Label::new(introduction).wrap());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for file in files.iter().take(MOST_FILES_NAMED) {
            let name = relative(file, root);
            ListRow::new(&name).icon(Icon::FileText).show(ui);
        }
    });
    if files.len() > MOST_FILES_NAMED {
        ui.weak(format!("and {} more", files.len() - MOST_FILES_NAMED));
    }
}
