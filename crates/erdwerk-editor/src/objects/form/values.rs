//! The controls for single values.

use egui::Ui;
use erdwerk_object::{Choices, KeyPath, Kind, Names, Node, Object, TomlDocument, VectorKind};
use erdwerk_project::objects::{Assembly, library_kind};
use glam::{DQuat, DVec3, EulerRot};
use serde_json::Value;

use super::slot::{Action, Change, Slot};
use super::tint;
use crate::objects::view::View;
use crate::theme::{Colours, ROW_HEIGHT};
use crate::widgets::{Icon, Number, Picker, flag, icon_button, text_field};

/// The smallest value that is offered where zero is refused.
const TINY: f64 = 0.001;
/// A longer name goes below its label.
const LONGEST_INLINE: usize = 20;
/// Yaw, then pitch, then roll, as is usual where Y is up.
const EULER: EulerRot = EulerRot::YXZ;

pub(crate) fn needs_full_width(slot: &Slot) -> bool {
    match (slot.kind, &slot.value) {
        (Kind::Vector(_) | Kind::Quaternion | Kind::Record(_), value) => !value.is_null(),
        (Kind::List(Kind::Index(_) | Kind::Name(Names::TypeState)), _) => true,
        (Kind::Name(_), Value::String(name)) => name.len() > LONGEST_INLINE,
        (Kind::List(_), Value::Array(items)) => !items.is_empty(),
        (Kind::Map { .. }, Value::Object(entries)) => !entries.is_empty(),
        _ => false,
    }
}

/// What a form's controls choose from, and what the user has done with them in this frame.
pub(crate) struct Controls<'f> {
    pub(super) view: &'f View<'f>,
    pub(super) document: &'f TomlDocument,
    pub object: Option<&'f Object>,
    pub node: Option<&'f Node>,
    pub assembly: Option<&'f Assembly>,
    pub(super) changes: Vec<Change>,
    /// Why something that the user tried was not possible.
    pub(super) warning: Option<String>,
}

impl<'f> Controls<'f> {
    pub(super) fn new(view: &'f View, document: &'f TomlDocument) -> Self {
        let (object, node, assembly, changes, warning) = Default::default();
        Self { view, document, object, node, assembly, changes, warning }
    }

    pub(crate) fn set(&mut self, slot: &Slot, value: impl Into<Value>) {
        self.change(&slot.path, format!("Set {}", lowered(&slot.name)), Action::Set(value.into()));
    }

    pub(crate) fn unset(&mut self, slot: &Slot) {
        self.change(&slot.path, format!("Remove {}", lowered(&slot.name)), Action::Unset);
    }

    pub(super) fn append(&mut self, slot: &Slot, item: Value) {
        let action = Action::Append { list: self.document.get(&slot.path), item };
        self.change(&slot.path, format!("Add to {}", lowered(&slot.name)), action);
    }

    pub(super) fn change(&mut self, path: &KeyPath, name: String, action: Action) {
        self.changes.push(Change { path: path.clone(), name, action });
    }

    /// The control for a value that is no list or table, filling the available width.
    pub(super) fn single(&mut self, ui: &mut Ui, slot: &Slot) {
        let number = || Number::new(&slot.name, slot.value.as_f64().unwrap_or(0.0)).unit(slot.unit);
        let changed: Option<Value> = match slot.kind {
            Kind::Real(_) | Kind::Vector(_) if slot.value.is_null() => self.fitted(ui, slot),
            Kind::Flag => flag(ui, &slot.name, slot.value == true).map(Value::from),
            Kind::Integer { min, max }
                if slot.path.keys().last().is_some_and(|key| key.starts_with("num_")) =>
            {
                counter(ui, slot, min..=max).map(Value::from)
            }
            Kind::Integer { min, max } => number()
                .integer()
                .range(min as f64..=max as f64)
                .show(ui)
                .map(|count| (count as i64).into()),
            Kind::Real(bounds) => {
                let min = if bounds.above_min { bounds.min + TINY } else { bounds.min };
                number().range(min..=bounds.max).show(ui).map(Value::from)
            }
            Kind::Index(indexed) => {
                let choices = || (0..self.count(indexed)).map(|index| index.to_string()).collect();
                let chosen = Picker::new(&slot.name, &slot.value.to_string()).show(ui, choices);
                chosen.and_then(|index| index.parse::<u32>().ok()).map(Value::from)
            }
            Kind::Vector(kind) => vector(ui, slot, kind),
            Kind::Quaternion => rotation(ui, slot),
            Kind::Tuple(_) => {
                tint::show(ui, &slot.name, numbers(&slot.value).into()).map(|it| it.to_vec().into())
            }
            Kind::Name(names) => return self.name(ui, slot, names),
            _ => None,
        };
        if let Some(value) = changed {
            self.set(slot, value);
        }
    }

