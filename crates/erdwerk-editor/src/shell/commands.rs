//! Commands: one declaration gives the menu entry, the shortcut and the line in the palette.
//!
//! Whoever owns a command offers it anew every frame, and runs it when the offer is taken. The
//! offers are then published in the egui context, so that any panel can show a button for one.

use std::sync::Arc;

use egui::{Button, Context, Event, Id, Key, KeyboardShortcut, Modifiers, Ui};

use crate::widgets::{self, Icon};

/// Something that the user can ask for. Its title identifies it.
#[derive(Default)]
#[must_use]
pub(crate) struct Command {
    pub title: String,
    pub icon: Option<Icon>,
    pub shortcuts: Vec<KeyboardShortcut>,
    pub enabled: bool,
    checked: Option<bool>,
    while_typing: bool,
    pub menu: &'static str,
    /// Menus draw a line between commands of different groups.
    pub group: usize,
}

impl Command {
    pub(crate) fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), enabled: true, ..Self::default() }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// Adds a shortcut. Menus show the first.
    pub(crate) fn keys(mut self, modifiers: Modifiers, key: Key) -> Self {
        self.shortcuts.push(KeyboardShortcut::new(modifiers, key));
        self
    }

    /// Adds a shortcut without modifiers.
    pub(crate) fn key(self, key: Key) -> Self {
        self.keys(Modifiers::NONE, key)
    }

    pub(crate) fn enabled(self, enabled: bool) -> Self {
        Self { enabled, ..self }
    }

    /// Makes it a switch that shows its state.
    pub(crate) fn checked(self, checked: bool) -> Self {
        Self { checked: Some(checked), ..self }
    }

    /// Lets the shortcut work while a text field has the keyboard. What was typed is taken in first.
    pub(crate) fn while_typing(self) -> Self {
        Self { while_typing: true, ..self }
    }

    pub(crate) fn shortcut_text(&self, context: &Context) -> String {
        self.shortcuts.first().map(|keys| context.format_shortcut(keys)).unwrap_or_default()
    }

    fn is_pressed_by(&self, event: &Event) -> bool {
        // The window turns the clipboard keys into events of their own.
        let (modifiers, key) = match event {
            Event::Key { key, pressed: true, modifiers, .. } => (*modifiers, *key),
            Event::Copy => (Modifiers::COMMAND, Key::C),
            Event::Cut => (Modifiers::COMMAND, Key::X),
            Event::Paste(_) => (Modifiers::COMMAND, Key::V),
            _ => return false,
        };
        (self.shortcuts.iter())
            .any(|keys| keys.logical_key == key && modifiers.matches_exact(keys.modifiers))
    }
}

/// Collects the commands that are offered in one frame.
pub(crate) struct Commands {
    context: Context,
    offered: Vec<Command>,
    menu: &'static str,
    group: usize,
    /// Asked for during the last frame, and run when offered in this one.
    due: Vec<String>,

    /// Whether a command has run in this frame.
    has_run: bool,
}

impl Commands {
    pub(crate) fn begin(context: Context) -> Self {
        let due = context.data_mut(|data| data.remove_temp(requested_id())).unwrap_or_default();
        Self { context, offered: Vec::new(), menu: "", group: 0, due, has_run: false }
    }

    /// Ends the offers, and makes them the [`offered_commands`].
    pub(crate) fn publish(self) {
        let offered: Arc<[Command]> = self.offered.into();
        self.context.data_mut(|data| data.insert_temp(offered_id(), offered));
    }

    /// Starts a group of commands in this menu; `"View/Panels"` is a submenu.
    pub(crate) fn menu(&mut self, menu: &'static str) {
        self.menu = menu;
        self.group += 1;
    }

