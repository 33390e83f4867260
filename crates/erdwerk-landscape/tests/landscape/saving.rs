//! A landscape that was saved, or rewound, goes on exactly as an unbroken one. Damaged bytes are refused.

use erdwerk_landscape::{Circle, Landscape};
use proptest::prelude::*;

use crate::random_scenes::{any_scene, register_meddler};
use crate::world::*;

proptest! {
    #![proptest_config(testkit::proptest_config(60))]

    #[test]
    fn bytes_and_snapshots_continue_like_the_original(scene in any_scene(), saved_at in 0..40) {
        let mut original = scene.start();
        (0..saved_at).for_each(|_| scene.advance(&mut original));
        let (bytes, snapshot) = (original.to_bytes(), original.snapshot());
        let mut loaded = Landscape::from_bytes(original.table().clone(), &bytes)?;
        register_meddler(&mut loaded);
        let mut hashes = Vec::new();
        for frame in saved_at..60 {
            scene.advance(&mut original);
            scene.advance(&mut loaded);
            hashes.push(original.hash());
            prop_assert_eq!(loaded.hash(), original.hash(), "loaded, frame {}", frame);
        }

        let end = original.snapshot();
        original.restore(&snapshot);
        prop_assert!(original.to_bytes() == bytes);
        for (frame, &hash) in (saved_at..).zip(&hashes) {
            scene.advance(&mut original);
            prop_assert_eq!(original.hash(), hash, "rewound, frame {}", frame);
        }
        let mut fresh = scene.start();
        fresh.restore(&end);
        prop_assert_eq!(fresh.hash(), original.hash());
    }
}

fn busy() -> Landscape {
    let mut landscape = blank(12, 10);
    landscape.switch(|rules| rules.pressure = true);
    landscape.put(EARTH, [0, 7, 12, 3]);
    landscape.put(WATER, [0, 2, 4, 5]);
    landscape.dig(Circle::new(8, 8, 2));
    landscape.step();
    landscape.cast(SAND, 8, 0, 3, 5);
    landscape
}

#[test]
fn every_truncation_is_refused_and_changes_nothing() {
    let mut landscape = busy();
    let (bytes, hash) = (landscape.to_bytes(), landscape.hash());
    for length in 0..bytes.len() {
        let error = landscape.load_bytes(&bytes[..length]).unwrap_err();
        assert!(error.offset() <= length);
    }
    assert_eq!(landscape.hash(), hash);
}

#[test]
fn a_changed_byte_is_refused_or_gives_a_landscape_that_runs() {
    let mut landscape = busy();
    let (bytes, mut refused) = (landscape.to_bytes(), 0);
    for (offset, flipped) in
        (0..bytes.len()).flat_map(|offset| [(offset, 0x01), (offset, 0x7F), (offset, 0x80)])
    {
        let mut damaged = bytes.clone();
        damaged[offset] ^= flipped;
        match landscape.load_bytes(&damaged) {
            Ok(()) => {
                landscape.run(5);
                landscape.assert_books_balance();
            }
            Err(_) => refused += 1,
        }
    }
    assert!(refused > bytes.len());
}

#[test]
fn other_materials_are_refused_by_name() {
    let mut other = edited(10, 10, |materials| materials[EARTH.index()].name = "Loam".into());
    let error = other.load_bytes(&busy().to_bytes()).unwrap_err();
    assert_eq!(
        error.to_string(),
        r#"it was saved with other materials: "Earth" stood where "Loam" is now"#
    );
}

#[test]
fn snapshots_share_the_tiles_that_did_not_change() {
    let mut landscape = blank(1024, 1024);
    (0..1024).step_by(2).for_each(|y| landscape.put(EARTH, [0, y, 1024, 1]));
    let first = landscape.snapshot();
    landscape.put(BRICK, [70, 70, 4, 4]);
    let second = landscape.snapshot();
    assert!(first.bytes_beyond(None) > 1024 * 1024);
    assert_eq!(second.bytes_beyond(Some(&first)) - first.bytes_beyond(Some(&first)), 64 * 64);

    let seen = landscape.revision();
    landscape.restore(&first);
    assert_eq!((landscape.changed_since(seen).count(), landscape.count(BRICK)), (1, 0));
}
