//! Makes the pictures of the lab's pages, by following the tutorial.

use egui::{Event, Pos2, vec2};

use crate::tests::{Driver, Launch};

/// Holds the left button down for some frames.
fn hold(lab: &mut Driver, at: Pos2, frames: u64) {
    lab.harness.hover_at(at);
    lab.harness.drag_at(at);
    lab.play(frames);
    lab.harness.drop_at(at);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_tutorial() {
    let mut lab = Driver::launch(Launch { gpu: true, ..Launch::default() });
    lab.click("Material lab workspace");
    lab.click("New material…");
    lab.pick("Texture", "snow");
    lab.fill("New name", "Salt");
    lab.click("Create");
    lab.click("Add reaction");
    lab.pick("Reaction 1 TargetSpec", "Extinguisher");
    lab.pick("Reaction 1 ConvertMat", "Water");
    lab.enter("Reaction 1 Depth", "4");
    lab.click("Back to the start");

    let view = lab.rect("Landscape view");
    hold(&mut lab, view.center() + vec2(60.0, -110.0), 60);
    hold(&mut lab, view.center() + vec2(-90.0, -110.0), 70);
    lab.click("Pause");
    lab.docs_picture("lab", None);

    lab.click("Reactions panel");
    lab.pick("Hit material", "Water");
    lab.click("Ledger panel");
    lab.click("Source panel");
    lab.docs_picture("lab-matrix", None);

    lab.click("Landscape panel");
    lab.click("Material panel");
    lab.click("Amounts panel");
    lab.click("Material Water");
    lab.enter("MaxSlide", "1");
    lab.click("Compare with saved");
    lab.harness.hover_at(view.center() + vec2(180.0, 0.0));
    lab.harness.event(Event::Zoom(3.0));
    lab.click("Play");
    hold(&mut lab, view.center() + vec2(120.0, -110.0), 110);
    lab.click("Pause");
    lab.docs_picture("lab-compare", None);
}
