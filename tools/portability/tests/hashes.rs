//! Promise: this machine gives the committed hashes, from the start and from a snapshot.

use portability::{SCENES, play};

#[test]
fn generated_hashes_are_current() {
    let line = |(scene, _)| {
        let whole = play(scene, &[]).unwrap();
        assert_eq!(play(scene, &whole.snapshot).unwrap().hash, whole.hash, "{scene} resumed");
        format!("{scene} {}\n", whole.hash)
    };
    testkit::assert_generated("tools/portability/hashes.txt", SCENES.map(line).concat());
}
