//! A landscape's pixels, in the form that `ImageData` takes.

use erdwerk_paint::image::imageops::crop_imm;
use erdwerk_paint::{Style, Textures, swatch};
use serde_json::json;
use wasm_bindgen::Clamped;
use wasm_bindgen::prelude::*;

use crate::materials::unknown;
use crate::{Landscape, Materials, values};

/// Keeps a picture of a landscape, and repaints only what has changed. Pixels are RGBA, row after row.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Painter {
    painter: erdwerk_paint::Painter,
    textures: Textures,
    /// The last frame whose smoke it has seen.
    noticed: Option<u64>,
}

#[wasm_bindgen]
impl Painter {
    /// Paints with the textures of `materials`. Their `check` names those that cannot be read.
    #[wasm_bindgen(constructor)]
    pub fn new(materials: &Materials) -> Self {
        let painter = erdwerk_paint::Painter::new(Textures::default(), Style::default());
        let mut new = Self { painter, textures: Textures::default(), noticed: None };
        new.set_materials(materials);
        new
    }

    /// Takes the textures of other materials. Only the files that have changed are decoded.
    #[wasm_bindgen(js_name = setMaterials)]
    pub fn set_materials(&mut self, materials: &Materials) {
        self.textures.load(&materials.vfs, &materials.set);
        self.painter.set_textures(self.textures.clone());
    }

    /// The whole picture, with loose pixels, and the smoke of the frames that it was called for.
    #[wasm_bindgen(unchecked_return_type = "Uint8ClampedArray<ArrayBuffer>")]
    pub fn picture(&mut self, landscape: &Landscape) -> Clamped<Vec<u8>> {
        let frame = Some(landscape.inner.frame());
        if std::mem::replace(&mut self.noticed, frame) != frame {
            self.painter.notice(&landscape.inner, &landscape.events);
        }
        Clamped(self.painter.picture(&landscape.inner).into_raw())
    }

    /// Brings the terrain up to date, and gives the parts that have changed since the last update or picture.
    #[wasm_bindgen(unchecked_return_type = "Region[]")]
    pub fn update(&mut self, landscape: &Landscape) -> JsValue {
        values::array(self.painter.update(&landscape.inner).iter().map(
            |part| json!({ "x": part.x, "y": part.y, "width": part.width, "height": part.height }),
        ))
    }

    /// A part of the terrain as of the last update, cut to the landscape. It has no loose pixels.
    #[wasm_bindgen(unchecked_return_type = "Uint8ClampedArray<ArrayBuffer>")]
    pub fn terrain(&self, x: u32, y: u32, width: u32, height: u32) -> Clamped<Vec<u8>> {
        Clamped(crop_imm(self.painter.terrain(), x, y, width, height).to_image().into_raw())
    }

    /// A square sample of a material, of 1 to 2048 pixels a side. Throws if there is no such material.
    #[wasm_bindgen(unchecked_return_type = "Uint8ClampedArray<ArrayBuffer>")]
    pub fn swatch(
        &self,
        materials: &Materials,
        name: &str,
        side: u32,
    ) -> Result<Clamped<Vec<u8>>, JsError> {
        let table = materials.set.table();
        let material = table.find(name).ok_or_else(|| unknown(table, name))?;
        Ok(Clamped(swatch(table, &self.textures, material, [side; 2]).into_raw()))
    }
}
