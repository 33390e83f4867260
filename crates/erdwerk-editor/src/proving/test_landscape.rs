//! A landscape to try units on, made from whatever materials a project has.

use erdwerk_ocm::{Material, MaterialTable};
use erdwerk_scene::{Scene, Step, StepAction, StepArea};

const SIZE: [i32; 2] = [800, 350];
const SURFACE: i32 = 230;
const BEDROCK: i32 = 310;
/// Pools are the caps of circles, so that units can drive through them.
const POOL_RADIUS: i32 = 60;
const POOL_DEPTH: i32 = 10;

/// The scene before its steps, which depend on the materials that are loaded for it.
pub(crate) fn sky() -> Scene {
    Scene::blank(SIZE[0] as u32, SIZE[1] as u32)
}

/// Level ground with a low hill in the middle, and to either side a pool of each liquid that acts on units.
pub(crate) fn steps(table: &MaterialTable) -> Vec<Step> {
    // The first of the best, so that Earth comes before Turf.
    let best = |score: &dyn Fn(&Material) -> Option<i32>| {
        let scored =
            table.iter().filter_map(|(_, material)| Some((score(material)?, &material.name)));
        scored.min_by_key(|&(score, _)| -score).map(|(_, name)| name.clone())
    };
    let is_firm = |material: &Material| {
        material.is_solid() && !material.instable && material.name != "Vehicle"
    };
    let ground = best(&|it| {
        is_firm(it).then(|| [it.soil, it.dig_free, it.blast_free].map(i32::from).iter().sum())
    });
    let bedrock =
        best(&|it| is_firm(it).then(|| i32::from(!it.blast_free) + i32::from(it.corrode == 0)));
    let liquid = |has_trait: fn(&Material) -> bool| {
        best(&|it| (it.is_liquid() && has_trait(it)).then_some(0))
    };
    let pools = [
        (45, liquid(|it| it.incendiary)),
        (135, liquid(|it| it.extinguisher)),
        (665, liquid(|it| it.corrosive > 0)),
        (755, liquid(|it| it.inflammable)),
    ];

    let [width, height] = SIZE;
    let mut steps = Vec::new();
    let mut fill = |material: Option<&str>, area| {
        let action = material.map(|material| StepAction::Fill { material: material.into(), area });
        steps.extend(action.map(|action| Step::at(0, action)));
    };
    fill(ground.as_deref(), StepArea::Rect([0, SURFACE, width, height - SURFACE]));
    for (x, liquid) in pools.iter().filter(|(_, liquid)| liquid.is_some()) {
        let y = SURFACE + POOL_DEPTH - POOL_RADIUS;
        fill(bedrock.as_deref(), StepArea::Circle([*x, y, POOL_RADIUS + 5]));
        fill(liquid.as_deref(), StepArea::Circle([*x, y, POOL_RADIUS]));
    }
    fill(Some("Sky"), StepArea::Rect([0, 0, width, SURFACE]));
    fill(ground.as_deref(), StepArea::Circle([width / 2, SURFACE + 192, 200]));
    fill(bedrock.as_deref(), StepArea::Rect([0, BEDROCK, width, height - BEDROCK]));
    steps
}
