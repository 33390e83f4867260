//! `erdwerk render`

mod maps;
mod subject;

use crate::choices::ChoiceFlags;
use crate::output::{Failure, Outcome, Status, remark, report, say, say_json};
use crate::picture::{Format, parse_pair, parse_size};
use crate::shared::{Force, Shared};
use erdwerk_paint::{Gif, encode_png};
use erdwerk_picture::RgbaImage;
use erdwerk_render::{Camera, Renderer, Subject, Theme};
use erdwerk_scene::scenario::Scenario;
use erdwerk_source::Diagnostic;
use erdwerk_source::wording::count;
use indicatif::ProgressIterator;
use serde_json::json;
use std::f32::consts::TAU;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  erdwerk render objects/Tank.object.toml --out tank.png
  erdwerk render objects/Tank.object.toml --state move --crew --out tank.gif
  erdwerk render Objects.ocd/Clonk.ocd/Graphics.mesh --animation Walk --out walk.gif
  erdwerk render openclonk/Worlds.ocf/GoldRush.ocs --seeds 12 --parameter MapSize=3";

const FRAME_SECONDS: f32 = 0.04;
const TURNTABLE_SECONDS: f32 = 3.2;
/// Longer films get fewer frames a second.
const MAX_FRAMES: f32 = 250.0;

/// Draw a mesh, an object, a material, a particle system or a scenario's maps
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A mesh (.mesh, .gltf, .glb, .obj), an .object.toml, .material or .particle file, or a scenario
    file: PathBuf,
    /// A .png, or a .gif of the state or animation; of a turntable, if there is neither [default for a scenario: NAME-maps.png]
    #[arg(long, value_name = "PICTURE")]
    out: Option<PathBuf>,
    /// Width and height in pixels [default: 960x720, for a GIF 480x360, for maps up to 1920x1440]
    #[arg(long, value_name = "WxH", value_parser = parse_size)]
    size: Option<[u32; 2]>,
    /// An animation state of the object (repeatable)
    #[arg(long, value_name = "NAME")]
    state: Vec<String>,
    /// An animation of the mesh, or of the object's meshes
    #[arg(long, value_name = "NAME")]
    animation: Option<String>,
    /// The moment that a PNG shows, or that a GIF starts at
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds, allow_negative_numbers = true)]
    time: Option<f32>,
    /// Which material or particle system of the script [default: the first]
    #[arg(long)]
    name: Option<String>,
    /// The team whose colour is shown
    #[arg(long, default_value_t = 0, allow_negative_numbers = true)]
    team: i32,
    /// Fill the object's seats and turret slots
    #[arg(long)]
    crew: bool,
    /// Aim the object's guns, in degrees to the left and up
    #[arg(long, value_name = "YAW,PITCH", value_parser = parse_angles, allow_hyphen_values = true)]
    aim: Option<[f32; 2]>,
    /// Look from this side, in degrees: 0,0 is from +Z, 90,0 from +X, 0,90 from above
    #[arg(long, value_name = "YAW,PITCH", value_parser = parse_angles, allow_hyphen_values = true)]
    view: Option<[f32; 2]>,
    /// Let a GIF go round while the state or animation plays
    #[arg(long)]
    turntable: bool,
    /// Use a dark background
    #[arg(long)]
    dark: bool,
    /// How many of a scenario's maps to draw, each from another seed [default: 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=100))]
    seeds: Option<u8>,
    /// The first of those seeds [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    choices: ChoiceFlags,
    /// A material group for the scenario; each overlays those before it (repeatable)
    #[arg(long, value_name = "PATH")]
    materials: Vec<PathBuf>,
    #[command(flatten)]
    force: Force,
}

/// The pictures to take.
struct Plan {
    size: [u32; 2],
    moments: Vec<f32>,
    frame_seconds: f32,
    turns: bool,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    let format = args.out.as_deref().map(Format::of).transpose()?;
    shared.require([&args.file])?;
    if Scenario::is_scenario(&shared.vfs, &args.file) {
        return maps::run(&args, format, shared);
    } else if args.seeds.is_some()
        || args.seed.is_some()
        || args.choices.is_given()
        || !args.materials.is_empty()
    {
        return Err(Failure::usage(
            "seeds, players, parameters and material groups are for a scenario, and this is none",
        ));
    }
    let Some((out, format)) = args.out.as_ref().zip(format) else {
        return Err(Failure::usage("name the picture with `--out`, such as `--out picture.png`"));
    };
    args.force.overwrite().check(out)?;
    let (subject, problems) = subject::load(&args, shared)?;
    report(&problems);
    let is_one_showing = format == Format::Gif && args.time.is_none() && !args.turntable;
    let subject = if is_one_showing { subject.with_ending() } else { subject };

