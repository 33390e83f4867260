//! The button that leads from a Script reaction to its function, or writes one.

use std::ops::Range;

use egui::Ui;
use erdwerk_ocm::{Document, Section};
use erdwerk_source::Edit;

use crate::lab::message::Output;
use crate::lab::view::View;
use crate::shell::{Place, Request};
use crate::widgets::{Icon, button};

const PARAMETERS: &str = "int x, int y, int landscape_x, int landscape_y, int xdir, int ydir, \
                          int pxs_material, int landscape_material, int event";

pub(crate) fn show(
    ui: &mut Ui,
    view: &View,
    out: &mut Output,
    document: &Document,
    section: Section,
    function: &str,
) {
    if view.set().program().declared().iter().any(|declared| declared == function) {
        if button(ui, Icon::FileCode, &format!("Edit {function}")).clicked()
            && let Some(place) = place_of(view, function)
        {
            out.request(Request::Reveal(place));
        }
    } else if button(ui, Icon::FileCode, "Write a new function").clicked() {
        let usual = format!("{}Reaction", document.material().name);
        let wish = if function.is_empty() { &usual } else { function };
        write_function(view, out, document, section, &identifier(wish));
    }
}

/// The last declaration, which is the one that counts.
fn place_of(view: &View, function: &str) -> Option<Place> {
    let files = view.read_files();
    let vfs = files.vfs();
    view.set().script_files().iter().rev().find_map(|file| {
        let span = heading(&vfs.read_text(file).ok()?, function)?;
        Some(Place::span(file, Some(span)))
    })
}

fn heading(script: &str, function: &str) -> Option<Range<usize>> {
    let heading = format!("func {function}");
    let mut spans = script.match_indices(&heading).map(|(start, _)| start..start + heading.len());
    spans.find(|span| !script[span.end..].starts_with(is_in_identifier))
}

fn is_in_identifier(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

/// `wish` without what a function's name, and so its file's, cannot have.
fn identifier(wish: &str) -> String {
    let name = wish.replace(|letter| !is_in_identifier(letter), "");
    let starts_well = name.starts_with(|letter: char| !letter.is_ascii_digit());
    if starts_well { name } else { format!("Reaction{name}") }
}

fn write_function(
    view: &View,
    out: &mut Output,
    document: &Document,
    section: Section,
    name: &str,
) {
    let file_name = format!("{name}.c");
    let file = match view.setup().scenario() {
        // The game runs a scenario's System group, and no script beside the materials.
        Some(scenario) if document.path().starts_with(scenario) => {
            scenario.join("System.ocg").join(file_name)
        }
        _ => document.path().with_file_name(file_name),
    };
    let body = "\t// True removes the pixel.\n\treturn false;";
    let text = format!("global func {name}({PARAMETERS})\n{{\n{body}\n}}\n");
    let create = Edit::new(format!("New function {name}")).create(&file, text.into_bytes());
    out.edit(document.set(section, "ScriptFunc", name).map(|set| create.then(set)));
    out.request(Request::Reveal(Place::file(file)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_function_is_not_taken_for_one_with_a_longer_name() {
        assert_eq!(heading("func BurnAll() {} func Burn() {}", "Burn"), Some(18..27));
    }

    #[test]
    fn a_new_function_gets_a_name_that_parses_and_stays_in_its_folder() {
        let names = ["Wet sandReaction", "../Out", "4Ever", "ß"].map(identifier);
        assert_eq!(names, ["WetsandReaction", "Out", "Reaction4Ever", "Reaction"]);
    }
}
