//! All that game logic knows of the ground.

use glam::DVec3;

/// What units stand on and shots run into. Lengths are in metres, and Y is up.
pub trait Ground {
    /// The size of a cell, if this is a landscape seen from the side.
    ///
    /// Units then stay in the plane z = 0, climb and fall. Otherwise they move freely and keep their height.
    fn cell_size(&self) -> Option<f64>;

    /// In m/s², downwards.
    fn gravity(&self) -> f64;

    /// The first solid point on the way from one point to another.
    fn cast(&self, from: DVec3, to: DVec3) -> Option<DVec3>;

    /// What is at a point.
    fn medium(&self, at: DVec3) -> Medium;

    /// Leaves a crater.
    fn blast(&mut self, _at: DVec3, _radius: f64) {}

    /// Removes the cell at a point if it is inflammable, and says whether it was.
    fn burn(&mut self, _at: DVec3) -> bool {
        false
    }

    /// The lowest and the highest corner. Units stay between the sides, and are removed below the bottom.
    fn extent(&self) -> Option<(DVec3, DVec3)> {
        None
    }
}

/// How a material acts on units. The default is air; set its fields for anything else.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Medium {
    /// It carries units and stops shots.
    pub solid: bool,
    /// It halves their speed, and they sink slowly.
    pub liquid: bool,
    /// It sets them alight.
    pub incendiary: bool,
    /// It puts them and flames out.
    pub extinguisher: bool,
    /// Flames feed on it.
    pub inflammable: bool,
    /// From 0 to 1, at which units on it have half their speed.
    pub friction: f64,
    /// From 0 to 1: how fast it eats hit points.
    pub corrosive: f64,
}

/// The endless plane y = 0.
#[derive(Clone, Copy, Debug, Default)]
#[expect(clippy::exhaustive_structs, reason = "the plane has nothing to set")]
pub struct FlatGround;

/// A shot along the surface is not stopped by rounding.
const SURFACE: f64 = -1e-6;

impl Ground for FlatGround {
    fn cell_size(&self) -> Option<f64> {
        None
    }

    fn gravity(&self) -> f64 {
        9.81
    }

    fn cast(&self, from: DVec3, to: DVec3) -> Option<DVec3> {
        (from.y >= SURFACE && to.y < SURFACE)
            .then(|| from.lerp(to, (from.y - SURFACE) / (from.y - to.y)).with_y(0.0))
    }

    fn medium(&self, at: DVec3) -> Medium {
        Medium { solid: at.y < SURFACE, ..Medium::default() }
    }
}
