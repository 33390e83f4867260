//! The Project panel: all objects and guns.

use egui::{Align, Frame, Key, Modifiers, RichText, ScrollArea, Ui, vec2};
use erdwerk_object::{DefinitionKind, ObjectType, TomlDocument};

use super::message::{Message, Output, Question};
use super::state::Subject;
use super::view::View;
use crate::shell::{Command, Commands, Request, badge, command_buttons, command_items};
use crate::theme::{ROW_HEIGHT, strong_font};
use crate::widgets::{self, Icon, ListRow, matches_search, row_from_right, symbols};

pub(crate) const NEW_OBJECT: &str = "New object…";
pub(crate) const TRY_IT: &str = "Try it";
pub(crate) const ADD_ASSETS: &str = "Add an asset folder…";
const NEW_GUN: &str = "New gun…";
const DUPLICATE: &str = "Duplicate…";
const MAKE_VARIANT: &str = "Make variant…";
const MAKE_WRECK: &str = "Make wreck…";
const RENAME: &str = "Rename…";
const USES: &str = "Show what uses it…";
const DELETE: &str = "Delete…";

/// The order of the list, with each type's heading.
const HEADINGS: [(ObjectType, &str); 8] = [
    (ObjectType::Vehicle, "Vehicles"),
    (ObjectType::Robot, "Robots"),
    (ObjectType::Building, "Buildings"),
    (ObjectType::Driver, "Drivers"),
    (ObjectType::Passenger, "Passengers"),
    (ObjectType::Wreckage, "Wreckages"),
    (ObjectType::Decal, "Decals"),
    (ObjectType::Effect, "Effects"),
];

pub(crate) fn commands(commands: &mut Commands, view: &View, out: &mut Output) {
    commands.menu("Object");
    if commands.offer(Command::new(NEW_OBJECT).icon(Icon::Plus).keys(Modifiers::COMMAND, Key::N)) {
        out.send(Message::Ask(Question::NewObject(None)));
    }
    if commands.offer(Command::new(NEW_GUN).icon(symbols::GUN)) {
        out.send(Message::Ask(Question::NewGun { mount: false }));
    }

    commands.menu("Object");
    let subject = view.subject();
    type Ask = fn(DefinitionKind, String) -> Question;
    let is_unit = view.state.subject == Subject::Object
        && view.open().is_some_and(|open| open.object.kind.leaves_wreck());
    let asking: [(&str, Icon, Ask); 6] = [
        (MAKE_VARIANT, Icon::GitBranch, Question::MakeVariant),
        (MAKE_WRECK, Icon::Flame, |_, id| Question::MakeWreck(id)),
        (DUPLICATE, Icon::Copy, Question::Duplicate),
        (RENAME, Icon::Pencil, Question::Rename),
        (USES, Icon::Link2, Question::Uses),
        (DELETE, Icon::Trash2, Question::Delete),
    ];
    for (title, icon, ask) in asking {
        let is_enabled = subject.is_some() && (title != MAKE_WRECK || is_unit);
        if commands.offer(Command::new(title).icon(icon).enabled(is_enabled))
            && let Some((kind, id)) = subject.clone()
        {
            out.send(Message::Ask(ask(kind, id)));
        }
    }

    commands.menu("Object");
    if commands
        .offer(Command::new(TRY_IT).icon(Icon::Play).key(Key::F5).enabled(view.open().is_some()))
    {
        out.request(Request::Switch(crate::proving::WORKSPACE.title));
    }
    commands.menu("Object");
    if commands.offer(Command::new("Project settings").icon(Icon::Settings)) {
        out.send(Message::Open(DefinitionKind::Settings, String::new()));
    }
    if commands.offer(Command::new(ADD_ASSETS).icon(Icon::FolderPlus)) {
        out.send(Message::Ask(Question::AddAssets));
    }
}

#[derive(Default)]
pub(crate) struct Browser {
    search: String,
    /// What was open in the last frame, so that the list scrolls when that changes.
    followed: Option<(DefinitionKind, String)>,
}

struct Entry<'a> {
    kind: DefinitionKind,
    id: &'a str,
    icon: Icon,
    detail: &'a str,
    document: &'a TomlDocument,
}

