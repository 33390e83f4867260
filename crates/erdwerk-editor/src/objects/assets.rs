//! The Assets panel: the project's meshes, textures, materials and particle systems.

use egui::text::LayoutJob;
use egui::{
    DragAndDrop, FontId, Frame, ProgressBar, Rect, Response, ScrollArea, Sense, TextureId, Ui, vec2,
};

use erdwerk_ogre::{Asset, AssetKind};
use erdwerk_source::paths::relative;

use super::asset_index::{KINDS, short_name};
use super::browser::ADD_ASSETS;
use super::message::{Message, Output, Question};
use super::particles::NEW_PARTICLES;
use super::placing::{Dragged, assign, place_mesh};
use super::thumbnails::{PICTURE, Thumbnail};
use super::view::View;
use crate::shell::{Place, Request, command_buttons, run_command};
use crate::theme::Colours;
use crate::widgets::{
    self, Icon, WHOLE_TEXTURE, announce, best_matches, faint, fitted, from_right, icon,
    matches_search, paint_icon, symbols,
};

const TILE: egui::Vec2 = vec2(92.0, 96.0);

#[derive(Default)]
pub(crate) struct Panel {
    /// An index into [`KINDS`].
    kind: usize,
    search: String,
}

impl Panel {
    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        Frame::new()
            .inner_margin(vec2(8.0, 5.0))
            .show(ui, |ui| ui.horizontal(|ui| self.filters(ui, view)));
        let (kind, title) = KINDS[self.kind];
        let Some(all) = view.index.of(kind) else {
            return widgets::empty_state(ui, Icon::Hourglass, "Looking for assets…");
        };
        if all.is_empty() {
            let text = format!("There are no {} in this project.", title.to_lowercase());
            widgets::empty_state(ui, symbols::of_asset(kind), &text);
            let remedy = if kind == AssetKind::ParticleSystem { NEW_PARTICLES } else { ADD_ASSETS };
            if ui.vertical_centered(|ui| ui.button(remedy)).inner.clicked() {
                run_command(ui, remedy);
            }
            return;
        }
        let mut found = best_matches(all.iter(), &self.search, |asset| &asset.name);
        let is_found_by_folder = |asset: &&Asset| {
            !matches_search(&asset.name, &self.search)
                && matches_search(&format!("{} {}", asset.folder, asset.name), &self.search)
        };
        found.extend(all.iter().filter(is_found_by_folder));
        if found.is_empty() {
            return widgets::empty_state(ui, Icon::SearchX, "Nothing matches.");
        }
        let columns = (((ui.available_width() - 12.0) / TILE.x) as usize).max(1);
        let (mut shown, mut done) = (0, 0);
        ui.add_space(-4.0);
        ui.spacing_mut().item_spacing = egui::Vec2::ZERO;
        let top = ui.available_rect_before_wrap();
        let area = ScrollArea::vertical()
            .id_salt(self.kind)
            .auto_shrink(false)
            .content_margin(vec2(6.0, 0.0));
        area.show_rows(ui, TILE.y, found.len().div_ceil(columns), |ui, rows| {
            for row in found.chunks(columns).take(rows.end).skip(rows.start) {
                ui.horizontal(|ui| {
                    for &asset in row {
                        let thumbnail = view.index.thumbnail(kind, asset);
                        (shown, done) = (shown + 1, done + u16::from(thumbnail.is_some()));
                        let response = tile(ui, view, kind, asset, thumbnail);
                        interact(&response, view, out, kind, asset);
                    }
                });
            }
        });
        if done < shown && view.session.gpu.is_some() {
            let bar = ProgressBar::new(f32::from(done) / f32::from(shown))
                .desired_height(2.0)
                .fill(Colours::of(ui).accent);
            ui.place(top.with_max_y(top.top() + 2.0), bar).accessible_name("Thumbnails");
        }
        Self::follow_pointer(ui, view);
    }

    fn filters(&mut self, ui: &mut Ui, view: &View) {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (index, (kind, title)) in KINDS.into_iter().enumerate() {
            let count =
                view.index.of(kind).map(|assets| assets.len().to_string()).unwrap_or_default();
            let button = egui::Button::selectable(index == self.kind, (title, faint(count)));
            if ui.add(button).accessible_name(title).clicked() {
                self.kind = index;
            }
        }
        ui.add_space(6.0);
        from_right(ui, |ui| {
            command_buttons(ui, &[ADD_ASSETS]);
            if KINDS[self.kind].0 == AssetKind::ParticleSystem {
                command_buttons(ui, &[NEW_PARTICLES]);
            }
            widgets::search_field(ui, "Search assets", &mut self.search);
        });
    }

    /// Shows what is being dragged beside the pointer.
    fn follow_pointer(ui: &Ui, view: &View) -> Option<()> {
        let (dragged, pointer) = (DragAndDrop::payload::<Dragged>(ui)?, ui.pointer_latest_pos()?);
        let Some(Thumbnail::Ready(texture)) = view.index.thumbnail(dragged.kind, &dragged.asset)
        else {
            return None;
        };
        let painter = ui.layer_painter(egui::LayerId::new(
            egui::Order::Tooltip,
            egui::Id::unique("dragged asset"),
        ));
        picture(
            &painter,
            Rect::from_min_size(pointer + vec2(14.0, 14.0), PICTURE * 0.7),
            texture.id(),
        );
        Some(())
    }
}

