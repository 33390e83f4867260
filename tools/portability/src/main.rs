//! `portability SCENE` reads a snapshot or nothing, and writes a line with the hash and then a snapshot.

use std::error::Error;

fn answer(scene: &str, snapshot: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let outcome = portability::play(scene, snapshot)?;
    Ok([outcome.hash.as_bytes(), b"\n", &outcome.snapshot].concat())
}

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), Box<dyn Error>> {
    use std::io::{Read, Write, stdin, stdout};

    let scene = std::env::args().nth(1).ok_or("usage: portability SCENE < SNAPSHOT")?;
    let mut snapshot = Vec::new();
    stdin().read_to_end(&mut snapshot)?;
    Ok(stdout().write_all(&answer(&scene, &snapshot)?)?)
}

/// Wasm has no arguments or streams, so `bindings/web/tests/portability.js` calls [`run`] with its own.
#[cfg(target_family = "wasm")]
fn main() {}

/// See [`answer`].
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub fn run(scene: &str, snapshot: &[u8]) -> Result<Vec<u8>, String> {
    answer(scene, snapshot).map_err(|error| error.to_string())
}
