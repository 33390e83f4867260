//! Loading and checking materials.

use std::path::PathBuf;

use erdwerk_ocm::{Game, MaterialSet, MaterialTable};
use erdwerk_scene::Content;
use erdwerk_source::{Vfs, wording};
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::{Files, values};

/// Materials with their textures and scripts, as the files had them when this was made.
#[wasm_bindgen]
#[derive(Debug)]
pub struct Materials {
    pub(crate) set: MaterialSet,
    pub(crate) vfs: Vfs,
}

#[wasm_bindgen]
impl Materials {
    /// Loads groups, of which each overlays those before it. The default game is `erdwerk`.
    ///
    /// A broken file is left out, and `check` says why. Only an unknown game throws.
    #[wasm_bindgen(constructor)]
    pub fn new(
        files: &Files,
        groups: Vec<String>,
        #[wasm_bindgen(unchecked_optional_param_type = "Game")] game: Option<String>,
    ) -> Result<Self, JsError> {
        let game = game.map_or(Some(Game::default()), |word| Game::from_word(&word));
        let unknown = || JsError::new("the game must be `erdwerk`, `openclonk` or `legacyclonk`");
        let (vfs, groups) = (files.0.frozen(), Vec::from_iter(groups.iter().map(PathBuf::from)));
        Ok(Self { set: MaterialSet::loader(game.ok_or_else(unknown)?).overlay(&vfs, &groups), vfs })
    }

    /// Every material.
    #[wasm_bindgen(unchecked_return_type = "MaterialEntry[]")]
    pub fn list(&self) -> JsValue {
        values::array(self.set.table().iter().map(|(id, material)| {
            let file = self.set.document(id).path().to_string_lossy();
            json!({ "name": material.name, "file": file, "density": material.density })
        }))
    }

    /// Every problem in the groups, by file and line.
    #[wasm_bindgen(unchecked_return_type = "Diagnostic[]")]
    pub fn check(&self) -> JsValue {
        values::diagnostics(&self.set.check(&self.vfs))
    }
}

impl Materials {
    /// What a landscape runs on. Fails if a limit has left materials out.
    pub(crate) fn content(&self) -> Result<Content, JsError> {
        self.set.require_complete()?;
        Ok(Content::from_set(&self.set))
    }
}

pub(crate) fn unknown(table: &MaterialTable, name: &str) -> JsError {
    let hint = wording::hint(name, table.iter().map(|(_, material)| &material.name));
    let hint = hint.map_or_else(String::new, |hint| format!("; {hint}"));
    JsError::new(&format!("there is no material `{name}`{hint}"))
}
