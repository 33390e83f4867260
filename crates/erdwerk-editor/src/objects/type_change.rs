//! Changing an object's type, with the offer to drop what the new type excludes.

use egui::ScrollArea;
use erdwerk_object::KeyPath;
use erdwerk_source::wording::{count, list};

use super::message::{Message, Output, Question};
use super::view::View;
use crate::widgets::{Answer, dialog, dialog_buttons, paragraph};

/// Gives the open object this type, or asks first if that excludes something.
pub(crate) fn request(view: &View, out: &mut Output, word: &str) {
    let excluded = view.open().and_then(|open| {
        let mut draft = open.document.draft().ok()?;
        draft.set(&KeyPath::new(["type"]), word).ok()?;
        draft.drop_excluded(view.definitions().settings()).ok()
    });
    match excluded.filter(|excluded| !excluded.is_empty()) {
        Some(excluded) => out.send(Message::Ask(Question::ChangeType(word.to_owned(), excluded))),
        None => change(view, out, word, false),
    }
}

/// Returns `None` while the dialog stays open.
pub(crate) fn ask(view: &View, out: &mut Output, word: &str, excluded: &[KeyPath]) -> Option<()> {
    let answer = dialog(&view.session.context, &format!("Change the type to {word}?"), |ui| {
        let (in_nodes, fields): (Vec<_>, Vec<_>) =
            excluded.iter().partition(|path| path.keys()[0] == "node");
        let (roles, states): (Vec<&KeyPath>, Vec<_>) =
            in_nodes.into_iter().partition(|path| path.last() == "role");
        let nodes: Vec<_> = roles.iter().map(|path| &path.keys()[1]).collect();
        ui.label("That type has no use for some of what the object has.");
        ScrollArea::vertical().max_height(240.0).show(ui, |ui| {
            let mappings = count(states.len(), "mapping");
            let lines = [
                (fields.len(), format!("Fields: {}.", list(&fields))),
                (nodes.len(), format!("The roles of {}, which stay as decoration.", list(&nodes))),
                (
                    states.len(),
                    format!("{mappings} of animations, materials or particles to its old states."),
                ),
            ];
            for (_, text) in lines.into_iter().filter(|(count, _)| *count > 0) {
                paragraph(ui, egui::RichText::new(text).weak());
            }
        });
        dialog_buttons(ui, [("Drop them", true), ("Keep them as errors", false)], Some("Cancel"))
    });
    if let Answer::Accepted(drops) = answer? {
        change(view, out, word, drops);
    }
    Some(())
}

fn change(view: &View, out: &mut Output, word: &str, drops: bool) {
    view.edit(out, "Set type", |draft| {
        draft.set(&KeyPath::new(["type"]), word)?;
        if drops {
            draft.drop_excluded(view.definitions().settings())?;
        }
        Ok(())
    });
}
