//! The list of materials, and the commands on them.

use egui::{Frame, Key, Margin, Modifiers, Ui};
use erdwerk_source::{Edit, Severity};

use super::desk::Desk;
use super::origin::own_group;
use super::prompts::Prompt;
use crate::shell::{Command, Commands, badge};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{Icon, ListRow, cell, empty_state, matches_search, scroll, search_field};

pub(crate) const NEW: &str = "New material…";
pub(crate) const DUPLICATE: &str = "Duplicate material…";
pub(crate) const OVERRIDE: &str = "Override material";
pub(crate) const RENAME: &str = "Rename material…";
pub(crate) const ADOPT: &str = "Copy the starter's materials";
const DELETE: &str = "Delete material";

pub(crate) fn commands(commands: &mut Commands, desk: &mut Desk) {
    let definitions = &desk.bench.definitions;
    let (name, selected) = (desk.focus.name().to_owned(), desk.selected());
    let file = desk.document().map(|document| document.path().to_owned());
    let is_own = file.as_ref().is_some_and(|file| file.starts_with(&definitions.origin.root));
    let nearest = definitions.nearest_home();
    let can_add = nearest.is_some();
    let overriding =
        nearest.filter(|home| file.as_ref().is_some_and(|file| !file.starts_with(home)));

    commands.menu("Material");
    if commands
        .offer(Command::new(NEW).icon(Icon::Plus).keys(Modifiers::COMMAND, Key::N).enabled(can_add))
    {
        ask_unless_packed(desk, Prompt::new_material(desk));
    }
    let duplicate = Command::new(DUPLICATE).icon(Icon::Copy).keys(Modifiers::COMMAND, Key::D);
    if commands.offer(duplicate.enabled(can_add && selected.is_some())) {
        ask_unless_packed(desk, Prompt::duplicate(desk, &name));
    }
    if commands.offer(Command::new(OVERRIDE).icon(Icon::Layers2).enabled(overriding.is_some()))
        && let Some((id, home)) = selected.zip(overriding)
    {
        desk.session.try_apply(desk.set().override_in(&desk.bench.definitions.files, id, &home));
    }
    if commands.offer(Command::new(RENAME).icon(Icon::Pencil).key(Key::F2).enabled(is_own)) {
        desk.focus.prompt = Some(Prompt::rename(&name));
    }
    if commands.offer(Command::new(DELETE).icon(Icon::Trash2).enabled(is_own))
        && let Some(file) = file
    {
        desk.session.apply(Edit::new(format!("Delete {name}")).delete(file));
    }
    commands.menu("Material");
    if commands.offer(
        Command::new(ADOPT)
            .icon(Icon::CopyPlus)
            .enabled(!can_add && desk.bench.definitions.borrows_starter()),
    ) {
        desk.session.apply(adoption(desk));
    }
}

/// Where nothing can be added, the offer to copy the pack out comes before the typing.
fn ask_unless_packed(desk: &mut Desk, prompt: Prompt) {
    let definitions = &desk.bench.definitions;
    match definitions.homes().first().filter(|home| !definitions.is_writable(home)) {
        Some(home) if home.starts_with(&definitions.origin.root) => {
            desk.session.offer_copy(definitions.scenario().unwrap_or(home))
        }
        _ => desk.focus.prompt = Some(prompt),
    }
}

/// Gives a project without materials those that have stood in for its own.
fn adoption(desk: &Desk) -> Edit {
    let vfs = &desk.bench.definitions.files;
    let group = own_group(vfs, &desk.origin().root);
    let files = desk
        .set()
        .files()
        .filter_map(|file| Some((group.join(file.file_name()?), vfs.read(file).ok()?)));
    files.fold(Edit::new(ADOPT), |edit, (file, bytes)| edit.create(file, bytes))
}

pub(crate) fn show(ui: &mut Ui, desk: &mut Desk, commands: &mut Commands, search: &mut String) {
    Frame::new().inner_margin(Margin { left: 8, right: 8, top: 8, bottom: 0 }).show(ui, |ui| {
        ui.horizontal(|ui| {
            let width = ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x;
            cell(ui, width, |ui| search_field(ui, "Search materials", search));
            commands.tool(ui, NEW);
        });
    });
    let names: Vec<_> =
        desk.names().into_iter().filter(|name| matches_search(name, search)).collect();
    if names.is_empty() {
        return empty_state(ui, Icon::SearchX, "No material has such a name.");
    }
    scroll(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        names.iter().for_each(|name| _ = row(ui, desk, commands, name));
    });
}

fn row(ui: &mut Ui, desk: &mut Desk, commands: &mut Commands, name: &str) -> Option<()> {
    let (set, id) = (desk.set(), desk.set().table().find(name)?);
    let file = set.document(id).path();
    let is_inherited = set.groups().next_back().is_some_and(|nearest| !file.starts_with(nearest));
    let source = match set.groups().count() {
        _ if is_inherited || !file.starts_with(&desk.origin().root) => "inherited",
        1 => "",
        _ if set.overridden(id).is_empty() => "own",
        _ => "overrides",
    };
    let problems =
        desk.session.problems.in_file(file).filter(|problem| problem.severity != Severity::Note);
    let (label, is_selected) = (format!("Material {name}"), name == desk.focus.name());
    let response = ListRow::new(name)
        .name(&label)
        .icon(Icon::Square)
        .picture(desk.previews.get(name).map(|preview| preview.swatch.id()))
        .detail(source)
        .badge(badge(ui, problems))
        .selected(is_selected)
        .show(ui)
        .on_hover_text(desk.origin().shown(file));

    // A selection that was made elsewhere, by picking or creating, is brought into view once.
    let shown = ui.make_persistent_id("shown selection");
    if is_selected && ui.data(|data| data.get_temp::<String>(shown)).as_deref() != Some(name) {
        response.scroll_to_me(None);
        ui.data_mut(|data| data.insert_temp(shown, name.to_owned()));
    }
    if response.clicked() || response.secondary_clicked() {
        desk.focus.select(name);
    }
    response.context_menu(|ui| {
        [DUPLICATE, OVERRIDE, RENAME, DELETE].iter().for_each(|title| commands.menu_item(ui, title))
    });
    Some(())
}
