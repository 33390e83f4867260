//! A running landscape.

use erdwerk_landscape::{Circle, Event, MaterialId, Rect};
use erdwerk_scene::{Content, scripts};
use wasm_bindgen::prelude::*;

use crate::materials::unknown;
use crate::{Materials, values};

/// A destructible pixel landscape, with its materials' Script reactions.
///
/// Coordinates are pixels, with y growing downwards. Shapes are cut to the landscape, and numbers
/// are held to their range. A call that takes a material's name throws if there is no such material.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Landscape {
    pub(crate) inner: erdwerk_landscape::Landscape,
    /// Those of the last step, and of the tools before it.
    pub(crate) events: Vec<Event>,
    content: Content,
}

#[wasm_bindgen]
impl Landscape {
    /// All sky, and closed but for the top. Throws if the size or the materials are past a limit.
    #[wasm_bindgen(constructor)]
    pub fn new(materials: &Materials, width: u32, height: u32) -> Result<Self, JsError> {
        let content = materials.content()?;
        let mut inner =
            erdwerk_landscape::Landscape::new(content.materials.clone(), width, height)?;
        scripts::register(&mut inner, &content);
        Ok(Self { inner, events: Vec::new(), content })
    }

    /// Goes on with other materials, and pixels keep theirs by name. Throws if they are past a limit.
    #[wasm_bindgen(js_name = setMaterials)]
    pub fn set_materials(&mut self, materials: &Materials) -> Result<(), JsError> {
        let old = std::mem::replace(&mut self.content, materials.content()?);
        scripts::replace(&mut self.inner, &old, &self.content);
        Ok(())
    }

    /// Plays one frame, which stands for 28 ms.
    pub fn step(&mut self) {
        self.inner.step();
        self.events = self.inner.take_events();
    }

    /// What happened in the last step, and through the tools before it.
    #[wasm_bindgen(unchecked_return_type = "LandscapeEvent[]")]
    pub fn events(&self) -> JsValue {
        values::array(self.events.iter().filter_map(values::event))
    }

    /// Fills a rectangle in front of sky. A texture may follow the material, as in `Earth-clay`, and `Sky` clears.
    pub fn fill(
        &mut self,
        material: &str,
        x: i32,
        y: i32,
        width: i32,
        height: i32,
    ) -> Result<(), JsError> {
        self.inner.fill(Rect::new(x, y, width, height), self.index(material)?);
        Ok(())
    }

    /// Paints a circle as `fill` does, and keeps the background. `Sky` uncovers that.
    pub fn paint(&mut self, material: &str, x: i32, y: i32, radius: i32) -> Result<(), JsError> {
        self.inner.paint(Circle::new(x, y, radius), self.index(material)?);
        Ok(())
    }

    /// Throws loose pixels in all directions, at a speed in 1/10 pixel a frame.
    pub fn cast(
        &mut self,
        material: &str,
        x: i32,
        y: i32,
        count: u32,
        speed: i32,
    ) -> Result<(), JsError> {
        self.inner.cast(self.material(material)?, x, y, count, speed);
        Ok(())
    }

    /// Removes what is `DigFree` in a circle.
    pub fn dig(&mut self, x: i32, y: i32, radius: i32) {
        self.inner.dig(Circle::new(x, y, radius));
    }

    /// Removes what is `BlastFree` in a ragged circle, and throws some of it out.
    pub fn blast(&mut self, x: i32, y: i32, radius: i32) {
        self.inner.blast(Circle::new(x, y, radius));
    }

    /// Sets the temperature, at which materials freeze and melt. It starts at 20.
    #[wasm_bindgen(js_name = setTemperature)]
    pub fn set_temperature(&mut self, temperature: i32) {
        self.inner.set_temperature(temperature);
    }

    /// Sets the wind, from -100 to 100.
    #[wasm_bindgen(js_name = setWind)]
    pub fn set_wind(&mut self, wind: i32) {
        self.inner.set_wind(wind);
    }

    /// The number of columns.
    #[wasm_bindgen(getter)]
    pub fn width(&self) -> u32 {
        self.inner.width()
    }

    /// The number of rows.
    #[wasm_bindgen(getter)]
    pub fn height(&self) -> u32 {
        self.inner.height()
    }

    /// The number of steps so far.
    #[wasm_bindgen(getter)]
    pub fn frame(&self) -> f64 {
        self.inner.frame() as f64
    }

    /// The name of the material at a pixel; `undefined` for sky.
    #[wasm_bindgen(js_name = materialAt)]
    pub fn material_at(&self, x: i32, y: i32) -> Option<String> {
        self.inner.material_at(x, y).map(|id| self.inner.table()[id].name.clone())
    }

    /// Whether a pixel is solid. Closed borders are.
    #[wasm_bindgen(js_name = isSolid)]
    pub fn is_solid(&self, x: i32, y: i32) -> bool {
        self.inner.is_solid(x, y)
    }

    /// How many pixels of a material there are, loose ones included.
    pub fn count(&self, material: &str) -> Result<f64, JsError> {
        let id = self.material(material)?;
        Ok((self.inner.count(id) + self.inner.loose_count(id)) as f64)
    }

    /// A digest of the whole state, which is the same on every machine.
    pub fn hash(&self) -> String {
        format!("{:016x}", self.inner.hash())
    }

    /// The whole state, uncompressed, as the Rust library's `to_bytes` gives it.
    pub fn save(&self) -> Vec<u8> {
        self.inner.to_bytes()
    }

    /// Goes on from a saved state. Throws, and changes nothing, if that is damaged or has other materials.
    pub fn load(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        Ok(self.inner.load_bytes(bytes)?)
    }
}

impl Landscape {
    fn material(&self, name: &str) -> Result<MaterialId, JsError> {
        self.inner.table().find(name).ok_or_else(|| unknown(self.inner.table(), name))
    }

    fn index(&self, name: &str) -> Result<u8, JsError> {
        self.inner.table().index_of(name).ok_or_else(|| unknown(self.inner.table(), name))
    }
}
