//! The Balance workspace: all units' numbers in one table, beside who beats whom.

mod cells;
mod duels;
mod import;
mod message;
mod state;
mod table;

use erdwerk_balance::{Row, write_csv};

use self::duels::Duels;
use self::import::ImportDialog;
use self::message::{EXPORT, IMPORT, Message, Output};
use self::state::State;
use crate::shell::{
    Command, Commands, HISTORY_PANEL, Layout, PROBLEMS_PANEL, Request, Session, Workspace,
    WorkspaceKind,
};
use crate::widgets::{Icon, empty_state};

const TABLE: &str = "Table";
const DUELS: &str = "Duels";

pub(crate) const WORKSPACE: WorkspaceKind = WorkspaceKind {
    title: "Balance",
    icon: Icon::Scale,
    layout,
    open: || Box::<Balance>::default(),
};

fn layout() -> Layout {
    use Layout::{Column, Row, Tabs};
    let right = vec![(76.0, Tabs(&[DUELS])), (24.0, Tabs(&[HISTORY_PANEL, PROBLEMS_PANEL]))];
    Row(vec![(57.0, Tabs(&[TABLE])), (43.0, Column(right))])
}

#[derive(Default)]
struct Balance {
    state: State,
    /// Whether the rows and columns are those of the project as it is now.
    is_current: bool,
    table: table::Panel,
    duels: Duels,
    import: Option<ImportDialog>,
}

impl Workspace for Balance {
    fn update(&mut self, session: &mut Session, shown: bool) {
        if !session.changed().is_empty() {
            self.is_current = false;
            self.duels.mark_stale();
        }
        let Some(catalogue) = session.catalogue().filter(|_| shown) else { return };
        if !std::mem::replace(&mut self.is_current, true) {
            self.state.follow(catalogue.definitions());
        }
        self.duels.update(session, catalogue, &self.state);
    }

    fn commands(&mut self, commands: &mut Commands, session: &mut Session) {
        let Some(definitions) = session.definitions() else {
            return;
        };
        let mut out = Output::default();
        commands.menu("Table");
        if commands.offer(Command::new(EXPORT).icon(Icon::FileOutput)) {
            let columns: Vec<_> = self.state.chosen_columns().cloned().collect();
            let csv = write_csv(&Row::all(definitions), &columns);
            out.request(Request::export(
                "Export the chosen columns",
                "army.csv",
                move |path, overwrite| {
                    overwrite
                        .write(path, &csv)
                        .map(|()| Vec::new())
                        .map_err(|problem| vec![problem])
                },
            ));
        }
        if commands.offer(Command::new(IMPORT).icon(Icon::FileInput)) {
            self.import = Some(ImportDialog::new(session));
        }
        self.carry_out(out, session);
    }

    fn panel(&mut self, title: &str, ui: &mut egui::Ui, session: &mut Session) {
        let Some(definitions) = session.definitions() else {
            return empty_state(ui, Icon::Hourglass, "Reading the project…");
        };
        let mut out = Output::default();
        match title {
            TABLE => self.table.show(ui, definitions, &self.state, &mut out),
            _ => self.duels.show(ui, &mut out),
        }
        self.carry_out(out, session);
    }

    fn dialogs(&mut self, session: &mut Session) {
        let mut out = Output::default();
        self.import.take_if(|dialog| dialog.show(session, &mut out).is_some());
        self.carry_out(out, session);
    }
}

impl Balance {
    fn carry_out(&mut self, output: Output, session: &mut Session) {
        for message in session.serve(output) {
            let Some(catalogue) = session.catalogue() else { return };
            match message {
                Message::Show(kind) => self.state.kind = kind,
                Message::Select(rows) => self.state.selection = rows,
                Message::Sort(column) => self.state.sort_by(column, catalogue.definitions()),
                Message::Choose(column, is_chosen) => self.state.choose(column, is_chosen),
                Message::Replay(duel) => {
                    session.duel = Some(duel);
                    session.request(Request::Switch(crate::proving::WORKSPACE.title));
                }
            }
        }
    }
}
