//! The Material panel: every key of the selected material, generated from the declarations.

mod keys;
mod reactions;
mod script;

use egui::{Align, Image, Layout, RichText, TextureHandle, Ui, Vec2};
use erdwerk_ocm::{Dialect, Document, Key, KeyNames, Kind, Material, Origin, Section};

use super::groups::{is_writable, top_group};
use super::list::{DUPLICATE, OVERRIDE, RENAME};
use super::message::Output;
use super::view::View;
use crate::shell::{Request, command_button, command_buttons};
use crate::theme::{Colours, strong_font};
use crate::widgets::{
    Icon, button, card, empty_state, faint, matches_search, paragraph, scroll, search_field,
    section,
};

const PREVIEW_SIDE: f32 = 52.0;

pub(crate) fn show(ui: &mut Ui, view: &View, out: &mut Output, search: &mut String) {
    let Some(document) = view.document() else {
        return empty_state(
            ui,
            Icon::FlaskConical,
            "Select a material. If its file has no name, mend that in Source.",
        );
    };
    scroll(ui, |ui| {
        header(ui, view, document);
        let is_writable = is_writable(view.setup(), document.path());
        if !is_writable {
            read_only_notice(ui, view, out, document);
        }
        search_field(ui, "Search keys", search);
        if view.selection.highlight.is_some_and(|highlight| highlight.is_new) {
            search.clear();
        }
        ui.add_enabled_ui(is_writable, |ui| form(ui, view, out, document, search));
    });
}

fn header(ui: &mut Ui, view: &View, document: &Document) {
    let (name, colours) = (&document.material().name, Colours::of(ui));
    ui.horizontal_top(|ui| {
        let preview = view.previews.get(name);
        picture(ui, preview.map(|preview| &preview.swatch), "As it is painted");
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            for (shown, what) in preview.into_iter().flat_map(|preview| {
                [(&preview.sprites, "Sprites of loose pixels"), (&preview.texture, "Texture")]
            }) {
                shown.iter().for_each(|texture| picture(ui, Some(texture), what));
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.spacing_mut().item_spacing = Vec2::splat(2.0);
                ui.horizontal(|ui| {
                    ui.label(RichText::new(name).font(strong_font(15.0)).color(colours.strong));
                    command_buttons(ui, &[RENAME, DUPLICATE]);
                });
                paragraph(ui, faint(view.origin().shown(document.path())));
            });
        });
    });
}

fn picture(ui: &mut Ui, texture: Option<&TextureHandle>, what: &str) {
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(PREVIEW_SIDE), egui::Sense::hover());
    ui.painter().rect_filled(rect, 5, Colours::of(ui).sunken);
    if let Some(texture) = texture {
        let size = texture.size_vec2() * PREVIEW_SIDE / texture.size_vec2().max_elem();
        Image::new(texture)
            .corner_radius(5)
            .paint_at(ui, egui::Rect::from_center_size(rect.center(), size));
        response.on_hover_ui(|ui| {
            ui.label(what);
            ui.add(Image::new((texture.id(), 3.0 * size)).alt_text(what));
        });
    }
}

fn read_only_notice(ui: &mut Ui, view: &View, out: &mut Output, document: &Document) {
    let group = top_group(view.setup()).filter(|group| !document.path().starts_with(group));
    card(ui, |ui| match group {
        Some(_) => {
            let text = "This material is inherited. Override it to change a copy of your own.";
            paragraph(ui, text);
            command_button(ui, Icon::Layers2, "Override it", OVERRIDE);
        }
        None if document.path().starts_with(&view.origin().root) => {
            paragraph(ui, "This material lies in a pack, which is read-only.");
            if button(ui, Icon::Package, "Copy it out…").clicked() {
                out.request(Request::CopyOut(document.path().to_owned()));
            }
        }
        None => {
            let text =
                "This material is the starter's. Copy those into the project to change them.";
            paragraph(ui, text);
        }
    });
}

fn form(ui: &mut Ui, view: &View, out: &mut Output, document: &Document, search: &str) {
    let highlight = view.selection.highlight.filter(|highlight| highlight.is_new);
    if search.is_empty() {
        let has_highlight =
            highlight.is_some_and(|highlight| highlight.section != Section::Material);
        section(ui, "Reactions", has_highlight, |ui| reactions::show(ui, view, out, document));
    }
    let is_shown = |key: &&Key| {
        let applies =
            key.extra.origin != Origin::Legacy || document.material().dialect == Dialect::C4m;
        let is_found = matches_search(&format!("{} {} {}", key.name, key.group, key.help), search);
        !matches!(key.kind, Kind::Name(KeyNames::Own))
            && is_found
            && (applies || document.span_of(Section::Material, key.name).is_some())
    };
    let shown: Vec<_> = Material::FIELDS.iter().filter(is_shown).collect();
    for topic in shown.chunk_by(|one, next| one.group == next.group) {
        let has_highlight =
            highlight.is_some_and(|highlight| topic.iter().any(|key| key.name == highlight.key));
        section(ui, topic[0].group, has_highlight || !search.is_empty(), |ui| {
            topic.iter().for_each(|key| keys::row(ui, view, out, document, Section::Material, key));
        });
    }
}
