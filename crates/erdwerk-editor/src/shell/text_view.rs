//! A file as editable text, with its problems underlined.

use std::ops::Range;
use std::path::{Path, PathBuf};

use egui::text::{CCursor, CCursorRange, LayoutJob};
use egui::text_edit::TextEditOutput;
use egui::{
    Align, Align2, Color32, Frame, Id, Margin, ScrollArea, Stroke, TextBuffer, TextEdit, TextStyle,
    Ui,
};
use erdwerk_source::paths::file_name;
use erdwerk_source::{Diagnostic, Edit, Text};

use super::notices::describe;
use super::output::Output;
use super::session::Session;
use crate::theme::Colours;
use crate::widgets::{Icon, empty_state};

/// Laying out more than this would make the window stall.
const LARGEST_TEXT: usize = 256 * 1024;
/// A pause in typing, in seconds, that ends an undo step.
const TYPING_PAUSE: f64 = 1.5;
const GUTTER: i8 = 42;

/// It keeps no text of its own: each key press is an edit of the project.
#[derive(Default)]
pub(crate) struct TextView {
    loaded: Option<Loaded>,
    jump: Option<Range<usize>>,
    /// When the present run of typing began, in seconds.
    typing_since: f64,
    last_typed: f64,
}

struct Loaded {
    path: PathBuf,
    revision: u64,
    text: Result<Text, Diagnostic>,
}

impl TextView {
    /// Selects these bytes and scrolls to them, the next time that the view is shown.
    pub(crate) fn jump_to(&mut self, span: Range<usize>) {
        self.jump = Some(span);
    }

    pub(crate) fn show<M>(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        path: &Path,
        out: &mut Output<M>,
    ) {
        let revision = session.project.revision();
        self.loaded.take_if(|loaded| loaded.path != path || loaded.revision != revision);
        let read = || Loaded {
            path: path.to_owned(),
            revision,
            text: session.project.vfs().read_text(path),
        };
        let text = match &self.loaded.get_or_insert_with(read).text {
            Ok(text) if text.len() <= LARGEST_TEXT => text,
            Ok(_) => {
                return empty_state(ui, Icon::FileText, "This file is too large to edit here.");
            }
            Err(problem) => return empty_state(ui, Icon::FileX, &describe(problem)),
        };
        // The field knows only `\n`; edits are mapped back, so that the file keeps its line endings.
        let shown = text.replace("\r\n", "\n");
        let marks: Vec<_> = (session.current_problems(path))
            .filter_map(|problem| Some((shown_range(text, problem.span.clone()?), problem)))
            .collect();
        let jump = self.jump.take().map(|span| shown_range(text, span));

        let mut typed = shown.clone();
        ui.painter().rect_filled(ui.available_rect_before_wrap(), 0, Colours::of(ui).sunken);
        ScrollArea::both().id_salt(path).auto_shrink(false).show(ui, |ui| {
            let output = field(ui, path, &mut typed, &marks);
            line_numbers(ui, &output);
            explain_hovered(&output, &shown, &marks);
            if let Some(span) = jump {
                select(ui, output, &shown, span);
            }
        });
        if typed != shown {
            let edit = Edit::new(format!("Type in {}", file_name(path)))
                .based_on(path, text)
                .change(path, vec![difference(text, &shown, &typed)]);
            let now = ui.time();
            if now - std::mem::replace(&mut self.last_typed, now) > TYPING_PAUSE {
                self.typing_since = now;
            }
            out.gesture = Some(Id::unique((path, self.typing_since.to_bits())));
            out.edit(Ok(edit));
        }
    }
}

type Mark<'a> = (Range<usize>, &'a Diagnostic);

fn field(ui: &mut Ui, path: &Path, text: &mut String, marks: &[Mark]) -> TextEditOutput {
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, _| {
        ui.painter().layout_job(highlight(ui, text.as_str(), marks))
    };
    let mut output = TextEdit::multiline(text)
        .id(Id::unique(("text", path)))
        .code_editor()
        .frame(Frame::new().inner_margin(Margin { left: GUTTER, right: 8, top: 6, bottom: 6 }))
        .desired_width(f32::INFINITY)
        .min_size(ui.available_size())
        .layouter(&mut layouter)
        .show(ui);
    output.response.response.clone().accessible_name("File text");
    // The project undoes. The field's own memory would bring back text that was reloaded since.
    output.state.clear_undoer();
    output.state.clone().store(ui.ctx(), output.response.id);
    output
}

