//! Driving and walking: turn, speed up, slide round others, brake.

use glam::{DVec2, DVec3};

use super::room::Obstacle;
use crate::body::{Body, Motion};
use crate::space::{Pose, bearing, level, lifted, wrap};
use crate::{EventKind, FRAME_SECONDS, Ground, Order, Refusal, UnitId, World};

/// A unit gives up after being blocked for this many frames without coming nearer: 20 seconds.
const PATIENCE: u32 = 714;
/// At the edge of a crowd that has gathered at its goal, half a second is enough.
const PATIENCE_IN_CROWD: u32 = 18;
/// A unit keeps to its side of a detour until it has gone straight for this many steps.
const DETOUR_MEMORY: i8 = 20;
/// A goal this near is reached.
const NEAR: f64 = 0.01;

/// One frame of a unit's way, while it is worked out.
struct Leg<'a> {
    world: &'a World,
    unit: UnitId,
    body: &'a Body,
    pose: Pose,
    motion: Motion,
    is_blocked: bool,
    blocker: Option<Obstacle<'a>>,
}

impl World {
    pub(crate) fn travel(&mut self, unit: UnitId, ground: &dyn Ground) -> Option<()> {
        let body = self.state.units.get(unit)?;
        if body.errand.is_none() && !body.motion.is_moving || body.ride.is_some() {
            return None;
        }
        let goal = match body.errand {
            Some(Order::Drive { to }) => Some(to),
            Some(Order::Board { into, seat }) => self.approach(unit, into, seat),
            _ => None,
        };
        let body = self.state.units.get(unit).filter(|body| body.ride.is_none())?;
        let goal = goal.map(|goal| level(self.within_ground(goal, ground)));
        let mut leg = Leg {
            world: self,
            unit,
            body,
            pose: body.pose,
            motion: body.motion,
            is_blocked: false,
            blocker: None,
        };
        if body.is_working() && body.blueprint.object.movable && body.has_needed_driver() {
            leg.head_for(goal, ground);
        } else {
            leg.motion.speed = 0.0;
        }
        let outcome = goal.and_then(|goal| leg.outcome(goal));
        let Leg { pose, mut motion, .. } = leg;
        motion.is_moving = pose != body.pose;
        let is_there = matches!(outcome, Some(EventKind::Arrived));
        motion.reached =
            goal.filter(|_| is_there).or(motion.reached.filter(|_| body.errand.is_none()));
        let body = self.state.units.get_mut(unit)?;
        body.motion = motion;
        if let Some(outcome) = outcome {
            (body.errand, body.motion.speed, body.motion.detour) = (None, 0.0, 0);
            self.report(unit, outcome);
        }
        self.put(unit, pose)
    }

    fn within_ground(&self, goal: DVec3, ground: &dyn Ground) -> DVec3 {
        let goal =
            ground.extent().map_or(goal, |(min, max)| goal.with_x(goal.x.max(min.x).min(max.x)));
        if self.state.is_side_on { goal.with_z(0.0) } else { goal }
    }
}

