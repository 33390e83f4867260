//! The list of materials, and the commands on them.

use egui::{Frame, Key, Margin, Modifiers, Ui};
use erdwerk_source::{Edit, Severity};

use super::groups::{is_writable, target_groups, top_group};
use super::message::{Message, Output, Question};
use super::origin::own_group;
use super::view::View;
use crate::shell::{Command, Commands, Request, badge, command_buttons, command_items};
use crate::theme::ROW_HEIGHT;
use crate::widgets::{Icon, ListRow, cell, empty_state, matches_search, scroll, search_field};

pub(crate) const NEW: &str = "New material…";
pub(crate) const DUPLICATE: &str = "Duplicate material…";
pub(crate) const OVERRIDE: &str = "Override material";
pub(crate) const RENAME: &str = "Rename material…";
pub(crate) const COPY_STARTER: &str = "Copy the starter's materials";
const DELETE: &str = "Delete material";

pub(crate) fn commands(commands: &mut Commands, view: &View, out: &mut Output) {
    let (name, selected) = (view.selection.name().to_owned(), view.selected());
    let file = view.document().map(|document| document.path().to_owned());
    let is_own = file.as_ref().is_some_and(|file| file.starts_with(&view.origin().root));
    let nearest = top_group(view.setup());
    let can_add = nearest.is_some();
    let overriding =
        nearest.filter(|group| file.as_ref().is_some_and(|file| !file.starts_with(group)));

    commands.menu("Material");
    if commands
        .offer(Command::new(NEW).icon(Icon::Plus).keys(Modifiers::COMMAND, Key::N).enabled(can_add))
    {
        ask_unless_packed(view, out, Question::NewMaterial);
    }
    let duplicate = Command::new(DUPLICATE).icon(Icon::Copy).keys(Modifiers::COMMAND, Key::D);
    if commands.offer(duplicate.enabled(can_add && selected.is_some())) {
        ask_unless_packed(view, out, Question::Duplicate);
    }
    if commands.offer(Command::new(OVERRIDE).icon(Icon::Layers2).enabled(overriding.is_some()))
        && let Some((id, group)) = selected.zip(overriding)
    {
        out.edit(view.set().override_in(view.read_files().vfs(), id, &group));
    }
    if commands.offer(Command::new(RENAME).icon(Icon::Pencil).key(Key::F2).enabled(is_own)) {
        out.send(Message::Ask(Question::Rename));
    }
    if commands.offer(Command::new(DELETE).icon(Icon::Trash2).enabled(is_own))
        && let Some(file) = file
    {
        out.edit(Ok(Edit::new(format!("Delete {name}")).delete(file)));
    }
    commands.menu("Material");
    if commands.offer(
        Command::new(COPY_STARTER)
            .icon(Icon::CopyPlus)
            .enabled(!can_add && view.setup().borrows_starter()),
    ) {
        out.edit(Ok(copy_of_starter(view)));
    }
}

/// Where nothing can be added, the offer to copy the pack out comes before the typing.
fn ask_unless_packed(view: &View, out: &mut Output, question: Question) {
    let setup = view.setup();
    match target_groups(setup).first().filter(|group| !is_writable(setup, group)) {
        Some(group) if group.starts_with(&view.origin().root) => {
            out.request(Request::CopyOut(setup.scenario().unwrap_or(group).to_owned()))
        }
        _ => out.send(Message::Ask(question)),
    }
}

/// Gives a project without materials those that have stood in for its own.
fn copy_of_starter(view: &View) -> Edit {
    let vfs = view.setup().vfs();
    let group = own_group(vfs, &view.origin().root);
    let files = view
        .set()
        .files()
        .filter_map(|file| Some((group.join(file.file_name()?), vfs.read(file).ok()?)));
    files.fold(Edit::new(COPY_STARTER), |edit, (file, bytes)| edit.create(file, bytes))
}

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, search: &mut String) {
    Frame::new().inner_margin(Margin { left: 8, right: 8, top: 8, bottom: 0 }).show(ui, |ui| {
        ui.horizontal(|ui| {
            let width = ui.available_width() - ROW_HEIGHT - ui.spacing().item_spacing.x;
            cell(ui, width, |ui| search_field(ui, "Search materials", search));
            command_buttons(ui, &[NEW]);
        });
    });
    let names: Vec<_> =
        view.names().into_iter().filter(|name| matches_search(name, search)).collect();
    if names.is_empty() {
        return empty_state(ui, Icon::SearchX, "No material has such a name.");
    }
    scroll(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        names.iter().for_each(|name| _ = row(ui, view, out, name));
    });
}

fn row(ui: &mut Ui, view: &View, out: &mut Output, name: &str) -> Option<()> {
    let (set, id) = (view.set(), view.set().table().find(name)?);
    let file = set.document(id).path();
    let is_inherited = set.groups().next_back().is_some_and(|nearest| !file.starts_with(nearest));
    let source = match set.groups().count() {
        _ if is_inherited || !file.starts_with(&view.origin().root) => "inherited",
        1 => "",
        _ if set.overridden(id).is_empty() => "own",
        _ => "overrides",
    };
    let problems =
        view.session.problems.in_file(file).filter(|problem| problem.severity != Severity::Note);
    let (label, is_selected) = (format!("Material {name}"), name == view.selection.name());
    let response = ListRow::new(name)
        .name(&label)
        .icon(Icon::Square)
        .picture(view.previews.get(name).map(|preview| preview.swatch.id()))
        .detail(source)
        .badge(badge(ui, problems))
        .selected(is_selected)
        .show(ui)
        .on_hover_text(view.origin().shown(file));

    // A selection that was made elsewhere, by picking or creating, is brought into view once.
    let shown = ui.make_persistent_id("shown selection");
    if is_selected && ui.data(|data| data.get_temp::<String>(shown)).as_deref() != Some(name) {
        response.scroll_to_me(None);
        ui.data_mut(|data| data.insert_temp(shown, name.to_owned()));
    }
    if response.clicked() || response.secondary_clicked() {
        out.send(Message::Select(name.to_owned()));
    }
    response.context_menu(|ui| command_items(ui, &[DUPLICATE, OVERRIDE, RENAME, DELETE]));
    Some(())
}
