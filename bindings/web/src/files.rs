//! A file tree in memory.

use erdwerk_source::{Edit, TextEdit, Vfs};
use wasm_bindgen::prelude::*;

/// Files in memory, in place of a disk. Paths are relative, with `/` between folders.
#[wasm_bindgen]
#[derive(Debug, Default)]
pub struct Files(pub(crate) Vfs);

#[wasm_bindgen]
impl Files {
    /// No files.
    #[wasm_bindgen(constructor)]
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a file. A zip or a packed group becomes a folder, and throws if it is damaged.
    pub fn add(&self, path: &str, bytes: Vec<u8>) -> Result<(), JsError> {
        Ok(self.0.insert_unpacked(path.as_ref(), bytes.into())?)
    }

    /// Whether there are files below a path.
    #[wasm_bindgen(js_name = isFolder)]
    pub fn is_folder(&self, path: &str) -> bool {
        self.0.is_group(path.as_ref())
    }

    /// A file's text, in the encoding that its kind has. Throws if there is no such file.
    pub fn text(&self, path: &str) -> Result<String, JsError> {
        Ok(self.0.read_text(path.as_ref())?.as_str().to_owned())
    }

    /// Replaces a file's text and keeps its encoding. Throws if that lacks a character, or there is no such file.
    #[wasm_bindgen(js_name = setText)]
    pub fn set_text(&self, path: &str, text: &str) -> Result<(), JsError> {
        let whole = TextEdit::replace(0..self.text(path)?.len(), text);
        Ok(self.0.apply(&Edit::new("Set text").change(path, vec![whole])).map(drop)?)
    }
}
