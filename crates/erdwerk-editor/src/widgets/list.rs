//! Rows of lists and trees.

use egui::load::SizedTexture;
use egui::text::{LayoutJob, TextWrapping};
use egui::{Color32, FontId, Rect, Response, Role, Sense, TextureId, Ui, WidgetInfo, pos2, vec2};
use lucide_icons::Icon;

use super::buttons::paint_icon;
use super::screen::fitted;
use crate::theme::{Colours, ROUNDING, ROW_HEIGHT, TEXT_SIZE};

pub(super) const THUMBNAIL_ROW: f32 = 40.0;

/// Whether every word of `search` occurs in `text`, in any case.
pub(crate) fn matches_search(text: &str, search: &str) -> bool {
    let text = text.to_lowercase();
    search.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

/// The items that match `search`, the best first: one that has the name, then those that start with
/// it, then those with a word that does. Among equals the shorter wins, and then the earlier.
pub(crate) fn best_matches<T>(
    items: impl IntoIterator<Item = T>,
    search: &str,
    name: impl Fn(&T) -> &str,
) -> Vec<T> {
    let search = search.trim().to_lowercase();
    let mut found: Vec<T> =
        items.into_iter().filter(|it| matches_search(name(it), &search)).collect();
    if !search.is_empty() {
        found.sort_by_cached_key(|item| (looseness(name(item), &search), name(item).len()));
    }
    found
}

/// 0 if `name` is what was searched for. The folders and the stem of a path each count as a name.
fn looseness(name: &str, search: &str) -> usize {
    let lower = name.to_lowercase();
    let stems = || lower.split('/').map(|part| part.split('.').next().unwrap_or(part));
    let before = [' '].into_iter().chain(name.chars());
    let mut words = name.char_indices().zip(before).filter(|((_, letter), before)| {
        !before.is_alphanumeric() || (letter.is_uppercase() && before.is_lowercase())
    });
    let fits = [
        lower == search,
        stems().any(|stem| stem == search),
        stems().any(|stem| stem.starts_with(search)),
        words.any(|((at, _), _)| name[at..].to_lowercase().starts_with(search)),
    ];
    fits.iter().position(|&fits| fits).unwrap_or(fits.len())
}

/// One selectable line, as wide as the list: an icon, a text and a weaker detail on the right.
#[derive(Default)]
#[must_use]
pub(crate) struct ListRow<'a> {
    text: &'a str,
    name: Option<&'a str>,
    icon: Option<(Icon, Option<Color32>)>,
    picture: Option<TextureId>,
    thumbnail: Option<Option<SizedTexture>>,
    detail: &'a str,
    badge: Option<(Icon, Color32)>,
    selected: bool,
    dimmed: bool,
    margins: [f32; 2],
    draggable: bool,
}

impl<'a> ListRow<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        Self { text, ..Self::default() }
    }

    /// The accessible name, where the text alone would be ambiguous.
    pub(crate) fn name(self, name: &'a str) -> Self {
        Self { name: Some(name), ..self }
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some((icon, None)), ..self }
    }

    pub(crate) fn coloured_icon(self, icon: Icon, colour: Color32) -> Self {
        Self { icon: Some((icon, Some(colour))), ..self }
    }

    /// A small square picture in place of the icon.
    pub(crate) fn picture(self, picture: Option<TextureId>) -> Self {
        Self { picture, ..self }
    }

    /// Makes the row [`THUMBNAIL_ROW`] high, with room for a picture that may not be there yet.
    pub(crate) fn thumbnail(self, thumbnail: Option<SizedTexture>) -> Self {
        Self { thumbnail: Some(thumbnail), ..self }
    }

    pub(crate) fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }

    /// A mark at the right end, such as the worst problem.
    pub(crate) fn badge(self, badge: Option<(Icon, Color32)>) -> Self {
        Self { badge, ..self }
    }

    pub(crate) fn selected(self, selected: bool) -> Self {
        Self { selected, ..self }
    }

    pub(crate) fn dimmed(self, dimmed: bool) -> Self {
        Self { dimmed, ..self }
    }

    /// Keeps room free at both ends, for indentation and for buttons placed over the row.
    pub(crate) fn margins(self, left: f32, right: f32) -> Self {
        Self { margins: [left, right], ..self }
    }

    pub(crate) fn draggable(self) -> Self {
        Self { draggable: true, ..self }
    }

    pub(crate) fn show(self, ui: &mut Ui) -> Response {
        let height = if self.thumbnail.is_some() { THUMBNAIL_ROW } else { ROW_HEIGHT };
        let sense = if self.draggable { Sense::click_and_drag() } else { Sense::click() };
        let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
        let name = self.name.unwrap_or(self.text);
        response
            .widget_info(|| WidgetInfo::selected(Role::ListBoxOption, true, self.selected, name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let colours = Colours::of(ui);
        let painter = ui.painter();
        if self.selected {
            painter.rect_filled(rect, ROUNDING, colours.selection);
        } else if response.contains_pointer() || response.has_focus() {
            painter.rect_filled(rect, ROUNDING, colours.control);
        }
        let y = rect.center().y;
        let mut left = rect.left() + 6.0 + self.margins[0];
        let mut right = rect.right() - 6.0 - self.margins[1];
        if let Some(thumbnail) = self.thumbnail {
            let room =
                Rect::from_min_size(pos2(left - 4.0, rect.top() + 2.0), vec2(48.0, height - 4.0));
            painter.rect_filled(room, 3, colours.sunken);
            if let Some(picture) = thumbnail {
                let area = fitted(room, picture.size);
                egui::Image::new(picture).corner_radius(3).paint_at(ui, area);
            }
            left = room.right() + 8.0;
        } else if let Some(picture) = self.picture {
            let area = Rect::from_center_size(pos2(left + 7.0, y), vec2(18.0, 18.0));
            egui::Image::new((picture, area.size())).corner_radius(3).paint_at(ui, area);
            left += 22.0;
        } else if let Some((icon, colour)) = self.icon {
            let colour =
                colour.unwrap_or(if self.selected { colours.accent } else { colours.weak });
            paint_icon(painter, pos2(left + 7.0, y), icon, 14.0, colour);
            left += 20.0;
        }
        if let Some((icon, colour)) = self.badge {
            paint_icon(painter, pos2(right - 6.5, y), icon, 13.0, colour);
            right -= 18.0;
        }
        let line = |text: &str, size: f32, colour: Color32, width: f32| {
            let mut job =
                LayoutJob::simple_singleline(text.into(), FontId::proportional(size), colour);
            job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
            painter.layout_job(job)
        };
        let colour = match (self.dimmed, self.selected) {
            (true, _) => colours.weak,
            (false, true) => colours.strong,
            (false, false) => colours.text,
        };
        let text = line(self.text, TEXT_SIZE, colour, right - left);
        let detail = line(self.detail, 11.0, colours.weak, right - left - text.size().x - 10.0);
        let whole = !text.elided && !detail.elided;
        painter.galley(pos2(left, y - text.size().y / 2.0), text, colour);
        // The detail gives way to the text, and is left out rather than cut.
        if !detail.elided {
            let corner = pos2(right - detail.size().x, y - detail.size().y / 2.0);
            painter.galley(corner, detail, colours.weak);
        }
        if whole {
            return response;
        }
        response.on_hover_text(format!("{}\n{}", self.text, self.detail).trim_end())
    }
}
