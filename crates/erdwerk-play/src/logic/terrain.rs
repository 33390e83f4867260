//! On a landscape seen from the side, units stand, climb and fall.

use erdwerk_object::ObjectType;
use glam::{DVec2, DVec3};

use crate::body::Body;
use crate::space::{Pose, lifted};
use crate::{FRAME_SECONDS, Ground, Lean, UnitId, World};

/// The share of its speed that a unit loses in a liquid, and at the highest friction.
const DRAG: f64 = 0.5;
/// In m/s.
const SINKING_SPEED: f64 = 2.0;
const FASTEST_FALL: f64 = 60.0;
/// Where a vehicle may touch the ground, from its middle to either side, as shares of its length.
const SUPPORTS: [f64; 3] = [0.15, 0.28, 0.4];
/// At an edge that falls away by more than this in a metre, a vehicle stays level.
const STEEPEST_LEAN: f64 = 1.2;

/// A unit's side view.
struct Stance {
    cell: f64,
    left: f64,
    right: f64,
    foot: f64,
    top: f64,
    /// The highest step that it takes.
    climb: f64,
}

enum Footing {
    /// The ground reaches higher than it can climb.
    Buried,
    /// At this height.
    Floor(f64),
    Air,
}

impl Stance {
    fn new(body: &Body, pose: &Pose, cell: f64) -> Self {
        let span = body.blueprint.footprint.span(pose, DVec2::X);
        let (foot, top) = (
            pose.position.y + body.blueprint.foot(),
            pose.position.y + body.blueprint.bounds.max.y,
        );
        Self {
            cell,
            left: span.start,
            right: span.end,
            foot,
            top,
            climb: ((top - foot) * 0.3).max(cell * 3.0),
        }
    }

    /// The ends stick out over the ground, as a rigid box on a slope would otherwise hover on one corner.
    fn overhang(&self) -> f64 {
        (self.right - self.left) / 4.0
    }

    /// The highest ground under its middle, down to `depth` below its foot.
    fn footing(&self, depth: f64, ground: &dyn Ground) -> Footing {
        let (left, width) = (self.left + self.overhang(), self.overhang() * 2.0);
        let gaps = (width / self.cell).ceil().clamp(1.0, 64.0);
        let (high, low) = (self.foot + self.climb, self.foot - depth);
        let column = |gap| left + width * f64::from(gap) / gaps;
        let hits = (0..=gaps as u32)
            .map(column)
            .filter_map(|x| ground.cast(DVec3::new(x, high, 0.0), DVec3::new(x, low, 0.0)));
        match hits.map(|hit| hit.y).reduce(f64::max) {
            Some(y) if y >= high - 1e-9 => Footing::Buried,
            Some(y) => Footing::Floor((y / self.cell - 1e-6).ceil() * self.cell),
            None => Footing::Air,
        }
    }

    /// How it lies as a plank would: on the two supports whose line is highest under its middle.
    fn lean(&self, origin: DVec3, ground: &dyn Ground) -> Option<Lean> {
        let (middle, length) = ((self.left + self.right) / 2.0, self.right - self.left);
        let support = |share: f64| {
            let at = |y| DVec3::new(middle + share * length, y, 0.0);
            ground.cast(at(self.clearance()), at(self.foot - length)).map(DVec3::truncate)
        };
        let [lefts, rights] = [-1.0, 1.0].map(|side| SUPPORTS.map(|share| support(side * share)));
        let lines = lefts.iter().flatten().flat_map(|left| {
            rights.iter().flatten().map(move |right| {
                let slope = (right.y - left.y) / (right.x - left.x);
                (left.y + slope * (middle - left.x), slope)
            })
        });
        let (height, slope) = lines.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let seat =
            height + slope * (origin.x - middle) + (origin.y - self.foot) * libm::hypot(1.0, slope);
        (slope.abs() <= STEEPEST_LEAN)
            .then(|| Lean { tilt: libm::atan(slope).to_degrees(), sink: origin.y - seat })
    }

    /// The height up to which ground under its ends is a slope, and no wall.
    fn clearance(&self) -> f64 {
        (self.foot + self.climb + self.overhang()).min(self.top - self.cell / 2.0)
    }

    fn meets_wall(&self, x: f64, ground: &dyn Ground) -> bool {
        let (low, high) = (self.clearance(), self.top - self.cell / 2.0);
        ground.cast(DVec3::new(x, low, 0.0), DVec3::new(x, high, 0.0)).is_some()
    }
}

