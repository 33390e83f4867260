//! The Definition panel: the text of the selected unit's object or of one of its guns, to edit while it runs.

use std::path::PathBuf;

use erdwerk_source::paths::file_name;

use super::message::Output;
use super::trial::Trial;
use crate::playing::files_of_object;
use crate::shell::{Session, TextView};
use crate::widgets::{Icon, Picker, empty_state};

#[derive(Default)]
pub(crate) struct DefinitionPanel {
    text: TextView,
    chosen: Option<PathBuf>,
}

impl DefinitionPanel {
    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        session: &Session,
        trial: &Trial,
        out: &mut Output,
    ) {
        let selected = trial.selected_unit().zip(session.catalogue());
        let files = selected
            .map_or(Vec::new(), |(unit, all)| files_of_object(all.definitions(), unit.object()));
        let Some(&file) =
            files.iter().find(|&&file| Some(file) == self.chosen.as_deref()).or(files.first())
        else {
            return empty_state(
                ui,
                Icon::FileText,
                "Select a unit to edit its files while it runs.",
            );
        };
        let chosen = Picker::new("File of the unit", &file_name(file)).among(
            ui,
            || files.clone(),
            |file| file_name(file),
        );
        self.chosen = chosen.map(PathBuf::from).or(self.chosen.take());
        self.text.show(ui, session, file, out);
    }
}
