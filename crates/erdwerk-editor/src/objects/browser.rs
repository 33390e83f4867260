//! The Project panel: all objects and guns.

use egui::{Align, Frame, Key, Layout, Modifiers, RichText, ScrollArea, Ui, vec2};
use erdwerk_object::{DefinitionKind, Document, ObjectType};

use super::desk::{Desk, Subject};
use super::prompts::Prompt;
use crate::shell::{Command, Commands, badge};
use crate::theme::{ROW_HEIGHT, strong_font};
use crate::widgets::{self, Icon, ListRow, matches_search, symbols};

pub(crate) const NEW_OBJECT: &str = "New object…";
pub(crate) const TRY_IT: &str = "Try it";
pub(crate) const ADD_ASSETS: &str = "Add an asset folder…";
const NEW_GUN: &str = "New gun…";
const DUPLICATE: &str = "Duplicate…";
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

pub(crate) fn commands(commands: &mut Commands, desk: &mut Desk) {
    commands.menu("Object");
    if commands.offer(Command::new(NEW_OBJECT).icon(Icon::Plus).keys(Modifiers::COMMAND, Key::N)) {
        desk.work.prompt = Some(Prompt::new_object(desk, None));
    }
    if commands.offer(Command::new(NEW_GUN).icon(symbols::GUN)) {
        desk.work.prompt = Some(Prompt::new_gun(desk, false));
    }

    commands.menu("Object");
    let subject = desk.subject();
    type Ask = fn(&Desk, DefinitionKind, String) -> Prompt;
    let asking: [(&str, Icon, Ask); 4] = [
        (DUPLICATE, Icon::Copy, Prompt::duplicate),
        (RENAME, Icon::Pencil, |_, kind, id| Prompt::rename(kind, id)),
        (USES, Icon::Link2, |_, kind, id| Prompt::Uses(kind, id)),
        (DELETE, Icon::Trash2, |_, kind, id| Prompt::Delete(kind, id)),
    ];
    for (title, icon, ask) in asking {
        if commands.offer(Command::new(title).icon(icon).enabled(subject.is_some())) {
            desk.work.prompt = subject.clone().map(|(kind, id)| ask(desk, kind, id));
        }
    }

    commands.menu("Object");
    if commands
        .offer(Command::new(TRY_IT).icon(Icon::Play).key(Key::F5).enabled(desk.open().is_some()))
    {
        desk.session.switch_to(crate::proving::WORKSPACE.title);
    }
    commands.menu("Object");
    if commands.offer(Command::new("Project settings").icon(Icon::Settings)) {
        desk.show(DefinitionKind::Settings, "");
    }
    if commands.offer(Command::new(ADD_ASSETS).icon(Icon::FolderPlus)) {
        desk.work.prompt = Some(Prompt::add_assets(desk));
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
    document: &'a Document,
}

impl Browser {
    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, commands: &mut Commands) {
        Frame::new().inner_margin(6).show(ui, |ui| {
            let size = vec2(ui.available_width(), ROW_HEIGHT);
            ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                commands.tool(ui, NEW_GUN);
                commands.tool(ui, NEW_OBJECT);
                widgets::search_field(ui, "Search objects", &mut self.search);
            });
        });
        let subject = desk.subject();
        let scroll = std::mem::replace(&mut self.followed, subject.clone()) != subject;
        ui.add_space(-6.0);
        ScrollArea::vertical().auto_shrink(false).content_margin(vec2(6.0, 0.0)).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (heading, mut entries) in groups(desk) {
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
                    let response = row(ui, desk, commands, &entry, selected);
                    if selected && scroll && !ui.clip_rect().contains_rect(response.rect) {
                        response.scroll_to_me(Some(Align::Center));
                    }
                }
            }
            ui.add_space(6.0);
            let settings = ListRow::new("Project settings")
                .icon(Icon::Settings)
                .badge(badge(ui, desk.session.problems.in_file(&desk.settings_file())))
                .selected(desk.work.subject == Subject::Settings);
            if settings.show(ui).clicked() {
                desk.show(DefinitionKind::Settings, "");
            }
            ui.add_space(6.0);
        });
    }
}

fn groups<'a>(desk: &Desk<'a>) -> Vec<(&'static str, Vec<Entry<'a>>)> {
    let definitions = desk.definitions();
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
    desk: &mut Desk,
    commands: &mut Commands,
    entry: &Entry,
    selected: bool,
) -> egui::Response {
    let name = format!(
        "{} {}",
        if entry.kind == DefinitionKind::Gun { "Gun" } else { "Object" },
        entry.id
    );
    let response = ListRow::new(entry.id)
        .name(&name)
        .icon(entry.icon)
        .detail(entry.detail)
        .badge(badge(ui, desk.session.problems.in_file(entry.document.path())))
        .selected(selected)
        .show(ui);
    if response.clicked() || response.secondary_clicked() {
        desk.show(entry.kind, entry.id);
    }
    response.context_menu(|ui| {
        for title in [DUPLICATE, RENAME, USES, DELETE] {
            commands.menu_item(ui, title);
        }
    });
    response
}