impl Browser {
    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        Frame::new().inner_margin(6).show(ui, |ui| {
            row_from_right(ui, ROW_HEIGHT, |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                command_buttons(ui, &[NEW_GUN, NEW_OBJECT]);
                widgets::search_field(ui, "Search objects", &mut self.search);
            });
        });
        let subject = view.subject();
        let scroll = std::mem::replace(&mut self.followed, subject.clone()) != subject;
        ui.add_space(-6.0);
        ScrollArea::vertical().auto_shrink(false).content_margin(vec2(6.0, 0.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (heading, mut entries) in groups(view) {
                entries.retain(|entry| {
                    matches_search(
                        &format!("{} {} {heading}", entry.id, entry.detail),
                        &self.search,
                    )
                });
                if !entries.is_empty() {
                    heading_row(ui, heading);
                }
                for entry in entries {
                    let selected = subject
                        .as_ref()
                        .is_some_and(|(kind, id)| (*kind, &**id) == (entry.kind, entry.id));
                    let response = row(ui, view, out, &entry, selected);
                    if selected && scroll && !ui.clip_rect().contains_rect(response.rect) {
                        response.scroll_to_me(Some(Align::Center));
                    }
                }
            }
            ui.add_space(6.0);
            let settings = ListRow::new("Project settings")
                .icon(Icon::Settings)
                .badge(badge(ui, view.session.problems.in_file(&view.settings_file())))
                .selected(view.state.subject == Subject::Settings);
            if settings.show(ui).clicked() {
                out.send(Message::Open(DefinitionKind::Settings, String::new()));
            }
            ui.add_space(6.0);
        });
    }
}

fn groups<'a>(view: &View<'a>) -> Vec<(&'static str, Vec<Entry<'a>>)> {
    let definitions = view.definitions();
    let objects_of = |kind: Option<ObjectType>| {
        let objects = definitions
            .objects()
            .filter(|object| object.value.as_ref().map(|value| value.kind) == kind);
        let entries = objects.map(|object| Entry {
            kind: DefinitionKind::Object,
            id: &object.id,
            icon: kind.map_or(Icon::FileX, symbols::of_type),
            detail: object
                .value
                .as_ref()
                .and_then(|value| value.role.as_deref())
                .unwrap_or_default(),
            document: &object.document,
        });
        entries.collect()
    };
    let guns = definitions.guns().map(|gun| Entry {
        kind: DefinitionKind::Gun,
        id: &gun.id,
        icon: symbols::GUN,
        detail: gun.value.as_ref().map_or("", |value| &value.projectile_type),
        document: &gun.document,
    });
    let mut groups = vec![("Unreadable", objects_of(None))];
    groups.extend(HEADINGS.map(|(kind, heading)| (heading, objects_of(Some(kind)))));
    groups.insert(4, ("Guns", guns.collect()));
    groups
}

fn heading_row(ui: &mut Ui, heading: &str) {
    Frame::new().inner_margin(egui::Margin { left: 6, right: 0, top: 6, bottom: 2 }).show(
        ui,
        |ui| {
            ui.label(
                RichText::new(heading.to_uppercase())
                    .font(strong_font(10.0))
                    .extra_letter_spacing(0.5)
                    .weak(),
            );
        },
    );
}

fn row(
    ui: &mut Ui,
    view: &View,
    out: &mut Output,
    entry: &Entry,
    selected: bool,
) -> egui::Response {
    let name = format!(
        "{} {}",
        if entry.kind == DefinitionKind::Gun { "Gun" } else { "Object" },
        entry.id
    );
    let parent = entry.document.parent_id().map(|parent| format!("from {parent}"));
    let response = ListRow::new(entry.id)
        .name(&name)
        .icon(entry.icon)
        .detail(parent.as_deref().unwrap_or(entry.detail))
        .badge(badge(ui, view.session.problems.in_file(entry.document.path())))
        .selected(selected)
        .show(ui);
    if response.clicked() || response.secondary_clicked() {
        out.send(Message::Open(entry.kind, entry.id.to_owned()));
    }
    response.context_menu(|ui| {
        command_items(ui, &[MAKE_VARIANT, MAKE_WRECK, DUPLICATE, RENAME, USES, DELETE])
    });
    response
}