    let plan = match format {
        Format::Png => Plan::still(&args, &subject),
        Format::Gif => Plan::film(&args, &subject),
    };
    let pictures = shoot(subject, &args, &plan)?;
    let bytes = match format {
        Format::Png => encode_still(pictures)?,
        Format::Gif => encode_film(pictures, &plan)?,
    };
    args.force.overwrite().write(out, &bytes)?;

    let (out, [width, height], frames) = (out.display(), plan.size, plan.moments.len());
    if shared.json {
        say_json(
            &json!({ "out": out.to_string(), "width": width, "height": height, "frames": frames }),
        )?;
    } else {
        say(format!("Wrote {out} ({width}x{height}, {})", count(frames, "frame")))?;
    }
    Ok(Status::faulty_if(problems.iter().any(Diagnostic::is_error)))
}

impl Plan {
    fn still(args: &Args, subject: &Subject) -> Self {
        Self {
            size: args.size.unwrap_or([960, 720]),
            moments: vec![args.time.unwrap_or_else(|| subject.best_moment())],
            frame_seconds: 0.0,
            turns: false,
        }
    }

    fn film(args: &Args, subject: &Subject) -> Self {
        let seconds = match subject.duration() {
            // Whole rounds of the animation, so that the GIF loops without a jump.
            Some(round) if args.turntable => (TURNTABLE_SECONDS / round).ceil() * round,
            Some(round) => round,
            None => TURNTABLE_SECONDS,
        };
        let frames = (seconds / FRAME_SECONDS).round().clamp(2.0, MAX_FRAMES);
        let (start, frame_seconds) = (args.time.unwrap_or(0.0), seconds / frames);
        Self {
            size: args.size.unwrap_or([480, 360]),
            moments: (0..frames as u32).map(|frame| start + frame as f32 * frame_seconds).collect(),
            frame_seconds,
            turns: args.turntable || subject.duration().is_none(),
        }
    }
}

/// Takes the plan's pictures, each when it is asked for.
fn shoot(
    mut subject: Subject,
    args: &Args,
    plan: &Plan,
) -> Result<impl ExactSizeIterator<Item = Result<RgbaImage, Failure>>, Failure> {
    let mut renderer = Renderer::headless().map_err(Failure::usage)?;
    let target = renderer.target(plan.size).map_err(Failure::usage)?;
    let viewpoint = args
        .view
        .map_or_else(|| subject.viewpoint(), |[yaw, pitch]| Camera::from_angles(yaw, pitch));
    let framing = subject.frame(viewpoint, &plan.moments, plan.turns, target.aspect());
    if subject.clone().stage_at(plan.moments[plan.moments.len() / 2]).bounds().is_none() {
        remark(format!("warning: `{}` has no vertex or particle to show", args.file.display()));
    }
    let turn = if plan.turns { -TAU / plan.moments.len() as f32 } else { 0.0 };
    let mut camera = framing.camera;
    Ok(plan.moments.iter().map(move |&moment| {
        let mut stage = subject.stage_at(moment);
        stage.ground = framing.ground;
        if args.dark {
            stage.theme = Theme::Dark;
        }
        renderer.draw(&stage, &camera, &target).map_err(Failure::usage)?;
        camera.orbit(turn, 0.0);
        renderer.read(&target).map_err(Failure::usage)
    }))
}

fn encode_still(
    mut pictures: impl Iterator<Item = Result<RgbaImage, Failure>>,
) -> Result<Vec<u8>, Failure> {
    encode_png(&pictures.next().transpose()?.unwrap_or_default()).map_err(Failure::usage)
}

fn encode_film(
    pictures: impl ExactSizeIterator<Item = Result<RgbaImage, Failure>>,
    plan: &Plan,
) -> Result<Vec<u8>, Failure> {
    let shown_for = Duration::from_secs_f32(plan.frame_seconds.clamp(0.02, 60.0));
    let mut gif = Gif::new();
    for picture in pictures.progress() {
        gif.push(&picture?, shown_for).map_err(Failure::usage)?;
    }
    gif.finish().map_err(Failure::usage)
}

fn parse_angles(text: &str) -> Result<[f32; 2], &'static str> {
    let angles = parse_pair(text, &[',']);
    angles
        .filter(|[yaw, pitch]: &[f32; 2]| yaw.is_finite() && pitch.abs() <= 90.0)
        .ok_or("give two angles in degrees, the second from -90 to 90, such as 45,20")
}

fn parse_seconds(text: &str) -> Result<f32, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..=1e6).contains(seconds));
    seconds.ok_or("give seconds from 0 to 1000000, such as 0.5")
}
