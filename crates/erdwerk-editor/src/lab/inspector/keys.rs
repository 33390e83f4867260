//! The control for a key, which follows from its declaration.

use egui::{Align, Button, Ui};
use erdwerk_ocm::{Document, Key, KeyNames, Kind, Section, TARGET_CLASSES, Trigger, Value};
use erdwerk_project::propagate_material_edit;

use crate::lab::message::{Message, Output};
use crate::lab::view::View;
use crate::widgets::{Number, Picker, Row, flag, problem_line, text_field};

/// Short enough to stand in one row.
const EVENT_LABELS: [&str; 3] = ["Position", "Move", "Mass"];

/// A key's row and its problems.
pub(crate) fn row(
    ui: &mut Ui,
    view: &View,
    out: &mut Output,
    document: &Document,
    section: Section,
    key: &'static Key,
) {
    let span = document.span_of(section, key.name);
    let (name, value) = match section {
        // Where a key is not written, the table has what is derived for it.
        Section::Material => {
            let derived =
                view.selected().filter(|_| span.is_none()).map(|id| &view.set().table()[id]);
            (key.name.to_owned(), derived.unwrap_or(document.material()).get(key.name))
        }
        Section::Reaction(index) => (
            format!("Reaction {} {}", index + 1, key.name),
            document.material().reactions[index].get(key.name),
        ),
    };
    let Some(value) = value else { return };
    let highlight = view
        .selection
        .highlight
        .filter(|highlight| (highlight.section, highlight.key) == (section, key.name));
    let help = key.help.replace('`', "");
    let shown = Row::new(key.name)
        .help(&help)
        .resettable(span.is_some())
        .highlighted(highlight.is_some())
        .show(ui, |ui| control(ui, view, &name, key, &value));
    if highlight.is_some_and(|highlight| highlight.is_new) {
        shown.response.scroll_to_me(Some(Align::Center));
        out.send(Message::HighlightSeen);
    }

    if shown.reset || shown.inner.as_deref() == Some("") {
        out.edit(Ok(document.remove(section, key.name)));
    } else if let Some(text) = shown.inner {
        let project = &view.session.project;
        let change = document.set(section, key.name, &text).and_then(|edit| {
            propagate_material_edit(project.vfs(), project.root(), view.set(), document, edit)
        });
        out.edit(change.map(|change| change.edit));
    }
    let Some(span) = span else { return };
    let line_start = document.text()[..span.start].rfind(['\n', '\r']).map_or(0, |end| end + 1);
    for problem in view.session.current_problems(document.path()) {
        if problem.span.as_ref().is_some_and(|at| (line_start..=span.end).contains(&at.start)) {
            problem_line(ui, problem);
        }
    }
}

/// Returns the new value as a file would have it; an empty one takes the key out.
fn control(ui: &mut Ui, view: &View, name: &str, key: &Key, value: &Value) -> Option<String> {
    let text = value.to_string();
    let with =
        |words: &[&str]| words.iter().map(|word| (*word).to_owned()).chain(view.names()).collect();
    let picker = Picker::new(name, &text);
    match (key.kind, value) {
        (Kind::Integer { min, max }, &Value::Integer(number)) => {
            let field = Number::new(name, number as f64)
                .integer()
                .range(min as f64..=max as f64)
                .unit(key.unit);
            field
                .speed(((number.abs() / 150) as f64).max(0.2))
                .show(ui)
                .map(|number| number.to_string())
        }
        (_, &Value::Flag(is_on)) => {
            flag(ui, name, is_on).map(|is_on| Value::Flag(is_on).to_string())
        }
        (Kind::Mask(_), &Value::Integer(mask)) => {
            triggers(ui, name, mask as i32).map(|mask| mask.to_string())
        }
        (Kind::Name(KeyNames::OneOf(words)), _) => {
            picker.show(ui, || words.iter().map(|word| (*word).to_owned()).collect())
        }
        (Kind::Name(KeyNames::Material), _) => picker.or_none("None").show(ui, || with(&["Sky"])),
        (Kind::Name(KeyNames::MaterialTexture), _) => {
            picker.or_none("None").open_ended(true).show(ui, || with(&[]))
        }
        (Kind::Name(KeyNames::Target), _) => picker.show(ui, || with(TARGET_CLASSES)),
        (Kind::Name(KeyNames::Texture), _) => {
            picker.or_none("None").open_ended(true).show(ui, || view.textures())
        }
        (Kind::Name(KeyNames::Function), _) => {
            picker.open_ended(true).show(ui, || view.set().program().declared().to_vec())
        }
        _ => text_field(ui, name, &text),
    }
}

fn triggers(ui: &mut Ui, name: &str, mask: i32) -> Option<i32> {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 4.0;
    let all: i32 = Trigger::ALL.map(Trigger::bit).iter().sum();
    let mut changed = None;
    for (trigger, label) in Trigger::ALL.into_iter().zip(EVENT_LABELS) {
        let button = ui
            .add(Button::selectable(mask & trigger.bit() != 0, label))
            .accessible_name(format!("{name} {label}"));
        if button.on_hover_text(trigger.name()).clicked() {
            changed = Some((mask & all) ^ trigger.bit());
        }
    }
    changed.map(|mask| if mask == all { -1 } else { mask })
}
