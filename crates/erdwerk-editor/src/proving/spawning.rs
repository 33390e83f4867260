//! Where the two sides of a trial start.

use erdwerk_scene::Simulation;
use glam::DVec3;

pub(crate) const OWN_TEAM: i32 = 0;
pub(crate) const OPPOSING_TEAM: i32 = 1;

/// The sides start this many lengths of the larger unit apart, but no less than so many metres.
const GAP_IN_LENGTHS: f64 = 4.0;
const LEAST_GAP: f64 = 14.0;

/// The length and the height of an object.
fn extent(simulation: &Simulation, object: &str) -> [f64; 2] {
    let size = simulation
        .world()
        .blueprints()
        .get(object)
        .map_or(DVec3::ONE, |it| it.geometry.shape.bounds().size());
    [size.x.max(size.z), size.y]
}

/// Where `own` and each of `count` opponents start: facing each other along X.
pub(crate) fn line_up(
    simulation: &Simulation,
    own: &str,
    opponent: &str,
    count: u32,
) -> (DVec3, Vec<DVec3>) {
    let [[own_length, own_height], [length, height]] =
        [own, opponent].map(|object| extent(simulation, object));
    let half_gap = (own_length.max(length) * GAP_IN_LENGTHS).max(LEAST_GAP) / 2.0;
    let spacing = length * 1.6 + 1.0;
    let rival = |number: u32| {
        let abreast = (f64::from(number) - f64::from(count - 1) / 2.0) * spacing;
        standing_place(simulation, half_gap + f64::from(number) * spacing, height)
            .unwrap_or(DVec3::new(half_gap, 0.0, abreast))
    };
    let own = standing_place(simulation, -half_gap, own_height).unwrap_or(DVec3::NEG_X * half_gap);
    (own, (0..count).map(rival).collect())
}

/// The highest dry floor with room above it, as near as there is one to `offset` metres from the
/// landscape's middle. None on flat ground.
fn standing_place(simulation: &Simulation, offset: f64, height: f64) -> Option<DVec3> {
    let (landscape, scale) = simulation.landscape().zip(simulation.scale())?;
    let (bounds, room) = (landscape.bounds(), (height * scale.pixels_per_metre()).ceil() as i32);
    let wish = (f64::from(bounds.width) / 2.0 + offset * scale.pixels_per_metre()) as i32;
    let wish = wish.clamp(0, bounds.width - 1);
    let floor_in = |x: i32| {
        let mut free = 0;
        (0..=bounds.height).find(|&y| {
            let is_floor = landscape.is_solid(x, y) && free >= room;
            free = if landscape.is_solid(x, y) || landscape.is_liquid(x, y) { 0 } else { free + 1 };
            is_floor
        })
    };
    let columns = (0..bounds.width).step_by(4).flat_map(|away| [wish - away, wish + away]);
    let found =
        columns.filter(|x| (0..bounds.width).contains(x)).find_map(|x| Some([x, floor_in(x)? - 1]));
    Some(scale.point(found.unwrap_or([wish, 0])))
}