/// Colours comments, headings and keys, which look alike in all the formats that are edited here.
fn highlight(ui: &Ui, text: &str, marks: &[Mark]) -> LayoutJob {
    let colours = Colours::of(ui);
    let font = TextStyle::Monospace.resolve(ui.style());
    let mut job = LayoutJob::default();
    let mut start = 0;
    for line in text.split_inclusive('\n') {
        let content = line.trim_start();
        let key_end = line.find('=').filter(|&end| !line[..end].contains(['(', '"'])).unwrap_or(0);
        let colour_at = |offset: usize| -> Color32 {
            match content.as_bytes() {
                [b'#' | b';', ..] | [b'/', b'/', ..] => colours.weak,
                [b'[', ..] => colours.accent,
                _ if offset < key_end => colours.note,
                _ => colours.text,
            }
        };
        let ends = marks.iter().flat_map(|(span, _)| [span.start, span.end]);
        let mut cuts: Vec<_> =
            ends.filter_map(|cut| cut.checked_sub(start)).chain([0, key_end, line.len()]).collect();
        cuts.retain(|&cut| line.is_char_boundary(cut));
        cuts.sort_unstable();
        cuts.dedup();
        for (&from, &to) in cuts.iter().zip(&cuts[1..]) {
            let mut format = egui::TextFormat::simple(font.clone(), colour_at(from));
            if let Some((_, problem)) =
                marks.iter().find(|(span, _)| span.contains(&(start + from)))
            {
                let colour = colours.severity(problem.severity);
                format.underline = Stroke::new(1.5, colour);
                format.background = colour.gamma_multiply(0.12);
            }
            job.append(&line[from..to], 0.0, format);
        }
        start += line.len();
    }
    if text.is_empty() {
        job.append("", 0.0, egui::TextFormat::simple(font, colours.text));
    }
    job
}

fn line_numbers(ui: &Ui, output: &TextEditOutput) {
    let font = TextStyle::Monospace.resolve(ui.style());
    let colour = Colours::of(ui).weak.gamma_multiply(0.7);
    for (index, row) in output.galley.rows.iter().enumerate() {
        let corner = output.galley_pos + egui::vec2(-10.0, row.pos.y);
        if ui.clip_rect().expand(20.0).y_range().contains(corner.y) {
            ui.painter().text(corner, Align2::RIGHT_TOP, index + 1, font.clone(), colour);
        }
    }
}

fn explain_hovered(output: &TextEditOutput, text: &str, marks: &[Mark]) -> Option<()> {
    let pointer = output.response.hover_pos()?;
    let cursor = output.galley.cursor_from_pos(pointer - output.galley_pos);
    let (offset, _) = text.char_indices().nth(cursor.index.into())?;
    let (_, problem) = marks.iter().find(|(span, _)| span.contains(&offset))?;
    output.response.response.clone().on_hover_text_at_pointer(describe(problem));
    Some(())
}

fn select(ui: &Ui, mut output: TextEditOutput, text: &str, span: Range<usize>) {
    let cursor = |offset| CCursor::new(text[..text.floor_char_boundary(offset)].chars().count());
    let (start, end) = (cursor(span.start), cursor(span.end));
    let place = output.galley.pos_from_cursor(start).translate(output.galley_pos.to_vec2());
    ui.scroll_to_rect(place.with_min_x(ui.min_rect().left()), Some(Align::Center));
    output.state.cursor.set_char_range(Some(CCursorRange::two(start, end)));
    output.state.store(ui.ctx(), output.response.id);
    output.response.request_focus();
}

/// Where bytes of `text` are once each `\r\n` has become `\n`.
fn shown_range(text: &str, span: Range<usize>) -> Range<usize> {
    let shown = |offset| offset - text[..text.floor_char_boundary(offset)].matches("\r\n").count();
    shown(span.start)..shown(span.end)
}

/// The one replacement in `text` that corresponds to changing `shown` into `typed`.
fn difference(text: &Text, shown: &str, typed: &str) -> erdwerk_source::TextEdit {
    let same = |(a, b): (char, char)| (a == b).then(|| a.len_utf8());
    let head: usize = shown.chars().zip(typed.chars()).map_while(same).sum();
    let tail: usize =
        shown[head..].chars().rev().zip(typed[head..].chars().rev()).map_while(same).sum();
    let in_file = |offset: usize| {
        let line_ends = text.match_indices("\r\n").map(|(at, _)| at);
        line_ends.fold(offset, |offset, at| offset + usize::from(at < offset))
    };
    let inserted =
        typed[head..typed.len() - tail].replace("\r\n", "\n").replace('\n', text.newline());
    erdwerk_source::TextEdit::replace(in_file(head)..in_file(shown.len() - tail), inserted)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typing_keeps_the_files_line_endings() {
        let text = Text::from("a = 1\r\nb = \"ä\"\r\nc = 3\r\n");
        let shown = text.replace("\r\n", "\n");
        for typed in [
            "a = 1\nb = \"ö\"\nc = 3\n",
            "a = 1\n\nb = \"ä\"\nc = 3\n",
            "a = 1b = \"ä\"\nc = 3\n",
            "",
        ] {
            let edited = text.edited(&[difference(&text, &shown, typed)], Path::new("")).unwrap();
            assert_eq!(edited.as_str(), typed.replace('\n', "\r\n"));
        }
    }
}
