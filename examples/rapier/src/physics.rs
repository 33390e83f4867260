//! The glue between a landscape and rapier. Copy this file into your game.
//!
//! Both use cells as their unit, with y growing downwards.

use std::collections::BTreeMap;

use erdwerk_landscape::{Landscape, MaterialId, Outlines, StampError};
use rapier2d::prelude::*;

/// Tells rapier how large things are, for its tolerances.
const CELLS_A_METRE: f32 = 16.0;
/// That of loose pixels, in cells a frame squared.
const GRAVITY: f32 = 0.2;

/// A rigid polygon that is stamped into the landscape.
pub struct Body {
    pub handle: RigidBodyHandle,
    /// Around its centre.
    shape: Vec<Vector>,
    /// Where it was last stamped.
    pub corners: Vec<[i32; 2]>,
}

pub struct Physics {
    pub world: PhysicsWorld,
    pub bodies: Vec<Body>,
    /// The colliders of each tile.
    pub ground: BTreeMap<[i32; 2], Vec<ColliderHandle>>,
    outlines: Outlines,
    body_material: MaterialId,
}

impl Physics {
    /// Bodies collide with `outlines`, and are stamped in `body_material`.
    pub fn new(outlines: Outlines, body_material: MaterialId) -> Self {
        let (mut world, frame) = (PhysicsWorld::new(), Landscape::FRAME.as_secs_f32());
        world.gravity = Vector::new(0.0, GRAVITY / (frame * frame));
        world.integration_parameters.dt = frame;
        world.integration_parameters.length_unit = CELLS_A_METRE;
        let outlines = outlines.without(body_material);
        Self { world, bodies: Vec::new(), ground: BTreeMap::new(), outlines, body_material }
    }

    pub fn add_box(&mut self, centre: Vector, half_size: Vector, angle: f32) {
        let (handle, _) = self.world.insert(
            RigidBodyBuilder::dynamic().translation(centre).rotation(angle),
            ColliderBuilder::cuboid(half_size.x, half_size.y).friction(0.8),
        );
        let signs = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let shape = signs.map(|signs| half_size * Vector::from(signs)).into();
        self.bodies.push(Body { handle, shape, corners: Vec::new() });
    }

    /// Call it once before each step of the landscape.
    pub fn step(&mut self, landscape: &mut Landscape) -> Result<(), StampError> {
        self.follow_ground(landscape);
        self.world.step();
        for body in &mut self.bodies {
            let pose = *self.world.bodies[body.handle].position();
            let cell = |&corner: &Vector| (pose * corner).round().as_ivec2().to_array();
            let corners = Vec::from_iter(body.shape.iter().map(cell));
            landscape.stamp(self.body_material, &body.corners, &corners)?;
            body.corners = corners;
        }
        Ok(())
    }

    /// Replaces the colliders of the tiles that changed. Rapier wakes the bodies that lay on them.
    fn follow_ground(&mut self, landscape: &Landscape) {
        for outline in self.outlines.update(landscape) {
            let colliders = self.ground.entry(outline.tile).or_default();
            for old in colliders.drain(..) {
                self.world.remove_collider(old);
            }
            for line in outline.lines {
                let points = line.iter().map(|&[x, y]| Vector::new(x as f32, y as f32));
                let collider = ColliderBuilder::polyline(points.collect(), None).friction(0.8);
                colliders.push(self.world.insert_collider(collider, None));
            }
        }
    }
}