fn picture(painter: &egui::Painter, rect: Rect, texture: TextureId) {
    let shape = egui::epaint::RectShape::filled(rect, 4, egui::Color32::WHITE);
    painter.add(shape.with_texture(texture, WHOLE_TEXTURE));
}

fn tile(
    ui: &mut Ui,
    view: &View,
    kind: AssetKind,
    asset: &Asset,
    thumbnail: Option<&Thumbnail>,
) -> Response {
    let (_, rect) = ui.allocate_space(TILE);
    let response = ui.interact(
        rect,
        egui::Id::unique(("asset", &asset.name, &asset.path)),
        Sense::click_and_drag(),
    );
    announce(&response, egui::Role::Button, &format!("Asset {}", asset.name));
    let (colours, painter) = (Colours::of(ui), ui.painter());
    if response.hovered() || response.dragged() {
        painter.rect_filled(rect, 6, colours.hovered);
    }
    let frame = Rect::from_min_size(rect.min + vec2(3.0, 3.0), PICTURE);
    painter.rect_filled(frame, 4, colours.sunken);
    let symbol = |symbol, colour| paint_icon(painter, frame.center(), symbol, 22.0, colour);
    match thumbnail {
        Some(Thumbnail::Ready(it)) => picture(painter, fitted(frame, it.size_vec2()), it.id()),
        Some(Thumbnail::Broken(_)) => symbol(Icon::TriangleAlert, colours.warning),
        None => symbol(symbols::of_asset(kind), colours.border),
    }
    let text = if kind == AssetKind::Mesh || asset.name.contains("/Graphics.") {
        short_name(&asset.name)
    } else {
        asset.name.rsplit('/').next().unwrap_or_default()
    };
    let mut job =
        LayoutJob::simple(text.to_owned(), FontId::proportional(11.0), colours.text, TILE.x - 2.0);
    job.wrap.max_rows = 2;
    job.halign = egui::Align::Center;
    let label = painter.layout_job(job);
    painter.galley(egui::pos2(rect.center().x, frame.bottom() + 2.0), label, colours.text);
    response.on_hover_ui(|ui| {
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(widgets::strong(&asset.name));
        ui.weak(relative(&asset.path, view.session.project.root()));
        match thumbnail {
            Some(Thumbnail::Broken(reason)) => ui.colored_label(colours.warning, reason),
            _ => ui.label("Drag it onto a part, a marker or a node."),
        };
    })
}

fn interact(tile: &Response, view: &View, out: &mut Output, kind: AssetKind, asset: &Asset) {
    let dragged = || Dragged { kind, asset: asset.clone() };
    if tile.drag_started() {
        tile.dnd_set_drag_payload(dragged());
    }
    let (is_mesh, is_open) = (kind == AssetKind::Mesh, view.open().is_some());
    if tile.clicked() && is_mesh && !is_open {
        out.send(Message::ShowMesh(asset.name.clone(), asset.path.clone()));
    }
    if tile.clicked() && kind == AssetKind::ParticleSystem {
        out.send(Message::TuneParticles(asset.name.clone()));
    }
    let selection = &view.state.selection;
    let mut give = tile.double_clicked() && !selection.is_empty();
    let mut add = tile.double_clicked() && selection.is_empty() && is_mesh && is_open;
    let mut create = tile.double_clicked() && is_mesh && !is_open;
    tile.context_menu(|ui| {
        let mut item = |enabled, symbol, text: &str| {
            ui.add_enabled(enabled, egui::Button::new((icon(symbol), text)))
                .accessible_name(text)
                .clicked()
        };
        give |= item(!selection.is_empty(), Icon::Paintbrush, "Give to the selected nodes");
        if is_mesh {
            add |= item(is_open, Icon::Plus, "Add to the open object");
            create |= item(true, Icon::Boxes, "New object from this mesh…");
        } else if kind != AssetKind::Texture && item(true, Icon::FileText, "Edit its script") {
            out.request(Request::Reveal(Place::file(&asset.path)));
        }
    });
    if give {
        assign(view, out, &dragged(), &selection.iter().map(String::as_str).collect::<Vec<_>>());
    } else if add {
        place_mesh(view, out, asset, None);
    } else if create {
        out.send(Message::Ask(Question::NewObject(Some(asset.name.clone()))));
    }
}