    /// Lists the command, and returns whether to run it now.
    pub(crate) fn offer(&mut self, command: Command) -> bool {
        let command = Command { menu: self.menu, group: self.group, ..command };
        let is_wanted =
            command.enabled && (self.take_keys(&command) || self.due.contains(&command.title));
        // A second command waits a frame, so that it sees what the first one did.
        let run = is_wanted && !std::mem::replace(&mut self.has_run, true);
        if run {
            self.context.request_repaint();
        } else if is_wanted {
            run_command(&self.context, &command.title);
        }
        self.offered.push(command);
        run
    }

    /// Offers a command that flips `on`.
    pub(crate) fn switch(&mut self, command: Command, on: &mut bool) {
        *on ^= self.offer(command.checked(*on));
    }

    fn take_keys(&mut self, command: &Command) -> bool {
        let context = &self.context;
        let typing = context.text_edit_focused();
        let covered = context.memory(|memory| memory.top_modal_layer().is_some());
        // A list's search field takes the keyboard only a frame after the list has opened.
        let is_choosing = egui::Popup::is_any_open(context)
            && command.shortcuts.iter().all(|keys| !keys.modifiers.command);
        if covered || is_choosing || (typing && !command.while_typing) {
            return false;
        }
        let pressed = context.input_mut(|input| {
            let index = input.events.iter().position(|event| command.is_pressed_by(event));
            index.map(|index| input.events.remove(index)).is_some()
        });
        if pressed && typing {
            context.memory_mut(egui::Memory::stop_text_input);
            run_command(&self.context, &command.title);
        }
        pressed && !typing
    }
}

fn offered_id() -> Id {
    Id::unique("offered commands")
}

fn requested_id() -> Id {
    Id::unique("requested commands")
}

pub(crate) fn offered_commands(context: &Context) -> Arc<[Command]> {
    context.data(|data| data.get_temp(offered_id())).unwrap_or_default()
}

/// Runs the command with this title in the next frame.
pub(crate) fn run_command(context: &Context, title: &str) {
    context.data_mut(|data| {
        data.get_temp_mut_or_default::<Vec<String>>(requested_id()).push(title.into())
    });
    context.request_repaint();
}

/// Draws those of the commands with these titles that are on offer, as lines of a menu.
pub(crate) fn command_items(ui: &mut Ui, titles: &[&str]) {
    let offered = offered_commands(ui);
    for command in titles.iter().filter_map(|title| offered.iter().find(|it| it.title == *title)) {
        let symbol = command.checked.map_or(command.icon, |checked| checked.then_some(Icon::Check));
        let button = Button::new((menu_icon(symbol), &command.title))
            .shortcut_text(command.shortcut_text(ui));
        if ui.add_enabled(command.enabled, button).accessible_name(&command.title).clicked() {
            run_command(ui, &command.title);
            ui.close();
        }
    }
}

/// Likewise, as buttons of a toolbar.
pub(crate) fn command_buttons(ui: &mut Ui, titles: &[&str]) {
    let offered = offered_commands(ui);
    for command in titles.iter().filter_map(|title| offered.iter().find(|it| it.title == *title)) {
        let (title, keys) = (&command.title, command.shortcut_text(ui));
        let tip = if keys.is_empty() { title.clone() } else { format!("{title} ({keys})") };
        let (symbol, on) = (command.icon.unwrap_or(Icon::Circle), command.checked == Some(true));
        let button = ui.add_enabled_ui(command.enabled, |ui| widgets::toggle(ui, symbol, &tip, on));
        if button.inner.accessible_name(title).clicked() {
            run_command(ui, title);
        }
    }
}

/// A button with a `text` of its own that runs a command.
pub(crate) fn command_button(ui: &mut Ui, symbol: Icon, text: &str, title: &str) {
    if widgets::button(ui, symbol, text).clicked() {
        run_command(ui, title);
    }
}

/// An icon, or a gap of its width so that the titles of a menu line up.
pub(crate) fn menu_icon(symbol: Option<Icon>) -> egui::RichText {
    match symbol {
        Some(symbol) => widgets::icon(symbol),
        None => widgets::icon(Icon::Check).color(egui::Color32::TRANSPARENT),
    }
}
