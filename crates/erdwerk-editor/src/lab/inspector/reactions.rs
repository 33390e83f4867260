//! A card for each `[Reaction]` of a material.

use egui::{Align, Layout, Ui};
use erdwerk_ocm::{Document, Reaction, ReactionKind, Section};

use super::{keys, script};
use crate::lab::message::Output;
use crate::lab::view::View;
use crate::widgets::{Icon, button, card, icon_button, paragraph, problem_line, strong};

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, document: &Document) {
    for (index, reaction) in document.material().reactions.iter().enumerate() {
        ui.push_id(index, |ui| card(ui, |ui| show_card(ui, view, out, document, index, reaction)));
    }
    if button(ui, Icon::Plus, "Add reaction").clicked() {
        // Without a target it leaves the running world alone until it is filled in.
        out.edit(Ok(document.add_reaction(&Reaction::new(ReactionKind::Convert, ""))));
    }
}

fn show_card(
    ui: &mut Ui,
    view: &View,
    out: &mut Output,
    document: &Document,
    index: usize,
    reaction: &Reaction,
) {
    let section = Section::Reaction(index);
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if icon_button(ui, Icon::Trash2, &format!("Remove reaction {}", index + 1)).clicked() {
            out.edit(Ok(document.remove_reaction(index)));
        }
        ui.with_layout(Layout::top_down(Align::Min), |ui| {
            ui.add_space(3.0);
            paragraph(ui, strong(summary(&document.material().name, reaction)));
        });
    });
    let applies = |key: &&erdwerk_ocm::Key| {
        reaction.uses(key) || document.span_of(section, key.name).is_some()
    };
    let mut shown: Vec<_> = Reaction::FIELDS.iter().filter(applies).collect();
    // What the type needs comes right after the type and the target.
    shown[2..].sort_by_key(|key| key.needs.is_none());
    shown.into_iter().for_each(|key| keys::row(ui, view, out, document, section, key));
    if reaction.kind == ReactionKind::Script {
        script::show(ui, view, out, document, section, &reaction.script_func);
    }

    // These arrive a moment after an edit, and must not push the controls away from the pointer.
    (view.session.current_problems(document.path()))
        .filter(|problem| problem.line == document.line_of(section))
        .for_each(|problem| problem_line(ui, problem));
}

/// Such as "Salt on Water: becomes Brine".
fn summary(owner: &str, reaction: &Reaction) -> String {
    let named = |name: &str| if name.is_empty() { "…".to_owned() } else { name.to_owned() };
    let target = format!(
        "{}{}",
        if reaction.inverse_spec { "all but " } else { "" },
        named(&reaction.target_spec)
    );
    let (loose, hit) =
        if reaction.reverse { (target.as_str(), owner) } else { (owner, target.as_str()) };
    let outcome = match reaction.kind {
        ReactionKind::Script => format!("calls {}", named(&reaction.script_func)),
        ReactionKind::Convert => format!("becomes {}", named(&reaction.convert_mat)),
        ReactionKind::Poof => "both vanish".to_owned(),
        ReactionKind::Corrode => "corrodes it".to_owned(),
        ReactionKind::Insert => "lands".to_owned(),
        _ => "nothing".to_owned(),
    };
    format!("{loose} on {hit}: {outcome}")
}
