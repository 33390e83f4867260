//! Fields for numbers, flags and text.

use std::ops::RangeInclusive;

use egui::{Align2, Atom, Color32, DragValue, Event, Key, Response, RichText, TextEdit, Ui, vec2};
use lucide_icons::Icon;

use super::buttons::icon;
use crate::theme::{Colours, ROW_HEIGHT};

/// A number that is dragged or typed. It fills the available width unless given one.
#[must_use]
pub(crate) struct Number<'a> {
    name: &'a str,
    value: f64,
    range: RangeInclusive<f64>,
    unit: &'a str,
    integer: bool,
    width: Option<f32>,
    stripe: Option<Color32>,
    speed: Option<f64>,
}

impl<'a> Number<'a> {
    pub(crate) fn new(name: &'a str, value: f64) -> Self {
        let (unit, integer, width, stripe, speed) = Default::default();
        Self { name, value, range: f64::MIN..=f64::MAX, unit, integer, width, stripe, speed }
    }

    /// Limits what can be entered. A present value outside the range is left as it is.
    pub(crate) fn range(self, range: RangeInclusive<f64>) -> Self {
        Self { range, ..self }
    }

    pub(crate) fn unit(self, unit: &'a str) -> Self {
        Self { unit, ..self }
    }

    pub(crate) fn integer(self) -> Self {
        Self { integer: true, ..self }
    }

    pub(crate) fn width(self, width: f32) -> Self {
        Self { width: Some(width), ..self }
    }

    /// Marks the left edge, as with the colour of an axis.
    pub(crate) fn stripe(self, colour: Color32) -> Self {
        Self { stripe: Some(colour), ..self }
    }

    /// The change for each point dragged. Without it, large values change faster than small ones.
    pub(crate) fn speed(self, speed: f64) -> Self {
        Self { speed: Some(speed), ..self }
    }

    /// Returns the new value if the user changed it.
    pub(crate) fn show(self, ui: &mut Ui) -> Option<f64> {
        let mut value = self.value;
        let slowest = if self.integer { 0.05 } else { 0.01 };
        let speed = self.speed.unwrap_or((value.abs() / 150.0).max(slowest));
        // Three decimals, or as many as a small value needs for three digits.
        let small = Some(value.abs()).filter(|size| (1e-6..0.1).contains(size));
        let decimals = if self.integer {
            0
        } else {
            small.map_or(3, |size| (2.0 - size.log10().floor()).min(6.0) as usize)
        };
        let mut field = DragValue::new(&mut value)
            .range(self.range)
            .clamp_existing_to_range(false)
            .update_while_editing(false)
            .speed(speed)
            .max_decimals(decimals)
            .custom_formatter(move |value, _| trimmed(value, decimals))
            .custom_parser(|text| parse(text).filter(|value| value.is_finite()))
            .clip_text(true)
            .min_size(vec2(self.width.unwrap_or(ui.available_width()), ROW_HEIGHT));
        if !self.unit.is_empty() {
            let unit = RichText::new(format!(" {}", self.unit)).color(Colours::of(ui).weak);
            field = field.suffix(Atom::from(unit));
        }
        let response = ui.add(field).accessible_name(self.name);
        if let Some(colour) = self.stripe {
            let edge = response.rect.shrink2(vec2(0.0, 4.0));
            ui.painter().rect_filled(edge.with_max_x(edge.left() + 2.0), 1, colour);
        }
        let value = if self.integer { value.round() } else { value };
        // Leaving the field parses its rounded text, which is no change unless the user typed it.
        let typed_id = response.id.with("typed");
        let was_typed = ui.data_mut(|data| data.remove_temp(typed_id)).unwrap_or(false);
        let is_typing = |event: &Event| matches!(event, Event::Text(_) | Event::Paste(_));
        let is_typed = was_typed
            || (is_being_edited(&response) && ui.input(|input| input.events.iter().any(is_typing)));
        if is_being_edited(&response) {
            ui.data_mut(|data| data.insert_temp(typed_id, is_typed));
        }
        // egui takes the text in a frame after Escape, when the field still counts as just left.
        let cancelled_id = response.id.with("cancelled");
        let was_cancelled = ui.data_mut(|data| data.remove_temp(cancelled_id)).unwrap_or(false);
        if response.lost_focus()
            && (was_cancelled || ui.input(|input| input.key_pressed(Key::Escape)))
        {
            ui.data_mut(|data| data.insert_temp(cancelled_id, true));
            return None;
        }
        let is_rounding = !is_typed && Some(value) == parse(&trimmed(self.value, decimals));
        (response.changed() && value != self.value && !is_rounding).then_some(value)
    }
}

/// Unlike [`Response::has_focus`], this stays true while another window is in front.
fn is_being_edited(field: &Response) -> bool {
    field.ctx.memory(|memory| memory.has_focus(field.id))
}

/// Accepts a decimal comma too.
fn parse(text: &str) -> Option<f64> {
    text.trim().replace(',', ".").parse().ok()
}

fn trimmed(value: f64, decimals: usize) -> String {
    let text = format!("{value:.decimals$}");
    let text = if decimals > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

/// A check box. Returns the new value if the user changed it.
pub(crate) fn flag(ui: &mut Ui, name: &str, on: bool) -> Option<bool> {
    let colours = Colours::of(ui);
    let size = egui::Vec2::splat(ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::click());
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::CheckBox, ui.is_enabled(), on, name)
    });
    let square = Align2::LEFT_CENTER.align_size_within_rect(vec2(16.0, 16.0), rect);
    let outline = if on || response.hovered() || response.has_focus() {
        colours.accent
    } else {
        colours.weak.gamma_multiply(0.6)
    };
    let fill = if on { colours.accent } else { colours.sunken };
    ui.painter().rect(square, 4, fill, (1.0, outline), egui::StrokeKind::Inside);
    if on {
        let tick = [(4.0, 8.5), (7.0, 11.5), (12.0, 5.0)].map(|(x, y)| square.min + vec2(x, y));
        ui.painter().line(tick.to_vec(), (1.8, colours.on_accent));
    }
    response.clicked().then_some(!on)
}

/// A line of text that fills the available width. Returns the new text once the user leaves the field.
pub(crate) fn text_field(ui: &mut Ui, name: &str, text: &str) -> Option<String> {
    let id = ui.make_persistent_id(name);
    let mut typed = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_else(|| text.to_owned());
    let field = TextEdit::singleline(&mut typed).id(id).desired_width(f32::INFINITY);
    let response = ui.add(field).accessible_name(name);
    if is_being_edited(&response) {
        ui.data_mut(|data| data.insert_temp(id, typed));
        return None;
    }
    let cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    (response.lost_focus() && !cancelled && typed != text).then_some(typed)
}

/// A search box that fills the available width; its name is also its hint.
pub(crate) fn search_field(ui: &mut Ui, name: &str, text: &mut String) -> Response {
    let field = TextEdit::singleline(text)
        .id_salt(name)
        .prefix(icon(Icon::Search).color(Colours::of(ui).weak))
        .hint_text(name.to_owned())
        .desired_width(f32::INFINITY);
    ui.add(field).accessible_name(name)
}
