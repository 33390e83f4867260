//! Reads and writes the lines that scale, scroll and turn texture coordinates.

use erdwerk_model::{UvMotion, Wave, WaveForm, WaveTarget};
use glam::{Mat3, Vec3};

use super::write::{numbers, word};
use crate::script::{Args, Properties};

const TARGETS: [(&str, WaveTarget); 5] = [
    ("scroll_x", WaveTarget::ScrollU),
    ("scroll_y", WaveTarget::ScrollV),
    ("scale_x", WaveTarget::ScaleU),
    ("scale_y", WaveTarget::ScaleV),
    ("rotate", WaveTarget::Rotation),
];

const FORMS: [(&str, WaveForm); 5] = [
    ("sine", WaveForm::Sine),
    ("triangle", WaveForm::Triangle),
    ("square", WaveForm::Square),
    ("sawtooth", WaveForm::Sawtooth),
    ("inverse_sawtooth", WaveForm::InverseSawtooth),
];

impl Properties for UvMotion {
    fn set(&mut self, keyword: &str, args: Args) -> Option<()> {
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
                self.waves[args.choice(&TARGETS)? as usize] = Some(wave);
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

/// The lines that would be read as `motion`.
pub(crate) fn settings(motion: &UvMotion) -> Vec<String> {
    let mut lines = vec![
        format!("scale {}", numbers(motion.scale.to_array())),
        format!("scroll {}", numbers(motion.scroll.to_array())),
        format!("rotate {}", motion.rotation * 360.0),
        format!("scroll_anim {}", numbers(motion.scroll_speed.to_array())),
        format!("rotate_anim {}", motion.rotation_speed),
    ];
    lines.extend(TARGETS.iter().filter_map(|&(name, target)| {
        let Wave { form, base, frequency, phase, amplitude } = motion.waves[target as usize]?;
        Some(format!(
            "wave_xform {name} {} {base} {frequency} {phase} {amplitude}",
            word(&FORMS, form)
        ))
    }));
    lines.extend(motion.fixed.map(|matrix| {
        let [upper, lower] =
            [0, 1].map(|index| matrix.row(index)).map(|row| numbers([row.x, row.y, 0.0, row.z]));
        format!("transform {upper} {lower} 0 0 1 0 0 0 0 1")
    }));
    lines
}
