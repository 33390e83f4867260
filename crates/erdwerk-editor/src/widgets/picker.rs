//! A drop-down list of names, with search.

use egui::load::SizedTexture;
use egui::{
    Atom, AtomExt, Button, Key, Modifiers, Popup, PopupCloseBehavior, RichText, Role, ScrollArea,
    Ui, WidgetInfo, vec2,
};
use lucide_icons::Icon;

use super::buttons::icon;
use super::fields::search_field;
use super::form::{cell, paragraph};
use super::list::{ListRow, THUMBNAIL_ROW, best_matches};
use super::typing::note_unanswered;
use crate::theme::{Colours, ROW_HEIGHT};

/// The picture of a choice, if it is ready.
type Thumbnails<'a> = &'a dyn Fn(&str) -> Option<SizedTexture>;

type Choices<'a> = Box<dyn FnOnce() -> Vec<String> + 'a>;

/// What is kept of an open list between frames.
#[derive(Clone, Default)]
struct Search {
    text: String,
    /// The row that the arrow keys have led to.
    cursor: Option<usize>,
}

/// A button that opens a list of choices. It fills the available width unless given one.
#[derive(Default)]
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
    thumbnails: Option<Thumbnails<'a>>,
}

impl<'a> Picker<'a> {
    /// An empty `current` means that nothing is chosen.
    pub(crate) fn new(name: &'a str, current: &'a str) -> Self {
        let (placeholder, if_empty) = ("Choose…", "There is nothing to choose.");
        Self { name, current, placeholder, if_empty, ..Self::default() }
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

    /// Shows a picture beside each choice. It is asked for only while the choice is in view.
    pub(crate) fn thumbnails(self, thumbnails: Thumbnails<'a>) -> Self {
        Self { thumbnails: Some(thumbnails), ..self }
    }

    /// Returns the new choice. `choices` runs only while the list is open.
    pub(crate) fn show(self, ui: &mut Ui, choices: impl FnOnce() -> Vec<String>) -> Option<String> {
        self.show_boxed(ui, Box::new(choices))
    }

    /// Likewise for `values` that are not text, and are listed by their `title`.
    pub(crate) fn among<T>(
        self,
        ui: &mut Ui,
        values: impl Fn() -> Vec<T>,
        title: impl Fn(&T) -> String,
    ) -> Option<T> {
        let chosen = self.show(ui, || values().iter().map(&title).collect())?;
        values().into_iter().find(|value| title(value) == chosen)
    }

    /// Not generic, because egui's popup would be compiled again for each caller.
    fn show_boxed(self, ui: &mut Ui, choices: Choices) -> Option<String> {
        let response = self.button(ui);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(self.current.to_owned()),
            ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), self.name)
        });
        let search_id = response.id.with("search");
        let kept = ui.data(|data| data.get_temp::<Search>(search_id));
        let mut search = kept.filter(|_| !response.clicked()).unwrap_or_default();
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

    /// The search field has the keyboard, however short the list, so that no letter is taken for a shortcut.
    fn list(&self, ui: &mut Ui, choices: &[String], search: &mut Search) -> Option<String> {
        let [up, down] = [Key::ArrowUp, Key::ArrowDown]
            .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
        let hint = if self.open_ended { "Search, or type a new name" } else { "Search" };
        let field = search_field(ui, hint, &mut search.text);
        let entered = ui.input(|input| input.key_pressed(Key::Enter)) && field.lost_focus();
        if !entered && !field.has_focus() {
            field.request_focus();
        }
        let typed = search.text.trim();
        if self.open_ended && !typed.is_empty() {
            note_unanswered(ui);
        }
        let mut rows: Vec<(&str, &str)> = Vec::new();
        if self.clearable && typed.is_empty() {
            rows.push((self.placeholder, ""));
        }
        let found = best_matches(choices, typed, |choice| choice);
        rows.extend(found.into_iter().map(|choice| (choice.as_str(), choice.as_str())));
        let new_word = format!("Use “{typed}”");
        if self.open_ended && !typed.is_empty() && !choices.iter().any(|choice| choice == typed) {
            rows.push((&new_word, typed));
        }
        if choices.is_empty() && !self.open_ended {
            paragraph(ui, RichText::new(self.if_empty).weak());
        } else if rows.is_empty() && !typed.is_empty() {
            ui.weak("Nothing matches.");
        }

        if field.changed() {
            search.cursor = (!typed.is_empty()).then_some(0);
        }
        let current = rows.iter().position(|(_, value)| *value == self.current && !self.adds);
        if up + down > 0 {
            let next = search.cursor.or(current).map_or(0, |row| (row + down).saturating_sub(up));
            search.cursor = Some(next.min(rows.len().saturating_sub(1)));
        }
        if entered {
            return rows.get(search.cursor?).map(|(_, value)| (*value).to_owned());
        }
        self.rows(ui, &rows, search.cursor.or(current), up + down > 0 || field.changed())
    }

    /// Draws the text of each row, and returns the value of the one that is clicked.
    fn rows(
        &self,
        ui: &mut Ui,
        rows: &[(&str, &str)],
        marked: Option<usize>,
        follow: bool,
    ) -> Option<String> {
        ui.spacing_mut().item_spacing.y = 0.0;
        let (each, most) =
            if self.thumbnails.is_some() { (THUMBNAIL_ROW, 7.5) } else { (ROW_HEIGHT, 12.5) };
        let height = each * (rows.len() as f32).min(most);
        let mut area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        if follow {
            area = area.vertical_scroll_offset(
                (each * (marked.unwrap_or(0) as f32 + 1.5) - height).max(0.0),
            );
        }
        let mut chosen = None;
        area.show_rows(ui, each, rows.len(), |ui, visible| {
            for (index, &(text, value)) in
                rows.iter().enumerate().take(visible.end).skip(visible.start)
            {
                let name = format!("Choose {text}");
                let mut row = ListRow::new(text).name(&name).selected(marked == Some(index));
                if let Some(thumbnail) = self.thumbnails {
                    row = row.thumbnail(thumbnail(value));
                }
                if row.dimmed(value.is_empty()).show(ui).clicked() {
                    chosen = Some(value.to_owned());
                }
            }
        });
        chosen
    }
}
