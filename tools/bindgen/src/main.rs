//! `bindgen WASM FOLDER NAME` does what `wasm-bindgen WASM --target web --out-dir FOLDER --out-name NAME --remove-name-section` does.

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let [_, wasm, folder, name] = &Vec::from_iter(std::env::args())[..] else {
        bail!("usage: bindgen WASM FOLDER NAME");
    };
    let mut bindgen = Bindgen::new();
    bindgen.input_path(wasm).out_name(name).web(true)?.typescript(true);
    bindgen.remove_name_section(true).omit_default_module_path(false).generate(folder)
}
