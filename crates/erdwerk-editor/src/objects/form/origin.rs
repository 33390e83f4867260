//! Where a variant's value comes from, and how a form shows that.

use egui::{Rect, Ui};
use erdwerk_object::{Field, KeyPath, TomlDocument};

use crate::theme::{Colours, ROW_HEIGHT};

/// The group of `extends` and `without`.
pub(crate) const VARIANT_GROUP: &str = "Variant";

/// Who decides a field's value.
pub(super) enum Origin {
    /// The file is no variant.
    Plain,
    /// With the parent's id.
    Inherited(String),
    /// With what a reset brings back, in words.
    Overridden(String),
}

impl Origin {
    pub(super) fn of(document: &TomlDocument, path: &KeyPath, field: &Field) -> Self {
        // A node's name only says which node is meant.
        let is_value = field.group != VARIANT_GROUP && field.name != "name";
        let is_added_node = matches!(path.keys(), [list, _, _, ..] if list == "node")
            && document.inherited(&path.prefix(2)).is_none();
        let Some(parent) = document.parent().filter(|_| is_value && !is_added_node) else {
            return Self::Plain;
        };
        match (document.decides(path), document.inherited(path)) {
            (false, _) => Self::Inherited(parent.id().to_owned()),
            (true, Some(value)) => Self::Overridden(format!("{} has {value}", parent.id())),
            (true, None) => Self::Overridden(format!("{} has the default", parent.id())),
        }
    }

    /// A further paragraph for the field's help.
    pub(super) fn help(&self) -> String {
        match self {
            Self::Plain => String::new(),
            Self::Inherited(parent) => format!("\n\nInherited from {parent}."),
            Self::Overridden(original) => format!("\n\nOverridden: {original}."),
        }
    }

    /// Draws a row: weakly if it is inherited, and with a bar at its left if it is overridden.
    pub(super) fn show<R>(&self, ui: &mut Ui, row: impl FnOnce(&mut Ui) -> R) -> R {
        let (colours, corner) = (Colours::of(ui), ui.cursor().min);
        let usual = ui.visuals().widgets.noninteractive.fg_stroke.color;
        ui.visuals_mut().widgets.noninteractive.fg_stroke.color = match self {
            Self::Plain => usual,
            Self::Inherited(_) => colours.weak,
            Self::Overridden(_) => colours.accent,
        };
        let shown = row(ui);
        ui.visuals_mut().widgets.noninteractive.fg_stroke.color = usual;
        if let Self::Overridden(_) = self {
            let bar = Rect::from_min_size(
                corner + egui::vec2(-6.0, 2.0),
                egui::vec2(2.0, ROW_HEIGHT - 4.0),
            );
            ui.painter().rect_filled(bar, 1, colours.accent);
        }
        shown
    }
}
