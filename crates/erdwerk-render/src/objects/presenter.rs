//! Shows a whole world of units.

use super::Cast;
use super::gunfire::Gunfire;
use super::playback::Playback;
use crate::{Camera, Line, Stage};
use erdwerk_model::playable_seconds;
use erdwerk_play::World;
use erdwerk_present::WorldView;
use glam::{Vec3, Vec4};

/// A [`WorldView`] with its materials loaded, and with its particles and shots in the air.
#[derive(Clone, Debug)]
pub struct Presenter {
    cast: Cast,
    view: WorldView,
    playback: Playback,
    gunfire: Gunfire,
}

impl Presenter {
    /// A presenter that has seen nothing yet. Make a new one after a rewind.
    pub fn new(cast: Cast) -> Self {
        Self {
            cast,
            view: WorldView::default(),
            playback: Playback::default(),
            gunfire: Gunfire::new(),
        }
    }

    /// Takes on edits from the next step on.
    pub fn set_cast(&mut self, cast: Cast) {
        self.cast = cast;
    }

    /// Catches up with `world`, in which `seconds` have passed. Call it after every step.
    pub fn advance(&mut self, world: &World, seconds: f32) {
        let events = self.view.advance(&self.cast, world, seconds);
        self.playback.advance(
            &self.cast,
            &events,
            self.view.units().map(|(_, view)| view),
            seconds,
        );
        self.gunfire.advance(&self.view, playable_seconds(seconds));
    }

    /// Adds every unit and shot. Parts are tagged with the index of their unit's id, or of its
    /// carrier's.
    pub fn show(&self, stage: &mut Stage) {
        for (id, view) in self.view.units() {
            self.playback.show_parts(view, stage, id.index() as u32);
        }
        self.playback.show_particles(stage);
        self.gunfire.show(&self.view, stage);
    }

    /// Adds a bar of hit points over each unit that is hurt but not destroyed.
    pub fn show_health(&self, stage: &mut Stage, world: &World, camera: &Camera) {
        let half_bar = camera.rotation() * Vec3::X * camera.visible_height() * 0.035;
        for unit in world.units().filter(|unit| unit.is_outside()) {
            let share = (unit.hit_points() / unit.max_hit_points()) as f32;
            if share > 0.0 && share < 1.0 {
                let height = unit.blueprint().geometry.shape.bounds().max.y as f32;
                let middle = unit.position().as_vec3() + Vec3::Y * (height + half_bar.length());
                let (left, right) = (middle - half_bar, middle + half_bar);
                let colour =
                    Vec3::new(2.0 - 2.0 * share, 1.7 * share + 0.1, 0.2).min(Vec3::splat(0.9));
                stage.lines.extend([
                    Line::new(left, right, Vec4::new(0.1, 0.1, 0.12, 0.8)).width(5.0).on_top(),
                    Line::new(left, left.lerp(right, share), colour.extend(1.0))
                        .width(3.0)
                        .on_top(),
                ]);
            }
        }
    }
}
