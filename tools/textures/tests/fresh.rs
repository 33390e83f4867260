//! Promise: the starter's committed textures are what the generator makes, and stay small.

#[test]
fn generated_textures_are_fresh_and_small() {
    let files = textures::files().unwrap();
    for (name, bytes) in &files {
        let path = format!("crates/erdwerk-starter/content/{name}");
        // Pixels are compared first, so that a newer encoder does not make the files stale.
        let committed = image::open(testkit::root().join(&path)).ok();
        if committed != Some(image::load_from_memory(bytes).unwrap()) {
            testkit::assert_generated(&path, bytes);
        }
    }
    let total: usize = files.iter().map(|(_, bytes)| bytes.len()).sum();
    assert!(total < 2_000_000, "the program embeds all {total} bytes");
}