    fn name(&mut self, ui: &mut Ui, slot: &Slot, names: Names) {
        let current = slot.value.as_str().unwrap_or_default();
        let chosen = if names == Names::Free {
            text_field(ui, &slot.name, current)
        } else {
            let picker = Picker::new(&slot.name, current);
            self.choose(
                ui,
                if slot.optional { picker.or_none("None") } else { picker },
                names,
                |_| true,
            )
        };
        match chosen {
            Some(name) if name.is_empty() && slot.optional => self.unset(slot),
            Some(name) => self.set(slot, name),
            None => {}
        }
    }

    /// Shows `picker` with those legal choices for which `keep` holds.
    pub(crate) fn choose(
        &self,
        ui: &mut Ui,
        picker: Picker,
        names: Names,
        keep: impl Fn(&str) -> bool,
    ) -> Option<String> {
        if let Names::Asset(kind) = names {
            let empty = why_empty(names);
            return self.view.index.pick(ui, picker.if_empty(&empty), library_kind(kind)?, keep);
        }
        // Listing animations or bones may have to read a mesh, so it waits until the list is opened.
        let is_vocabulary = matches!(names, Names::Free | Names::Role | Names::DamageType);
        let picker = picker.open_ended(is_vocabulary && self.choices(names).open);
        let choices = || self.choices(names).names.into_iter().filter(|name| keep(name)).collect();
        picker.if_empty(&why_empty(names)).show(ui, choices)
    }

    pub(super) fn choices(&self, names: Names) -> Choices {
        if let Names::Asset(kind) = names
            && let Some(kind) = library_kind(kind)
        {
            // Asking the library could wait for it to read a whole game.
            let mut choices = Choices::default();
            choices.names = self.view.index.names(kind);
            return choices;
        }
        self.view.definitions().choices(names, self.object, self.node, self.view.catalogue.assets())
    }

    pub(super) fn count(&self, indexed: Names) -> u32 {
        match indexed {
            Names::GunSlot => self.object.map_or(0, |object| object.num_guns),
            Names::TurretSlot => self.object.map_or(0, |object| object.num_turrets),
            _ => self.model().map_or(0, |model| model.mesh().submeshes().len() as u32),
        }
    }

    pub(super) fn model(&self) -> Option<&erdwerk_ogre::Model> {
        let assembly = self.assembly?;
        assembly.models.get(assembly.object.node(&self.node?.name)?)?.as_deref()
    }

    /// A measure of the bounding shape that is left out. A click writes what is fitted now.
    fn fitted(&self, ui: &mut Ui, slot: &Slot) -> Option<Value> {
        let button = egui::Button::new(egui::RichText::new("Fitted").weak())
            .min_size(egui::vec2(ui.available_width(), 0.0));
        ui.add(button)
            .accessible_name(&slot.name)
            .on_hover_text("Click to set it yourself.")
            .clicked()
            .then(|| {
                let size = self.assembly.map_or(DVec3::ONE, |assembly| {
                    let bounds = assembly.shape.bounds();
                    (((bounds.max - bounds.min) * 100.0).round() / 100.0).max(DVec3::splat(0.02))
                });
                match (slot.kind, slot.path.keys().last().map(String::as_str)) {
                    (Kind::Vector(_), _) => size.to_array().to_vec().into(),
                    (_, Some("height")) => size.y.into(),
                    _ => (size.x / 2.0).into(),
                }
            })
    }
}

fn lowered(name: &str) -> String {
    let mut letters = name.chars();
    letters.next().into_iter().flat_map(char::to_lowercase).chain(letters).collect()
}

