//! The Objects workspace.

use std::path::PathBuf;

use crate::shell::{
    Commands, HISTORY_PANEL, Layout, PROBLEMS_PANEL, Place, Session, TextView, Workspace,
    WorkspaceKind,
};
use crate::widgets::{Icon, empty_state};

pub const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Objects",
    icon: Icon::Boxes,
    layout: || {
        Layout::Column(vec![
            (3.0, Layout::Tabs(&["Text"])),
            (1.0, Layout::Tabs(&[PROBLEMS_PANEL, HISTORY_PANEL])),
        ])
    },
    open: |_| Box::<Objects>::default(),
};

#[derive(Default)]
struct Objects {
    file: Option<PathBuf>,
    text: TextView,
}

impl Workspace for Objects {
    fn update(&mut self, _: &mut Session, _: bool) {}

    fn commands(&mut self, _: &mut Commands, _: &mut Session) {}

    fn panel(&mut self, _: &str, ui: &mut egui::Ui, session: &mut Session, _: &mut Commands) {
        match &self.file {
            Some(file) => self.text.show(ui, session, file),
            None => empty_state(ui, Icon::FileText, "Open a definition."),
        }
    }

    fn dialogs(&mut self, _: &egui::Context, _: &mut Session) {}

    fn reveal(&mut self, place: &Place, session: &mut Session) -> bool {
        let is_definition = place.path.extension().is_some_and(|extension| extension == "toml");
        if is_definition {
            self.file = Some(place.path.clone());
            session.raise("Text");
        }
        is_definition
    }
}
