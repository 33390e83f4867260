//! Object, gun and project files.

use erdwerk_object::{Definitions, Geometry, NoAssets};
use erdwerk_source::Vfs;
use std::path::Path;

/// The same bytes serve as each kind of file.
pub(crate) fn definition(bytes: &[u8]) {
    let (vfs, root) = (Vfs::new(), Path::new("in memory"));
    for name in ["Fuzz.object.toml", "Cannon.gun.toml", erdwerk_object::SETTINGS_FILE] {
        vfs.insert(root.join(name), bytes.to_vec());
    }
    let definitions = Definitions::load(&vfs, root);
    crate::use_problems(&vfs, &definitions.check(&NoAssets));
    if let Some(object) = definitions.object("Fuzz") {
        std::hint::black_box(Geometry::new(object, &NoAssets));
    }
}
