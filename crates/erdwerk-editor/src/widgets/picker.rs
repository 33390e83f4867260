//! A drop-down list of names, with search.

use egui::{
    Atom, AtomExt, Button, Key, Popup, PopupCloseBehavior, RichText, Role, ScrollArea, Ui,
    WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::buttons::icon;
use super::fields::search_field;
use super::form::cell;
use super::list::{ListRow, matches_search};
use super::typing::note_unanswered;
use crate::theme::{Colours, ROW_HEIGHT};

/// From this many choices on, the list has a search field.
const SEARCH_FROM: usize = 9;

/// A button that opens a list of choices. It fills the available width unless given one.
#[must_use]
pub(crate) struct Picker<'a> {
    name: &'a str,
    current: &'a str,
    placeholder: &'a str,
    clearable: bool,
    open_ended: bool,
    if_empty: &'a str,
    width: Option<f32>,
    adds: bool,
}

impl<'a> Picker<'a> {
    /// An empty `current` means that nothing is chosen.
    pub(crate) fn new(name: &'a str, current: &'a str) -> Self {
        Self {
            name,
            current,
            placeholder: "Choose…",
            clearable: false,
            open_ended: false,
            if_empty: "There is nothing to choose.",
            width: None,
            adds: false,
        }
    }

    /// A small "Add" button, for appending a choice to a list or table.
    pub(crate) fn adding(name: &'a str) -> Self {
        Self { adds: true, ..Self::new(name, "") }
    }

    /// Offers "nothing" under this text. Choosing it yields the empty string.
    pub(crate) fn or_none(self, placeholder: &'a str) -> Self {
        Self { placeholder, clearable: true, ..self }
    }

    /// Also accepts words that are not in the list.
    pub(crate) fn open_ended(self, open_ended: bool) -> Self {
        Self { open_ended, ..self }
    }

    /// Says why the list is empty, and what would fill it.
    pub(crate) fn if_empty(self, if_empty: &'a str) -> Self {
        Self { if_empty, ..self }
    }

    pub(crate) fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Returns the new choice. `choices` runs only while the list is open.
    pub(crate) fn show(self, ui: &mut Ui, choices: impl FnOnce() -> Vec<String>) -> Option<String> {
        let response = self.button(ui);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.current.to_owned()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), self.name)
        });
        let search_id = response.id.with("search");
        let just_opened = response.clicked();
        let mut search: String = ui.data(|data| data.get_temp(search_id)).unwrap_or_default();
        if just_opened {
            search.clear();
        }
        let width = response.rect.width().max(280.0);
        let popup = Popup::from_toggle_button_response(&response)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .gap(2.0)
            .width(width)
            .show(|ui| {
                ui.set_width(width - 12.0);
                let chosen = self.list(ui, &choices(), &mut search);
                if chosen.is_some() {
                    ui.close();
                }
                chosen
            })?;
        ui.data_mut(|data| data.insert_temp(search_id, search));
        popup.inner.filter(|chosen| chosen != self.current)
    }

    fn button(&self, ui: &mut Ui) -> egui::Response {
        let weak = Colours::of(ui).weak;
        if self.adds {
            return ui.add(Button::new((icon(Icon::Plus).size(12.0), "Add")).gap(3.0));
        }
        let text = match self.current {
            "" => RichText::new(self.placeholder).color(weak),
            current => RichText::new(current),
        };
        let arrow = icon(Icon::ChevronDown).size(12.0).color(weak);
        let size = vec2(self.width.unwrap_or(ui.available_width()), ROW_HEIGHT);
        let button = Button::new((text.atom_shrink(true), Atom::grow(), arrow)).gap(1.0);
        cell(ui, size.x, |ui| ui.add(button.wrap().min_size(size)))
    }

    fn list(&self, ui: &mut Ui, choices: &[String], search: &mut String) -> Option<String> {
        let mut entered = false;
        if self.open_ended || choices.len() >= SEARCH_FROM {
            let hint = if self.open_ended { "Search, or type a new name" } else { "Search" };
            let field = search_field(ui, hint, search);
            entered = ui.input(|input| input.key_pressed(Key::Enter)) && field.lost_focus();
            if !entered && !field.has_focus() {
                field.request_focus();
            }
        }
        let typed = search.trim();
        if self.open_ended && !typed.is_empty() {
            note_unanswered(ui);
        }
        let mut rows: Vec<(&str, &str)> = Vec::new();
        if self.clearable && typed.is_empty() {
            rows.push((self.placeholder, ""));
        }
        let found = choices.iter().filter(|choice| matches_search(choice, typed));
        rows.extend(found.map(|choice| (choice.as_str(), choice.as_str())));
        rows.sort_by_key(|(text, _)| !text.eq_ignore_ascii_case(typed));
        let new_word = format!("Use “{typed}”");
        if self.open_ended && !typed.is_empty() && !choices.iter().any(|choice| choice == typed) {
            rows.push((&new_word, typed));
        }
        if entered && !typed.is_empty() {
            return rows.first().map(|(_, value)| (*value).to_owned());
        }
        if choices.is_empty() && !self.open_ended {
            ui.add(egui::Label::new(RichText::new(self.if_empty).weak()).wrap());
        } else if rows.is_empty() && !typed.is_empty() {
            ui.weak("Nothing matches.");
        }
        let mut chosen = None;
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ROW_HEIGHT * (rows.len() as f32).min(12.5);
        let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        area.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, visible| {
            for &(text, value) in rows.get(visible).unwrap_or_default() {
                let current = value == self.current && !self.adds;
                let name = format!("Choose {text}");
                let row = ListRow::new(text).name(&name).selected(current).dimmed(value.is_empty());
                if row.show(ui).clicked() {
                    chosen = Some(value.to_owned());
                }
            }
        });
        chosen
    }
}
