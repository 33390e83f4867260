//! The commands that every workspace has: files, undo, panels and themes.

use egui::{Key, Modifiers, ThemePreference};

use super::dialogs::{Dialog, Leaving};
use super::editor::Editor;
use super::palette::Palette;
use super::workspaces::WORKSPACES;
use crate::shell::{Command, Commands};
use crate::widgets::Icon;

pub(super) const UNDO: &str = "Undo";
pub(super) const REDO: &str = "Redo";
pub(super) const SAVE: &str = "Save";
pub(super) const PALETTE: &str = "Command palette…";

const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub(super) fn offer(editor: &mut Editor, commands: &mut Commands) {
    offer_file_commands(editor, commands);
    offer_undo(editor, commands);
    offer_view_commands(editor, commands);
    commands.menu("Help");
    let palette =
        Command::new(PALETTE).icon(Icon::Search).keys(CTRL, Key::K).keys(CTRL_SHIFT, Key::P);
    if commands.offer(palette.while_typing()) {
        editor.dialog = Some(Dialog::Palette(Palette::default()));
    }
    if commands.offer(Command::new("Keyboard shortcuts").icon(Icon::Keyboard).key(Key::F1)) {
        editor.dialog = Some(Dialog::Shortcuts);
    }
    if commands.offer(Command::new("About Erdwerk").icon(Icon::Info)) {
        editor.dialog = Some(Dialog::About);
    }
}

fn offer_file_commands(editor: &mut Editor, commands: &mut Commands) {
    commands.menu("File");
    if commands.offer(Command::new("New project…").icon(Icon::FolderPlus)) {
        editor.dialog = Some(Dialog::new_project(&editor.session));
    }
    let open = Command::new("Open…").icon(Icon::FolderOpen).keys(CTRL, Key::O);
    if commands.offer(open.while_typing()) {
        editor.dialog = Some(Dialog::open(&editor.session));
    }
    commands.menu("File/Open recent");
    for path in editor.preferences.recent.clone() {
        if commands.offer(Command::new(path.display().to_string()).icon(Icon::Folder)) {
            editor.leave(Leaving::Open(path));
        }
    }
    commands.menu("File/Open recent");
    if commands.offer(Command::new("The starter project").icon(Icon::Sprout)) {
        editor.leave(Leaving::Starter);
    }

    commands.menu("File");
    let save = Command::new(SAVE).icon(Icon::Save).keys(CTRL, Key::S);
    if commands.offer(save.while_typing()) {
        editor.save_and_then(None);
    }
    let save_as = Command::new("Save project as…").keys(CTRL_SHIFT, Key::S);
    if commands.offer(save_as.while_typing()) {
        editor.dialog = Some(Dialog::save_as(&editor.session, None));
    }
    commands.menu("File");
    if commands.offer(Command::new("Quit").keys(CTRL, Key::Q).while_typing()) {
        editor.leave(Leaving::Quit);
    }
}

fn offer_undo(editor: &mut Editor, commands: &mut Commands) {
    let position = editor.session.project.history_position();
    let steps = editor.session.project.history().count();
    commands.menu("Edit");
    let undo = Command::new(UNDO).icon(Icon::Undo2).keys(CTRL, Key::Z);
    if commands.offer(undo.enabled(position > 0).while_typing()) {
        editor.session.go_to_step(position - 1);
    }
    let redo = Command::new(REDO).icon(Icon::Redo2).keys(CTRL_SHIFT, Key::Z).keys(CTRL, Key::Y);
    if commands.offer(redo.enabled(position < steps).while_typing()) {
        editor.session.go_to_step(position + 1);
    }
}

fn offer_view_commands(editor: &mut Editor, commands: &mut Commands) {
    commands.menu("View");
    let keys = [Key::Num1, Key::Num2, Key::Num3, Key::Num4];
    for (index, (kind, key)) in WORKSPACES.iter().zip(keys).enumerate() {
        let command = Command::new(kind.title).icon(kind.icon).keys(CTRL, key).while_typing();
        if commands.offer(command) {
            editor.shown = index;
        }
    }

    let kind = &WORKSPACES[editor.shown];
    commands.menu("View/Panels");
    for panel in editor.preferences.dock(kind).panels() {
        if commands.offer(Command::new(format!("Show {panel}"))) {
            editor.preferences.dock(kind).raise(&panel);
        }
    }
    commands.menu("View/Panels");
    if commands.offer(Command::new("Reset the layout").icon(Icon::LayoutDashboard)) {
        editor.preferences.reset_dock(kind);
    }

    commands.menu("View");
    if commands.offer(Command::new("Restart the graphics")) {
        editor.session.gpu.iter().for_each(|gpu| gpu.give_up());
    }

    commands.menu("View/Theme");
    let context = &editor.session.context;
    let current = context.options(|options| options.theme_preference);
    for (title, theme) in [
        ("Dark theme", ThemePreference::Dark),
        ("Light theme", ThemePreference::Light),
        ("The system's theme", ThemePreference::System),
    ] {
        if commands.offer(Command::new(title).checked(theme == current)) {
            context.set_theme(theme);
        }
    }
}