pub(super) fn why_empty(names: Names) -> String {
    match names {
        Names::Bone => "Give the node a parent whose mesh has a skeleton.".to_owned(),
        Names::Animation => "The node's mesh has no further animation.".to_owned(),
        Names::NodeRole => "Every role that the configuration unlocks is filled.".to_owned(),
        Names::MappedDriver => "Map a robot to a driver first.".to_owned(),
        Names::Asset(_) => format!("This needs {names}. Add an asset folder that has one."),
        Names::Object
        | Names::Objects(_)
        | Names::Turret
        | Names::Gun
        | Names::AllowedDriver
        | Names::AllowedPassenger
        | Names::Crew => {
            format!(
                "This needs {names}, and none is left to choose. Create one in the Project panel."
            )
        }
        _ => "Nothing is left to choose.".to_owned(),
    }
}

/// A small whole number between buttons that count it down and up.
fn counter(ui: &mut Ui, slot: &Slot, range: std::ops::RangeInclusive<i64>) -> Option<i64> {
    let count = slot.value.as_i64().unwrap_or(0);
    let step = |ui: &mut Ui, symbol, name: &str, to: i64| {
        let name = format!("{name} {}", slot.name.to_lowercase());
        ui.add_enabled_ui(range.contains(&to), |ui| icon_button(ui, symbol, &name))
            .inner
            .clicked()
            .then_some(to)
    };
    ui.spacing_mut().item_spacing.x = 2.0;
    let fewer = step(ui, Icon::Minus, "Fewer", count.saturating_sub(1));
    let number = Number::new(&slot.name, count as f64)
        .integer()
        .range(*range.start() as f64..=*range.end() as f64);
    let typed =
        number.width(ui.available_width() - ROW_HEIGHT - 2.0).show(ui).map(|count| count as i64);
    step(ui, Icon::Plus, "More", count.saturating_add(1)).or(fewer).or(typed)
}

fn numbers<const N: usize>(value: &Value) -> [f64; N] {
    std::array::from_fn(|index| value[index].as_f64().unwrap_or(0.0))
}

/// Three numbers in a row, each marked with the colour of its axis.
pub(crate) fn axes(
    ui: &mut Ui,
    name: &str,
    mut values: [f64; 3],
    style: impl Fn(Number) -> Number,
) -> Option<[f64; 3]> {
    let mut changed = false;
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        let width = ((ui.available_width() - 8.0) / 3.0).floor();
        for ((value, axis), colour) in
            values.iter_mut().zip(["X", "Y", "Z"]).zip(Colours::of(ui).axes)
        {
            let name = format!("{name} {axis}");
            if let Some(new) =
                style(Number::new(&name, *value)).width(width).stripe(colour).show(ui)
            {
                (*value, changed) = (new, true);
            }
        }
    });
    changed.then_some(values)
}

fn vector(ui: &mut Ui, slot: &Slot, kind: VectorKind) -> Option<Value> {
    let min = if kind == VectorKind::Size { TINY } else { f64::MIN };
    let values = axes(ui, &slot.name, numbers(&slot.value), |number| {
        number.unit(slot.unit).range(min..=f64::MAX)
    })?;
    // Dragging a scale across zero must not stop there.
    let values =
        values.map(|value| if kind == VectorKind::Scale && value == 0.0 { TINY } else { value });
    Some(values.to_vec().into())
}

/// A quaternion, shown as degrees about X, Y and Z.
fn rotation(ui: &mut Ui, slot: &Slot) -> Option<Value> {
    let to_quaternion = |[x, y, z]: [f64; 3]| {
        DQuat::from_euler(EULER, y.to_radians(), x.to_radians(), z.to_radians())
    };
    let [w, x, y, z] = numbers(&slot.value);
    let written = DQuat::from_vec4(glam::dvec4(x, y, z, w).normalize_or(glam::DVec4::W));
    // Several sets of angles give one rotation: keep the user's, or they would jump during a drag.
    let id = egui::Id::unique(("angles", slot.path.keys()));
    let entered = ui
        .data(|data| data.get_temp(id))
        .filter(|&angles| to_quaternion(angles).angle_between(written) < 1e-4);
    let angles = entered.unwrap_or_else(|| {
        let (y, x, z) = written.to_euler(EULER);
        [x, y, z].map(|angle| (angle.to_degrees() * 100.0).round() / 100.0)
    });
    let angles = axes(ui, &slot.name, angles, |number| number.unit("°").speed(0.5))?;
    ui.data_mut(|data| data.insert_temp(id, angles));
    let turned = to_quaternion(angles);
    Some(
        [turned.w, turned.x, turned.y, turned.z]
            .map(|part| (part * 1e6).round() / 1e6 + 0.0)
            .to_vec()
            .into(),
    )
}
