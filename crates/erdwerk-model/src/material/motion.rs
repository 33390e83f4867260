//! Scaling, scrolling and turning of texture coordinates.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2};

/// What happens to a unit's texture coordinates: a scale about the centre, a scroll, then a turn.
#[derive(Clone, Debug, PartialEq)]
pub struct UvMotion {
    /// How large the picture appears.
    pub scale: Vec2,
    /// Added to the coordinates.
    pub scroll: Vec2,
    /// In turns.
    pub rotation: f32,
    /// Pictures a second. An axis that has a speed ignores `scroll`.
    pub scroll_speed: Vec2,
    /// Turns a second. If there is a speed, `rotation` is ignored.
    pub rotation_speed: f32,
    /// For each [`WaveTarget`], the wave that replaces its value.
    pub waves: [Option<Wave>; 5],
    /// A matrix that replaces all the rest.
    pub fixed: Option<Mat3>,
}

/// A value of a [`UvMotion`] that can follow a wave.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub enum WaveTarget {
    ScrollU,
    ScrollV,
    ScaleU,
    ScaleV,
    Rotation,
}

/// A value that swings between `base` and `base + amplitude`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "`frequency` is in periods a second, and `phase` in periods")]
pub struct Wave {
    pub form: WaveForm,
    pub base: f32,
    pub frequency: f32,
    pub phase: f32,
    pub amplitude: f32,
}

/// The shape of a [`Wave`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum WaveForm {
    Sine,
    Triangle,
    Square,
    Sawtooth,
    InverseSawtooth,
}

impl Wave {
    fn at(self, seconds: f32) -> f32 {
        let turn = (seconds * self.frequency + self.phase).rem_euclid(1.0);
        let height = match self.form {
            WaveForm::Sine => (turn * TAU).sin().midpoint(1.0),
            WaveForm::Triangle => 1.0 - 2.0 * ((turn + 0.25).fract() - 0.5).abs(),
            WaveForm::Square => f32::from(turn <= 0.5),
            WaveForm::Sawtooth => turn,
            WaveForm::InverseSawtooth => 1.0 - turn,
        };
        self.base + height * self.amplitude
    }
}

impl Default for UvMotion {
    fn default() -> Self {
        let still = Vec2::ZERO;
        Self {
            scale: Vec2::ONE,
            scroll: still,
            rotation: 0.0,
            scroll_speed: still,
            rotation_speed: 0.0,
            waves: [None; 5],
            fixed: None,
        }
    }
}

impl UvMotion {
    pub(crate) fn matrix(&self, seconds: f32) -> Mat3 {
        if let Some(fixed) = self.fixed {
            return fixed;
        }
        let value = |target: WaveTarget, otherwise| {
            self.waves[target as usize].map_or(otherwise, |wave| wave.at(seconds))
        };
        // The picture moves forwards, so the coordinates move backwards.
        let moved = |start: f32, speed: f32| {
            if speed == 0.0 { start } else { (-speed * seconds).rem_euclid(1.0) }
        };
        let scroll = Vec2::new(
            value(WaveTarget::ScrollU, moved(self.scroll.x, self.scroll_speed.x)),
            value(WaveTarget::ScrollV, moved(self.scroll.y, self.scroll_speed.y)),
        );
        let scale = Vec2::new(
            value(WaveTarget::ScaleU, self.scale.x),
            value(WaveTarget::ScaleV, self.scale.y),
        );
        let shrink = Vec2::select(scale.cmpeq(Vec2::ZERO), Vec2::ONE, scale.recip());
        let angle = value(WaveTarget::Rotation, moved(self.rotation, self.rotation_speed)) * TAU;

        let about_centre = |matrix| {
            Mat3::from_translation(Vec2::splat(0.5))
                * matrix
                * Mat3::from_translation(Vec2::splat(-0.5))
        };
        about_centre(Mat3::from_angle(angle))
            * Mat3::from_translation(scroll)
            * about_centre(Mat3::from_scale(shrink))
    }

    pub(crate) fn is_animated(&self) -> bool {
        let has_speed = self.scroll_speed != Vec2::ZERO || self.rotation_speed != 0.0;
        self.fixed.is_none() && (has_speed || self.waves.iter().any(Option::is_some))
    }
}
