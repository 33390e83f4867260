//! The Node menu.

use egui::{Key, Modifiers};
use erdwerk_object::Draft;
use erdwerk_source::Diagnostic;

use super::layout::VIEWPORT;
use super::message::{Message, Output, Question};
use super::picking::Picking;
use super::view::{Open, View, step_name};
use super::{parts, reshape};
use crate::shell::{Command, Commands, Request};
use crate::widgets::Icon;

pub(crate) const ADD: &str = "Add node";
pub(crate) const RENAME: &str = "Rename node…";
pub(crate) const DUPLICATE: &str = "Duplicate nodes";
pub(crate) const MIRROR: &str = "Mirror nodes";
pub(crate) const FLIP: &str = "Flip nodes to the other side";
pub(crate) const UNPACK: &str = "Make a node of each named part";
pub(crate) const COPY: &str = "Copy nodes";
pub(crate) const PASTE: &str = "Paste nodes";
pub(crate) const HIDE: &str = "Hide or show nodes";
pub(crate) const DELETE: &str = "Delete nodes";
pub(crate) const STAND: &str = "Stand on the ground";
pub(crate) const CENTRE_PIVOT: &str = "Centre the pivot";

const CTRL: Modifiers = Modifiers::COMMAND;

/// Copied nodes.
pub(crate) struct Copied {
    object: String,
    nodes: Vec<String>,
    text: String,
}

pub(crate) fn offer(
    commands: &mut Commands,
    view: &View,
    out: &mut Output,
    clipboard: &mut Option<Copied>,
) {
    let Some(open) = view.open() else { return };
    let roots = view.state.selected_roots(&open.object);
    let roots: Vec<_> =
        roots.into_iter().map(|node| open.object.nodes[node].name.clone()).collect();
    let active = view.state.selection.last().cloned();
    let on_selection = |title, icon| Command::new(title).icon(icon).enabled(active.is_some());

    commands.menu("Node");
    if commands.offer(Command::new(ADD).icon(Icon::Plus).keys(Modifiers::SHIFT, Key::A)) {
        let added = view.edit(out, "Add a node", |draft| draft.add_node("node", active.as_deref()));
        out.send(Message::Select(added.into_iter().collect()));
    }
    if commands.offer(on_selection(RENAME, Icon::Pencil).key(Key::F2))
        && let Some(node) = active.clone()
    {
        out.send(Message::Ask(Question::RenameNode(node)));
    }
    if commands.offer(on_selection(DUPLICATE, Icon::CopyPlus).keys(CTRL, Key::D)) {
        make_each(view, out, "Duplicate", &roots, |draft, node| draft.duplicate_node(node));
    }
    if commands.offer(on_selection(MIRROR, Icon::FlipHorizontal2).keys(CTRL, Key::M)) {
        make_each(view, out, "Mirror", &roots, |draft, node| draft.mirror_node(node));
    }
    if commands.offer(on_selection(FLIP, Icon::ArrowLeftRight)) {
        reshape::flip(view, out);
    }
    if commands.offer(on_selection(DELETE, Icon::Trash2).key(Key::Delete).key(Key::Backspace)) {
        view.edit(out, step_name("Delete", &roots), |draft| {
            roots.iter().try_for_each(|node| draft.remove_node(node))
        });
    }

    commands.menu("Edit");
    if commands.offer(on_selection(COPY, Icon::Copy).keys(CTRL, Key::C)) {
        match open.document.nodes_as_text(&roots.iter().map(String::as_str).collect::<Vec<_>>()) {
            Ok(text) => {
                // The paste key reaches us only while the system's clipboard holds text.
                view.session.context.copy_text(text.clone());
                *clipboard = Some(Copied { object: open.id.clone(), nodes: roots.clone(), text });
            }
            Err(problem) => out.edit(Err(problem)),
        }
    }
    let paste = Command::new(PASTE).icon(Icon::ClipboardPaste).keys(CTRL, Key::V);
    if commands.offer(paste.enabled(clipboard.is_some()))
        && let Some(copied) = clipboard
    {
        // Pasting onto the copied node itself gives it a sibling, not a child.
        let parent = match view.state.active(&open.object) {
            Some((_, node)) if copied.object == open.id && copied.nodes.contains(&node.name) => {
                node.parent.clone()
            }
            _ => active.clone(),
        };
        let pasted = view.edit(out, step_name("Paste", &copied.nodes), |draft| {
            draft.paste_nodes(&copied.text, parent.as_deref())
        });
        out.send(Message::Select(pasted.unwrap_or_default()));
    }
    commands.menu("Edit");
    if commands.offer(Command::new("Select all nodes").keys(CTRL, Key::A)) {
        out.send(Message::Select(open.object.nodes.iter().map(|node| node.name.clone()).collect()));
    }

    commands.menu("Node");
    if commands.offer(on_selection(HIDE, Icon::EyeOff).key(Key::H)) {
        let show = roots.iter().all(|node| view.state.hidden.contains(node));
        let others = view.state.hidden.iter().filter(|node| !roots.contains(node));
        out.send(Message::Hide(others.chain(roots.iter().filter(|_| !show)).cloned().collect()));
    }
    let show_all = Command::new("Show all nodes").icon(Icon::Eye).keys(Modifiers::ALT, Key::H);
    if commands.offer(show_all.enabled(!view.state.hidden.is_empty())) {
        out.send(Message::Hide(Default::default()));
    }
    offer_reshaping(commands, view, out, &open);
}

fn offer_reshaping(commands: &mut Commands, view: &View, out: &mut Output, open: &Open) {
    let active = view.state.active(&open.object);
    let has_mesh = active.is_some_and(|(_, node)| node.mesh.is_some());
    commands.menu("Node");
    if commands.offer(Command::new(UNPACK).icon(Icon::ListTree).enabled(has_mesh))
        && let Some((node, _)) = active
    {
        parts::unpack_node(view, out, node);
    }
    for picking in Picking::ALL {
        let possible = match picking {
            Picking::Split => true,
            Picking::Place | Picking::Bone => active.is_some(),
            Picking::Submeshes | Picking::Faces | Picking::Pivot => has_mesh,
        };
        if commands.offer(Command::new(picking.title()).icon(picking.icon()).enabled(possible)) {
            out.send(Message::Pick(Some(picking).filter(|_| view.state.picking != Some(picking))));
            out.request(Request::Raise(VIEWPORT));
        }
    }
    commands.menu("Node");
    if commands.offer(Command::new(CENTRE_PIVOT).icon(Icon::Focus).enabled(has_mesh))
        && let Some((node, _)) = active
    {
        reshape::centre_pivot(view, out, node);
    }
    if commands.offer(Command::new(STAND).icon(Icon::ArrowDownToLine).enabled(active.is_some())) {
        reshape::stand_on_the_ground(view, out);
    }
}

/// Makes a new node from each of `nodes` in one step, and selects the new ones.
fn make_each(
    view: &View,
    out: &mut Output,
    verb: &str,
    nodes: &[String],
    make: impl Fn(&mut Draft, &str) -> Result<String, Diagnostic>,
) {
    let made = view.edit(out, step_name(verb, nodes), |draft| {
        nodes.iter().map(|node| make(draft, node)).collect()
    });
    out.send(Message::Select(made.unwrap_or_default()));
}
