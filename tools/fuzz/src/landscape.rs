//! Map bitmaps and a landscape's saved state.

use erdwerk_landscape::{Circle, Landscape, MaterialTable, Rect};
use erdwerk_paint::IndexedPicture;
use std::path::Path;
use std::sync::{Arc, LazyLock};

static TABLE: LazyLock<Arc<MaterialTable>> =
    LazyLock::new(|| crate::scenes::STARTER.content().materials);

pub(crate) fn map(bytes: &[u8]) {
    if let Ok(picture) = IndexedPicture::decode(Path::new("Map.bmp"), bytes) {
        let [width, height] = picture.size();
        assert_eq!(picture.indices().len(), width as usize * height as usize);
    }
}

/// What a snapshot holds inside its checksum. Whatever is accepted must also run.
pub(crate) fn state(bytes: &[u8]) {
    let Ok(mut landscape) = Landscape::from_bytes(Arc::clone(&TABLE), bytes) else { return };
    landscape.set_threads(1);
    landscape.blast(Circle::new(10, 10, 5));
    (0..3).for_each(|_| landscape.step());
    std::hint::black_box(landscape.hash());
}

pub(crate) fn state_seeds() -> Vec<Vec<u8>> {
    let mut landscape = Landscape::new(Arc::clone(&TABLE), 24, 20).expect("a small landscape");
    let index = |name| TABLE.index_of(name).expect("a starter material");
    landscape.fill(Rect::new(0, 14, 24, 6), index("Earth"));
    landscape.fill(Rect::new(2, 2, 6, 8), index("Water"));
    landscape.dig(Rect::new(16, 14, 3, 3));
    landscape.cast(TABLE.find("Sand").expect("a starter material"), 12, 3, 5, 10);
    let after_a_step = |_| {
        landscape.step();
        landscape.to_bytes()
    };
    (0..3).map(after_a_step).collect()
}