impl World {
    /// The share of its top speed that the ground leaves a unit.
    pub(super) fn traction(&self, body: &Body, ground: &dyn Ground) -> f64 {
        let [under, feet, _] = touched_points(body, ground);
        let (under, feet) = (ground.medium(under), ground.medium(feet));
        (1.0 - DRAG * under.friction.clamp(0.0, 1.0)) * if feet.liquid { 1.0 - DRAG } else { 1.0 }
    }

    /// Where a level step leads, up or down a slope, unless the ground is in the way.
    pub(super) fn stepped(
        &self,
        body: &Body,
        from: &Pose,
        step: DVec2,
        ground: &dyn Ground,
    ) -> Option<Pose> {
        let ahead = from.moved(lifted(step));
        let Some(cell) = ground.cell_size() else { return Some(ahead) };
        let stance = Stance::new(body, &ahead, cell);
        if stance.meets_wall(if step.x > 0.0 { stance.right } else { stance.left }, ground) {
            return None;
        }
        match stance.footing(if body.motion.fall_speed > 0.0 { 0.0 } else { stance.climb }, ground)
        {
            Footing::Buried => None,
            Footing::Floor(floor) => Some(standing(body, &ahead, floor)),
            Footing::Air => Some(ahead),
        }
    }

    /// `pose`, lifted onto the ground if it is inside it.
    pub(super) fn unburied(&self, body: &Body, mut pose: Pose, ground: &dyn Ground) -> Pose {
        let Some(cell) = ground.cell_size() else { return pose };
        let start = pose;
        for _ in 0..1 << 14 {
            let stance = Stance::new(body, &pose, cell);
            match stance.footing(0.0, ground) {
                Footing::Buried => pose = pose.moved(DVec3::Y * stance.climb),
                Footing::Floor(floor) => return standing(body, &pose, floor),
                Footing::Air => return pose,
            }
        }
        start
    }

    pub(crate) fn fall(&mut self, unit: UnitId, ground: &dyn Ground) -> Option<()> {
        let cell = self.state.is_side_on.then(|| ground.cell_size())??;
        let body = self
            .state
            .units
            .get(unit)
            .filter(|body| body.ride.is_none() && !body.blueprint.is_fleeting())?;
        let stance = Stance::new(body, &body.pose, cell);
        if ground.extent().is_some_and(|(min, _)| stance.top < min.y) {
            self.remove(unit);
            return None;
        }
        let fastest =
            if ground.medium(body.centre()).liquid { SINKING_SPEED } else { FASTEST_FALL };
        let speed =
            (body.motion.fall_speed + self.state.gravity * FRAME_SECONDS).clamp(0.0, fastest);
        let footing = stance.footing(speed * FRAME_SECONDS + cell / 2.0, ground);
        let leans = matches!(footing, Footing::Floor(_))
            && (body.is(ObjectType::Vehicle) || body.is(ObjectType::Wreckage));
        let (mut pose, mut speed) = match footing {
            Footing::Buried => (body.pose, 0.0),
            Footing::Floor(floor) => (standing(body, &body.pose, floor), 0.0),
            Footing::Air => (body.pose.moved(DVec3::NEG_Y * speed * FRAME_SECONDS), speed),
        };
        // It lands on other units too.
        if pose != body.pose && self.obstacle(unit, body, &pose).is_some() {
            (pose, speed) = (body.pose, 0.0);
        }
        let lean = leans.then(|| Stance::new(body, &pose, cell).lean(pose.position, ground));
        let motion = &mut self.state.units.get_mut(unit)?.motion;
        (motion.fall_speed, motion.lean) = (speed, lean.flatten().unwrap_or_default());
        self.put(unit, pose)
    }
}

fn standing(body: &Body, pose: &Pose, floor: f64) -> Pose {
    let mut pose = *pose;
    pose.position.y = floor - body.blueprint.foot();
    pose
}

/// Where a unit meets materials: just under its feet, at its feet, and at its centre.
pub(super) fn touched_points(body: &Body, ground: &dyn Ground) -> [DVec3; 3] {
    let (centre, margin) = (body.centre(), ground.cell_size().unwrap_or(0.1) / 2.0);
    let foot = body.pose.position.y + body.blueprint.foot();
    [centre.with_y(foot - margin), centre.with_y(foot + margin), centre]
}
