//! The menu bar at the top of the window and the status bar at its foot.

use std::time::Duration;

use egui::containers::menu::SubMenuButton;
use egui::{Align, Button, Frame, Layout, Margin, MenuBar, Panel, RichText, Ui, vec2};
use erdwerk_source::wording;

use super::standard_commands::{PALETTE, REDO, SAVE, UNDO};
use super::workspaces::WORKSPACES;
use crate::shell::{
    Output, PROBLEMS_PANEL, Request, SEVERITIES, Session, command_buttons, command_items,
    menu_icon, offered_commands,
};
use crate::theme::Colours;
use crate::widgets::{Icon, from_right, icon, one_line, severity_icon};

/// Work that is done sooner than this is not announced.
const NOTICEABLE: Duration = Duration::from_millis(300);

/// `shown` is the index of the shown workspace.
pub(super) fn top(ui: &mut Ui, shown: usize, out: &mut Output<()>) {
    let frame = Frame::new().inner_margin(Margin::symmetric(8, 5));
    Panel::top("top bar").frame(frame).show_separator_line(false).show(ui, |ui| {
        let middle = ui.max_rect().center().x;
        MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding = vec2(8.0, 3.0);
            ui.spacing_mut().item_spacing.x = 2.0;
            for title in menu_titles(ui) {
                ui.menu_button(title, |ui| menu(ui, title));
            }
            let switch_width = 118.0 * WORKSPACES.len() as f32;
            ui.add_space((middle - switch_width / 2.0 - ui.cursor().left()).max(8.0));
            workspace_switch(ui, shown, out);
            from_right(ui, |ui| {
                command_buttons(ui, &[PALETTE, SAVE, REDO, UNDO]);
            });
        });
    });
}

fn workspace_switch(ui: &mut Ui, shown: usize, out: &mut Output<()>) {
    for (index, kind) in WORKSPACES.iter().enumerate() {
        let button = Button::selectable(index == shown, (icon(kind.icon), kind.title));
        if ui.add(button).accessible_name(format!("{} workspace", kind.title)).clicked() {
            out.request(Request::Switch(kind.title));
        }
    }
}

pub(super) fn status(ui: &mut Ui, session: &Session, out: &mut Output<()>) {
    let frame = Frame::new().inner_margin(Margin::symmetric(10, 1));
    Panel::bottom("status bar").frame(frame).show_separator_line(false).show(ui, |ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        ui.horizontal(|ui| {
            from_right(ui, |ui| {
                problem_counts(ui, session, out);
                running_work(ui, session);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    project_state(ui, session)
                });
            });
        });
    });
}

fn project_state(ui: &mut Ui, session: &Session) {
    let (project, colours) = (&session.project, Colours::of(ui));
    let state = match project.modified_files().len() {
        0 if project.needs_folder() => RichText::new("Not saved yet").weak(),
        0 => RichText::new("Saved").weak(),
        files => RichText::new(wording::count(files, "unsaved file")).color(colours.accent),
    };
    ui.label(session.project_name());
    ui.label(state);
    if !project.needs_folder() {
        one_line(ui, RichText::new(project.root().display().to_string()).weak());
    }
}

fn running_work(ui: &mut Ui, session: &Session) {
    let jobs = &session.jobs;
    if jobs.is_busy() {
        ui.request_repaint_after(NOTICEABLE);
    }
    if let Some(label) = jobs.running_for(NOTICEABLE) {
        ui.add_space(12.0);
        ui.label(format!("{label}…"));
        ui.label(icon(Icon::Hourglass).size(12.0).color(Colours::of(ui).accent));
    }
}

fn problem_counts(ui: &mut Ui, session: &Session, out: &mut Output<()>) {
    let colours = Colours::of(ui);
    for severity in SEVERITIES.into_iter().rev() {
        let count = session.problems.count(severity);
        let colour = if count > 0 { colours.severity(severity) } else { colours.weak };
        let content = (icon(severity_icon(severity)).size(12.0).color(colour), count.to_string());
        let name = wording::count(count, severity);
        let button = ui.add(Button::new(content).frame(false).gap(3.0));
        if button.accessible_name(&name).on_hover_text(name).clicked() {
            out.request(Request::Raise(PROBLEMS_PANEL));
        }
    }
}

/// The top menus in the order in which they were first used, with Help last.
fn menu_titles(ui: &Ui) -> Vec<&'static str> {
    let mut titles = Vec::new();
    for command in &*offered_commands(ui) {
        let title = command.menu.split('/').next().unwrap_or_default();
        if !titles.contains(&title) {
            titles.push(title);
        }
    }
    titles.sort_by_key(|&title| title == "Help");
    titles
}

fn menu(ui: &mut Ui, path: &str) {
    ui.set_min_width(210.0);
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().button_padding = vec2(6.0, 3.0);
    let mut last_group = None;
    let mut submenus = Vec::new();
    for command in &*offered_commands(ui) {
        let submenu = command.menu.strip_prefix(path).and_then(|rest| rest.strip_prefix('/'));
        if let Some(title) = submenu.filter(|title| !submenus.contains(title)) {
            submenus.push(title);
            let (button, _) =
                SubMenuButton::new((menu_icon(None), title)).ui(ui, |ui| menu(ui, command.menu));
            button.accessible_name(title);
        } else if command.menu == path {
            if last_group.replace(command.group).is_some_and(|last| last != command.group) {
                ui.separator();
            }
            command_items(ui, &[&command.title]);
        }
    }
}