impl Leg<'_> {
    /// With no goal, it rolls to a stop.
    fn head_for(&mut self, goal: Option<DVec2>, ground: &dyn Ground) {
        let object = &self.body.blueprint.object;
        let way =
            goal.map(|goal| goal - level(self.pose.position)).filter(|way| way.length() > NEAR);
        let is_wedged = way.is_some_and(|way| !self.turn_towards(way));
        let mut direction = self.pose.forward();
        let mut wanted = 0.0;
        if let Some(way) = way {
            let (distance, towards) = (way.length(), way.normalize());
            let (ahead, aside) = (direction.dot(towards), direction.perp_dot(towards).abs());
            // No faster than lets it stop at the goal, or than puts the goal inside its turning circle.
            let braking = (2.0 * object.acceleration * distance).sqrt();
            let cornering = if aside > 1e-9 {
                object.turn_speed.to_radians() * distance / (3.0 * aside)
            } else {
                f64::MAX
            };
            let top = object.move_speed * self.world.traction(self.body, ground);
            wanted = (top * ahead.max(0.0)).min(braking).min(cornering);
            if is_wedged {
                (direction, wanted) = (towards, (top / 2.0).min(braking));
            } else if self.world.state.is_side_on && aside > 1e-9 {
                wanted = 0.0;
            }
        }
        if self.world.state.is_side_on {
            direction.y = 0.0;
        }
        let change = object.acceleration * FRAME_SECONDS;
        self.motion.speed += (wanted - self.motion.speed).clamp(-change, change);
        let length = (self.motion.speed * FRAME_SECONDS).min(way.map_or(f64::MAX, DVec2::length));
        // In steps no longer than itself, so that it jumps over nothing.
        let longest =
            ground.cell_size().map_or(self.body.blueprint.footprint.reach, |cell| cell * 2.0);
        let steps = (length / longest.max(0.01)).ceil().min(64.0);
        for _ in 0..steps as u32 {
            self.advance(direction * length / steps, ground);
        }
    }

    /// Returns false if there is no room to turn.
    fn turn_towards(&mut self, way: DVec2) -> bool {
        let (most, goal) =
            (self.body.blueprint.object.turn_speed * FRAME_SECONDS, bearing(lifted(way)));
        let error = wrap(goal - self.pose.heading());
        if error.abs() < 1e-9 {
            return true;
        }
        let turned = Pose::new(
            self.pose.position,
            if error.abs() <= most { goal } else { self.pose.heading() + most.copysign(error) },
        );
        let pushes = if self.world.state.is_side_on { 0 } else { 1 };
        let Some(pose) = self.world.nudged(self.unit, self.body, turned, pushes) else {
            return false;
        };
        self.motion.turned += error.clamp(-most, most);
        self.pose = pose;
        true
    }

    fn advance(&mut self, step: DVec2, ground: &dyn Ground) {
        let (world, from) = (self.world, self.pose);
        let ahead = world.stepped(self.body, &from, step, ground);
        let blocker = ahead.and_then(|ahead| world.obstacle(self.unit, self.body, &ahead));
        let reached = match blocker {
            None => ahead,
            Some(_) if world.state.is_side_on => None,
            Some(obstacle) => self.slide(step, obstacle),
        };
        if blocker.is_none() {
            self.motion.detour -= self.motion.detour.signum();
        }
        self.is_blocked |= ahead.is_none() || blocker.is_some();
        self.blocker = blocker.or(self.blocker);
        match reached {
            Some(pose) => {
                self.motion.distance += step.length().copysign(step.dot(from.forward()));
                self.pose = pose;
            }
            None => self.motion.speed = 0.0,
        }
    }

    /// Follows the outline of what is in the way, keeping to one side until the way is clear.
    fn slide(&mut self, step: DVec2, obstacle: Obstacle) -> Option<Pose> {
        let passes = step.perp_dot(level(obstacle.body.centre() - self.pose.position));
        let side = match self.motion.detour.signum() {
            0 if passes > 1e-9 => 1,
            0 => -1,
            side => side,
        };
        self.motion.detour = side * DETOUR_MEMORY;
        let mut normal = obstacle.contact.normal;
        for _ in 0..3 {
            let along = lifted(normal.perp() * f64::from(side) * step.length());
            let aside = self.pose.moved(along);
            let Some(next) = self.world.obstacle(self.unit, self.body, &aside) else {
                return Some(aside);
            };
            // Round a corner the straight line cuts in a little. In a nook the next outline is followed.
            let pushed = self.world.pushed_out(self.body, &aside, next.body);
            let gains =
                (pushed.position - self.pose.position).dot(along) > along.length_squared() / 4.0;
            if gains && self.world.obstacle(self.unit, self.body, &pushed).is_none() {
                return Some(pushed);
            }
            normal = next.contact.normal;
        }
        self.motion.detour = -side * DETOUR_MEMORY;
        None
    }

    /// How the errand ends, if it does.
    fn outcome(&mut self, goal: DVec2) -> Option<EventKind> {
        let way = goal - level(self.pose.position);
        let is_taken = |obstacle: Obstacle| {
            let (own, other) = (&self.body.blueprint.footprint, obstacle.body);
            other.errand.is_none()
                && own
                    .contact(&self.pose.moved(lifted(way)), &other.blueprint.footprint, &other.pose)
                    .is_some()
        };
        let has_gathered = |Obstacle { body: other, .. }: Obstacle| {
            let reach = self.body.blueprint.footprint.reach + other.blueprint.footprint.reach;
            other.errand.is_none()
                && other.motion.reached.is_some_and(|theirs| theirs.distance(goal) < reach)
                && self.motion.progress.is_some_and(|(_, waited)| waited > PATIENCE_IN_CROWD)
        };
        if matches!(self.body.errand, Some(Order::Drive { .. }))
            && (way.length() <= NEAR
                || self.blocker.is_some_and(|it| is_taken(it) || has_gathered(it)))
        {
            return Some(EventKind::Arrived);
        }
        let (nearest, waited) = match self.motion.progress {
            Some((nearest, waited)) if nearest <= way.length() + NEAR => {
                (nearest, waited.saturating_add(self.is_blocked.into()))
            }
            _ => (way.length(), 0),
        };
        self.motion.progress = Some((nearest, waited));
        (waited > PATIENCE).then_some(EventKind::OrderFailed { reason: Refusal::Blocked })
    }
}
