//! The dialogs that stand between the user and lost work: opening, saving, leaving and recovering.

use std::path::{Path, PathBuf};

use egui::Ui;
use erdwerk_object::SETTINGS_FILE;
use erdwerk_project::Keep;
use erdwerk_source::paths::relative;

use super::help::{self, FrameTimes};
use super::palette::Palette;
use crate::shell::Session;
use crate::widgets::{
    Answer, Icon, ListRow, PathKind, PathPrompt, dialog, dialog_buttons, paragraph,
};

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

/// What the user decided in a dialog.
pub(crate) enum Choice {
    Nothing,
    /// Leaves, after asking about unsaved changes.
    Leave(Leaving),
    SaveAndLeave(Leaving),
    DiscardAndLeave(Leaving),
    SaveAs(PathBuf, Option<Leaving>),
    Restore,
    DiscardRecovery,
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

    /// Returns `None` while the dialog stays open.
    pub(crate) fn show(&mut self, session: &Session, times: &FrameTimes) -> Option<Choice> {
        let (context, jobs) = (&session.context, &session.jobs);
        let answer = match self {
            Self::Palette(palette) => (!palette.show(context)).then_some(Answer::Cancelled)?,
            Self::Shortcuts => {
                dialog(context, "Keyboard shortcuts", help::shortcuts)?.map(|()| Choice::Nothing)
            }
            Self::About => {
                dialog(context, "Erdwerk", |ui| help::about(ui, session.gpu.as_ref(), times))?
                    .map(|()| Choice::Nothing)
            }
            Self::Open(prompt) => {
                prompt.show(context, jobs)?.map(|path| Choice::Leave(Leaving::Open(path)))
            }
            Self::NewProject(prompt) => match prompt.show(context, jobs)? {
                Answer::Accepted(folder) if folder.join(SETTINGS_FILE).exists() => {
                    prompt.refuse("This is a project already. Open it instead.".to_owned());
                    return None;
                }
                answer => answer.map(|folder| Choice::Leave(Leaving::Create(folder))),
            },
            Self::CopyOut { prompt, pack, file } => prompt.show(context, jobs)?.map(|folder| {
                Choice::Leave(Leaving::CopyOut { pack: pack.clone(), folder, file: file.clone() })
            }),
            Self::SaveAs(prompt, then) => {
                prompt.show(context, jobs)?.map(|folder| Choice::SaveAs(folder, then.clone()))
            }
            Self::Unsaved(leaving) => ask_about_unsaved(session, leaving)?,
            Self::Recover(files) => ask_about_recovery(session, files)?,
        };
        Some(answer.accepted().unwrap_or(Choice::Nothing))
    }
}

fn unused(folder: &Path, name: &str) -> PathBuf {
    let numbered = (2..1000).map(|number| folder.join(format!("{name}-{number}")));
    let mut candidates = [folder.join(name)].into_iter().chain(numbered);
    candidates.find(|path| !path.exists()).unwrap_or_default()
}

fn ask_about_unsaved(session: &Session, leaving: &Leaving) -> Option<Answer<Choice>> {
    let project = &session.project;
    dialog(&session.context, "Save your changes?", |ui| {
        file_list(
            ui,
            "These files have unsaved changes:",
            &project.modified_files(),
            project.root(),
        );
        let choices = [
            ("Save changes", Choice::SaveAndLeave(leaving.clone())),
            ("Discard changes", Choice::DiscardAndLeave(leaving.clone())),
        ];
        dialog_buttons(ui, choices, Some("Cancel"))
    })
}

fn ask_about_recovery(session: &Session, files: &[PathBuf]) -> Option<Answer<Choice>> {
    const LATER: &str = "Ask next time";
    let (modified, root) = (session.project.modified_files(), session.project.root());
    let discard = ("Discard them", Choice::DiscardRecovery);
    dialog(&session.context, "Restore unsaved changes?", |ui| {
        if files.iter().any(|file| modified.contains(file)) {
            let text = "Another window left different changes to these files. Restoring them \
                        replaces the ones that you see now; Undo brings those back.";
            file_list(ui, text, files, root);
            dialog_buttons(
                ui,
                [(LATER, Choice::Nothing), ("Restore these too", Choice::Restore), discard],
                None,
            )
        } else {
            file_list(
                ui,
                "Erdwerk ended before your changes to these files were saved:",
                files,
                root,
            );
            dialog_buttons(ui, [("Restore", Choice::Restore), discard], Some(LATER))
        }
    })
}

/// Asks about the first file that was changed both here and in another program, if there is one.
pub(crate) fn ask_about_clash(session: &Session) -> Option<(PathBuf, Keep)> {
    let file = session.project.clashes().into_iter().next()?;
    let answer = dialog(&session.context, "Changed in another program", |ui| {
        let text = "This file changed on disk while you had unsaved changes to it:";
        file_list(ui, text, std::slice::from_ref(&file), session.project.root());
        dialog_buttons(
            ui,
            [("Keep mine", Keep::Mine), ("Take the one on disk", Keep::Theirs)],
            None,
        )
    });
    Some((file, answer?.accepted()?))
}

fn file_list(ui: &mut Ui, introduction: &str, files: &[PathBuf], root: &Path) {
    paragraph(ui, introduction);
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
