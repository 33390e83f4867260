//! Modal dialogs.

use egui::text::{CCursor, CCursorRange};
use egui::{Color32, Context, Frame, Id, Key, Modal, RichText, TextEdit, Ui};

use super::bar::row_from_right;
use super::buttons::primary_button;
use super::form::paragraph;
use super::typing::note_unanswered;
use crate::theme::Colours;

/// How a dialog was left.
pub(crate) enum Answer<T> {
    Accepted(T),
    Cancelled,
}

impl<T> Answer<T> {
    pub(crate) fn accepted(self) -> Option<T> {
        match self {
            Self::Accepted(value) => Some(value),
            Self::Cancelled => None,
        }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Answer<U> {
        self.accepted().map(convert).map_or(Answer::Cancelled, Answer::Accepted)
    }
}

/// A titled dialog in front of everything else. Escape cancels it; it stays while this returns `None`.
pub(crate) fn dialog<T>(
    context: &Context,
    title: &str,
    content: impl FnOnce(&mut Ui) -> Option<Answer<T>>,
) -> Option<Answer<T>> {
    let mut answer = None;
    let escaped = modal(context, title, Box::new(|ui| answer = content(ui)));
    if answer.is_some() || escaped {
        context.request_repaint();
    }
    answer.or(escaped.then_some(Answer::Cancelled))
}

/// Returns whether Escape was pressed. Not generic, so that egui's modal is compiled once.
fn modal(context: &Context, title: &str, content: Box<dyn FnOnce(&mut Ui) + '_>) -> bool {
    let popup_was_open = egui::Popup::is_any_open(context);
    let shown = Modal::new(Id::unique(("dialog", title)))
        .frame(Frame::window(&context.global_style()).inner_margin(18))
        .backdrop_color(Color32::from_black_alpha(110))
        .show(context, |ui| {
            ui.set_width(440.0);
            ui.spacing_mut().item_spacing.y = 8.0;
            ui.label(RichText::new(title).heading().color(Colours::of(ui).strong));
            content(ui)
        });
    !popup_was_open
        && shown.is_top_modal
        && context.input_mut(|input| input.consume_key(egui::Modifiers::NONE, Key::Escape))
}

/// The buttons at the foot of a dialog: `choices` with the first as the primary one, then `cancel`.
pub(crate) fn dialog_buttons<T, const N: usize>(
    ui: &mut Ui,
    choices: [(&str, T); N],
    cancel: Option<&str>,
) -> Option<Answer<T>> {
    ui.add_space(4.0);
    let mut answer = None;
    // Enter takes the first choice, unless a field or another button has the keyboard.
    let entered = ui.input(|input| input.key_pressed(Key::Enter))
        && ui.memory(|memory| memory.focused().is_none())
        && !ui.is_sizing_pass();
    row_from_right(ui, 28.0, |ui| {
        ui.spacing_mut().button_padding = egui::vec2(14.0, 6.0);
        for (index, (text, choice)) in choices.into_iter().enumerate() {
            let button = if index == 0 { primary_button(ui, text) } else { ui.button(text) };
            if button.clicked() || (index == 0 && entered) {
                answer = Some(Answer::Accepted(choice));
            }
        }
        if cancel.is_some_and(|text| ui.button(text).clicked()) {
            answer = Some(Answer::Cancelled);
        }
    });
    answer
}

/// A dialog's main text field, and why its text was refused.
pub(super) struct Entry {
    pub text: String,
    refusal: Option<String>,
    wants_focus: bool,
    was_typed_in: bool,
}

impl Entry {
    pub(super) fn new(text: String) -> Self {
        Self { text, refusal: None, wants_focus: true, was_typed_in: false }
    }

    pub(super) fn refuse(&mut self, reason: String) {
        (self.refusal, self.wants_focus) = (Some(reason), true);
    }

    /// At first and after a refusal, it takes the keyboard with its text selected.
    pub(super) fn field(&mut self, ui: &mut Ui, name: &str) {
        let length = self.text.chars().count();
        let mut output = TextEdit::singleline(&mut self.text).desired_width(f32::INFINITY).show(ui);
        let response = output.response.response.clone().accessible_name(name);
        self.was_typed_in |= response.changed();
        if self.was_typed_in {
            note_unanswered(ui);
        }
        // The first pass of a dialog only measures it, and cannot take the focus.
        if !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            response.request_focus();
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(length));
            output.state.cursor.set_char_range(Some(all));
            output.state.store(ui.ctx(), response.id);
        }
    }

    pub(super) fn refusal(&self, ui: &mut Ui) {
        if let Some(text) = &self.refusal {
            paragraph(ui, RichText::new(text).color(Colours::of(ui).error));
        }
    }
}

/// A dialog that asks for a name, and stays open with the reason while that is refused.
pub(crate) struct NamePrompt {
    title: String,
    verb: &'static str,
    name: Entry,
}

impl NamePrompt {
    /// `verb` is the text of the accepting button.
    pub(crate) fn new(
        title: impl Into<String>,
        verb: &'static str,
        suggestion: impl Into<String>,
    ) -> Self {
        Self { title: title.into(), verb, name: Entry::new(suggestion.into()) }
    }

    /// Shows the dialog with `more` below the name. Returns the name once the user accepts it.
    pub(crate) fn show(
        &mut self,
        context: &Context,
        more: impl FnOnce(&mut Ui),
    ) -> Option<Answer<String>> {
        dialog(context, &self.title, |ui| {
            self.name.field(ui, "New name");
            more(ui);
            self.name.refusal(ui);
            dialog_buttons(ui, [(self.verb, self.name.text.trim().to_owned())], Some("Cancel"))
        })
    }

    /// Whether to go on: there is no `warning`, or the user has accepted with it in view.
    pub(crate) fn confirm(&mut self, warning: Option<String>) -> bool {
        let warning = warning.filter(|warning| self.name.refusal.as_ref() != Some(warning));
        warning.map(|warning| self.refuse(warning)).is_none()
    }

    /// Says why the accepted name cannot be used; keep showing the prompt.
    pub(crate) fn refuse(&mut self, reason: String) {
        self.name.refuse(reason);
    }
}
