//! A bitmap map on the screen, with one plain colour for each index.

use std::path::PathBuf;

use egui::{Color32, TextureHandle, TextureOptions, Ui, Vec2, vec2};
use erdwerk_landscape::Layer;
use erdwerk_landscape::zoom::Map;
use erdwerk_paint::{Palette, map_picture, palette_colours};
use erdwerk_project::maps::paint_map;
use erdwerk_scene::scenario::{MapStroke, Scenario};
use erdwerk_source::{Diagnostic, Edit};

use crate::lab::groups::top_group;
use crate::lab::landscape::Camera2d;
use crate::lab::origin::own_group;
use crate::lab::view::View;
use crate::shell::egui_image;
use crate::widgets::WHOLE_TEXTURE;

/// Keeps the picture up to date with the project.
#[derive(Default)]
pub(super) struct Cells {
    /// For the table with this fingerprint, and this revision of the textures.
    palette: Option<((u64, u64), Palette)>,
    /// For this revision of the project, and this layer.
    bitmap: Option<((u64, Layer), Option<Bitmap>)>,
}

pub(super) struct Bitmap {
    pub file: PathBuf,
    pub map: Map,
    pub palette: Palette,
    picture: TextureHandle,
}

impl Cells {
    /// The bitmap of `scenario`, if it has one. That was read at this `revision` of the project.
    pub(super) fn follow(
        &mut self,
        view: &View,
        scenario: &Scenario,
        revision: u64,
        layer: Layer,
    ) -> Option<&Bitmap> {
        let (table, context) = (view.set().table(), &view.session.context);
        let looks = (table.fingerprint(), view.experiment.texture_revision);
        let state = (revision, layer);
        let is_recoloured = self.palette.take_if(|(known, _)| *known != looks).is_some();
        self.bitmap.take_if(|(known, _)| is_recoloured || *known != state);
        let mut read = || {
            let (file, map) = scenario.bitmap(table)?;
            let colours = || (looks, palette_colours(table, &view.experiment.textures));
            let palette = self.palette.get_or_insert_with(colours).1;
            let longest = context.input(|input| input.max_texture_side) as u32;
            let picture = egui_image(&map_picture(&map, layer, &palette, longest));
            let picture = context.load_texture("map", picture, TextureOptions::NEAREST);
            Some(Bitmap { file: file.to_owned(), map, palette, picture })
        };
        if self.bitmap.is_none() {
            self.bitmap = Some((state, read()));
        }
        self.bitmap.as_ref()?.1.as_ref()
    }
}

impl Bitmap {
    /// In cells.
    pub(super) fn size(&self) -> Vec2 {
        vec2(self.map.width() as f32, self.map.height() as f32)
    }

    pub(super) fn paint(&self, ui: &Ui, camera: Camera2d) {
        let painter = ui.painter_at(camera.rect);
        painter.image(self.picture.id(), camera.extent(), WHOLE_TEXTURE, Color32::WHITE);
    }

    pub(super) fn edit(
        &self,
        view: &View,
        scenario: &Scenario,
        stroke: MapStroke,
    ) -> Result<Edit, Diagnostic> {
        let vfs = view.session.project.vfs();
        let group = top_group(view.setup()).unwrap_or_else(|| own_group(vfs, &view.origin().root));
        paint_map(vfs, scenario, view.set(), &group, &self.palette, stroke)
    }
}
