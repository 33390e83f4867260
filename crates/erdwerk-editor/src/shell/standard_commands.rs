//! The commands that every workspace has: files, undo, panels and themes.

use egui::{Key, Modifiers, ThemePreference};

use super::dialogs::{Dialog, Leaving};
use super::palette::Palette;
use super::{Command, Editor};
use crate::WORKSPACES;
use crate::widgets::Icon;

pub(super) const UNDO: &str = "Undo";
pub(super) const REDO: &str = "Redo";
pub(super) const SAVE: &str = "Save";
pub(super) const PALETTE: &str = "Command palette…";

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

impl Editor {
    pub(super) fn offer_standard_commands(&mut self) {
        self.offer_file_commands();
        self.offer_undo();
        self.offer_view_commands();
        self.commands.menu("Help");
        let palette =
            Command::new(PALETTE).icon(Icon::Search).keys(CTRL, Key::K).keys(CTRL_SHIFT, Key::P);
        if self.commands.offer(palette.while_typing()) {
            self.dialog = Some(Dialog::Palette(Palette::default()));
        }
        if self.commands.offer(Command::new("Keyboard shortcuts").icon(Icon::Keyboard).key(Key::F1))
        {
            self.dialog = Some(Dialog::Shortcuts);
        }
        if self.commands.offer(Command::new("About Erdwerk").icon(Icon::Info)) {
            self.dialog = Some(Dialog::About);
        }
    }

    fn offer_file_commands(&mut self) {
        self.commands.menu("File");
        if self.commands.offer(Command::new("New project…").icon(Icon::FolderPlus)) {
            self.dialog = Some(Dialog::new_project(&self.session));
        }
        let open = Command::new("Open…").icon(Icon::FolderOpen).keys(CTRL, Key::O);
        if self.commands.offer(open.while_typing()) {
            self.dialog = Some(Dialog::open(&self.session));
        }
        self.commands.menu("File/Open recent");
        for path in self.preferences.recent.clone() {
            if self.commands.offer(Command::new(path.display().to_string()).icon(Icon::Folder)) {
                self.leave(Leaving::Open(path));
            }
        }
        self.commands.menu("File/Open recent");
        if self.commands.offer(Command::new("The starter project").icon(Icon::Sprout)) {
            self.leave(Leaving::Starter);
        }

        self.commands.menu("File");
        let save = Command::new(SAVE).icon(Icon::Save).keys(CTRL, Key::S);
        if self.commands.offer(save.while_typing()) {
            self.save_and_then(None);
        }
        let save_as = Command::new("Save project as…").keys(CTRL_SHIFT, Key::S);
        if self.commands.offer(save_as.while_typing()) {
            self.dialog = Some(Dialog::save_as(&self.session, None));
        }
        self.commands.menu("File");
        if self.commands.offer(Command::new("Quit").keys(CTRL, Key::Q).while_typing()) {
            self.leave(Leaving::Quit);
        }
    }

    fn offer_undo(&mut self) {
        let position = self.session.project.history_position();
        let steps = self.session.project.history().count();
        self.commands.menu("Edit");
        let undo = Command::new(UNDO).icon(Icon::Undo2).keys(CTRL, Key::Z);
        if self.commands.offer(undo.enabled(position > 0).while_typing()) {
            self.session.go_to_step(position - 1);
        }
        let redo = Command::new(REDO).icon(Icon::Redo2).keys(CTRL_SHIFT, Key::Z).keys(CTRL, Key::Y);
        if self.commands.offer(redo.enabled(position < steps).while_typing()) {
            self.session.go_to_step(position + 1);
        }
    }

    fn offer_view_commands(&mut self) {
        self.commands.menu("View");
        let keys = [Key::Num1, Key::Num2, Key::Num3];
        for (index, (kind, key)) in WORKSPACES.iter().zip(keys).enumerate() {
            let command = Command::new(kind.title).icon(kind.icon).keys(CTRL, key).while_typing();
            if self.commands.offer(command) {
                self.shown = index;
            }
        }

        let kind = &WORKSPACES[self.shown];
        self.commands.menu("View/Panels");
        for panel in self.preferences.dock(kind).panels() {
            if self.commands.offer(Command::new(format!("Show {panel}"))) {
                self.preferences.dock(kind).raise(&panel);
            }
        }
        self.commands.menu("View/Panels");
        if self.commands.offer(Command::new("Reset the layout").icon(Icon::LayoutDashboard)) {
            self.preferences.reset_dock(kind);
        }

        self.commands.menu("View/Theme");
        let context = &self.session.context;
        let current = context.options(|options| options.theme_preference);
        for (title, theme) in [
            ("Dark theme", ThemePreference::Dark),
            ("Light theme", ThemePreference::Light),
            ("The system's theme", ThemePreference::System),
        ] {
            if self.commands.offer(Command::new(title).checked(theme == current)) {
                context.set_theme(theme);
            }
        }
    }
}
