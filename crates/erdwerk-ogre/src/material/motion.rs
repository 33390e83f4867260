//! Scaling, scrolling and turning of texture coordinates.

use std::f32::consts::TAU;

use glam::{Mat3, Vec2, Vec3};

use super::write::{numbers, word};
use crate::script::Args;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Motion {
    scale: Vec2,
    scroll: Vec2,
    /// In turns.
    rotation: f32,
    scroll_speed: Vec2,
    rotation_speed: f32,
    /// For each [`Driven`] value, the wave that replaces it.
    waves: [Option<Wave>; 5],
    /// Replaces all the rest.
    fixed: Option<Mat3>,
}

#[derive(Clone, Copy)]
enum Driven {
    ScrollU,
    ScrollV,
    ScaleU,
    ScaleV,
    Rotation,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Wave {
    form: Form,
    base: f32,
    frequency: f32,
    phase: f32,
    amplitude: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Form {
    Sine,
    Triangle,
    Square,
    Sawtooth,
    InverseSawtooth,
}

const DRIVEN: [(&str, Driven); 5] = [
    ("scroll_x", Driven::ScrollU),
    ("scroll_y", Driven::ScrollV),
    ("scale_x", Driven::ScaleU),
    ("scale_y", Driven::ScaleV),
    ("rotate", Driven::Rotation),
];

const FORMS: [(&str, Form); 5] = [
    ("sine", Form::Sine),
    ("triangle", Form::Triangle),
    ("square", Form::Square),
    ("sawtooth", Form::Sawtooth),
    ("inverse_sawtooth", Form::InverseSawtooth),
];

impl Wave {
    fn at(self, seconds: f32) -> f32 {
        let turn = (seconds * self.frequency + self.phase).rem_euclid(1.0);
        let height = match self.form {
            Form::Sine => (turn * TAU).sin().midpoint(1.0),
            Form::Triangle => 1.0 - 2.0 * ((turn + 0.25).fract() - 0.5).abs(),
            Form::Square => f32::from(turn <= 0.5),
            Form::Sawtooth => turn,
            Form::InverseSawtooth => 1.0 - turn,
        };
        self.base + height * self.amplitude
    }
}

impl Default for Motion {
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

impl Motion {
    pub(crate) fn matrix(&self, seconds: f32) -> Mat3 {
        if let Some(fixed) = self.fixed {
            return fixed;
        }
        let value = |driven: Driven, otherwise| {
            self.waves[driven as usize].map_or(otherwise, |wave| wave.at(seconds))
        };
        // The picture moves forwards, so the coordinates move backwards.
        let moved = |start: f32, speed: f32| {
            if speed == 0.0 { start } else { (-speed * seconds).rem_euclid(1.0) }
        };
        let scroll = Vec2::new(
            value(Driven::ScrollU, moved(self.scroll.x, self.scroll_speed.x)),
            value(Driven::ScrollV, moved(self.scroll.y, self.scroll_speed.y)),
        );
        let scale =
            Vec2::new(value(Driven::ScaleU, self.scale.x), value(Driven::ScaleV, self.scale.y));
        let shrink = Vec2::select(scale.cmpeq(Vec2::ZERO), Vec2::ONE, scale.recip());
        let angle = value(Driven::Rotation, moved(self.rotation, self.rotation_speed)) * TAU;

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

    /// The lines that [`Self::set`] would make it from.
    pub(crate) fn settings(&self) -> Vec<String> {
        let mut lines = vec![
            format!("scale {}", numbers(self.scale.to_array())),
            format!("scroll {}", numbers(self.scroll.to_array())),
            format!("rotate {}", self.rotation * 360.0),
            format!("scroll_anim {}", numbers(self.scroll_speed.to_array())),
            format!("rotate_anim {}", self.rotation_speed),
        ];
        lines.extend(DRIVEN.iter().filter_map(|&(name, driven)| {
            let Wave { form, base, frequency, phase, amplitude } = self.waves[driven as usize]?;
            Some(format!(
                "wave_xform {name} {} {base} {frequency} {phase} {amplitude}",
                word(&FORMS, form)
            ))
        }));
        lines.extend(self.fixed.map(|matrix| {
            let [upper, lower] = [0, 1]
                .map(|index| matrix.row(index))
                .map(|row| numbers([row.x, row.y, 0.0, row.z]));
            format!("transform {upper} {lower} 0 0 1 0 0 0 0 1")
        }));
        lines
    }

    /// `None` if the values do not fit the keyword. Unknown keywords are skipped.
    pub(crate) fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
        match keyword {
            "scale" => self.scale = args.vec2()?,
            "scroll" => self.scroll = args.vec2()?,
            "rotate" => self.rotation = args.number()? / 360.0,
            "scroll_anim" => self.scroll_speed = args.vec2()?,
            "rotate_anim" => self.rotation_speed = args.number()?,
            "wave_xform" => {
                let [base, frequency, phase, amplitude] = args.from(2).numbers()?;
                let wave =
                    Wave { form: args.from(1).choice(&FORMS)?, base, frequency, phase, amplitude };
                self.waves[args.choice(&DRIVEN)? as usize] = Some(wave);
            }
            "transform" => {
                let rows: [f32; 16] = args.numbers()?;
                let column = |index: usize, last| Vec3::new(rows[index], rows[index + 4], last);
                self.fixed = Some(Mat3::from_cols(column(0, 0.0), column(1, 0.0), column(3, 1.0)));
            }
            _ => {}
        }
        Some(())
    }
}
