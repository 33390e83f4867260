//! One frame of the window.

use std::time::Instant;

use egui::{CentralPanel, Color32, Context, Frame, Id, Margin, Modal, Ui, ViewportCommand};

use super::dialogs::{Leaving, ask_about_clash};
use super::editor::Editor;
use super::workspaces::WORKSPACES;
use super::{bars, history, standard_commands};
use crate::shell::{Commands, HISTORY_PANEL, Output, PROBLEMS_PANEL, Problems};
use crate::theme::Colours;
use crate::widgets::has_unanswered_prompt;

impl eframe::App for Editor {
    /// Also runs while the window is minimised, when a request to close must not lose work either.
    fn logic(&mut self, context: &Context, _: &mut eframe::Frame) {
        let asked_to_close = context.input(|input| input.viewport().close_requested());
        let is_in_dialog = context.memory(|memory| memory.top_modal_layer().is_some());
        let may_lose_work =
            || self.session.project.is_modified() || context.text_edit_focused() || is_in_dialog;
        if asked_to_close && !self.closing && may_lose_work() {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Minimized(false));
        }
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let began = Instant::now();
        self.finish_opening();
        self.session.begin_frame();
        if !self.session.changed().is_empty() {
            self.session.problems.withdraw(Problems::OF_EXPORT);
        }
        for (index, workspace) in self.workspaces.iter_mut().enumerate() {
            workspace.update(&mut self.session, index == self.shown);
        }
        self.checks.update(&mut self.session);

        let mut commands = Commands::begin(ui.ctx().clone());
        standard_commands::offer(self, &mut commands);
        self.workspaces[self.shown].commands(&mut commands, &mut self.session);
        commands.publish();

        let mut out = Output::default();
        bars::top(ui, self.shown, &mut out);
        bars::status(ui, &self.session, &mut out);
        panels(ui, self, &mut out);
        self.session.serve(out);
        dialogs(ui.ctx(), self);
        self.session.notices.show(ui.ctx());

        std::mem::take(&mut self.session.requests)
            .into_iter()
            .for_each(|request| self.serve(request));
        follow_window_system(ui.ctx(), self);
        update_title(self);
        if let Some(storage) = frame.storage_mut() {
            self.preferences.store_recent(storage);
        }
        self.frame_times.record(began.elapsed().as_secs_f32());
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.preferences.store(storage);
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        Colours::of_visuals(visuals).window.to_normalized_gamma_f32()
    }
}

fn panels(ui: &mut Ui, editor: &mut Editor, out: &mut Output<()>) {
    let Editor { session, problems_panel, .. } = editor;
    let (workspace, colours) = (&mut editor.workspaces[editor.shown], Colours::of(ui));
    let problems = session.problems.all();
    let count =
        problems.first().map(|gravest| (problems.len(), colours.severity(gravest.severity)));
    let counter = |panel: &str| count.filter(|_| panel == PROBLEMS_PANEL);
    let dock = editor.preferences.dock(&WORKSPACES[editor.shown]);
    let frame = Frame::new().inner_margin(Margin::symmetric(4, 0));
    CentralPanel::no_frame().frame(frame).show(ui, |ui| {
        dock.show(ui, counter, |panel, ui| match panel {
            PROBLEMS_PANEL => problems_panel.show(ui, session, out),
            HISTORY_PANEL => history::show(ui, session, out),
            _ => workspace.panel(panel, ui, session),
        });
    });
}

fn dialogs(context: &Context, editor: &mut Editor) {
    let session = &mut editor.session;
    editor.workspaces[editor.shown].dialogs(session);
    editor.exports.retain_mut(|export| export.advance(session));
    if let Some(dialog) = &mut editor.dialog {
        if let Some(choice) = dialog.show(session, &editor.frame_times) {
            editor.follow(choice);
        }
    } else if let Some((file, keep)) = ask_about_clash(session) {
        session.project.resolve_clash(&file, keep);
    }
    // Unpacking takes a while, and what was edited meanwhile would be lost without a question.
    if editor.opening.is_some() {
        let cover = Modal::new(Id::unique("opening")).frame(Frame::NONE);
        cover.backdrop_color(Color32::TRANSPARENT).show(context, |_| {});
    }
}

/// Closes the window or opens a dropped file, once what was being typed is in the project.
fn follow_window_system(context: &Context, editor: &mut Editor) {
    if let Some(leaving) = editor.leaving.take() {
        editor.leave(leaving);
        context.request_repaint();
    }
    let asked = context.input(|input| match input.raw.dropped_files.first() {
        Some(file) => Some(Leaving::Open(file.path().to_owned())),
        None => (input.viewport().close_requested() && !editor.closing).then_some(Leaving::Quit),
    });
    let Some(asked) = asked else { return };
    if has_unanswered_prompt(context) {
        editor.session.notices.warn("Confirm or cancel what you have typed first.");
    } else if !matches!(&asked, Leaving::Open(file) if editor.workspaces[editor.shown].take_dropped(file, &mut editor.session))
    {
        editor.leaving = Some(asked);
        context.memory_mut(egui::Memory::stop_text_input);
    }
    context.request_repaint();
}

fn update_title(editor: &mut Editor) {
    let session = &editor.session;
    let mark = if session.project.is_modified() { "*" } else { "" };
    let title = format!("{}{mark} - Erdwerk", session.project_name());
    if title != editor.title {
        session.context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
        editor.title = title;
    }
}
