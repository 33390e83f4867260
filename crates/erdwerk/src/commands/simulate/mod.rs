//! `erdwerk simulate`

mod camera;
mod table;

use crate::output::{Failure, Outcome, Status, remark, report, say, say_json};
use crate::picture::{Format, parse_size};
use crate::shared::Shared;
use camera::Camera;
use erdwerk_project::simulation::Setup;
use erdwerk_scene::{Sample, Simulation};
use erdwerk_source::wording::count;
use erdwerk_source::{Diagnostic, write_atomic};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

const EXAMPLES: &str = "\
Examples:
  erdwerk simulate scenes/dam.scene.toml                  Check its [[expect]] entries
  erdwerk simulate scenes/dam.scene.toml --frames 600 --every 100 --out dam.gif
  erdwerk simulate openclonk/Arena.ocf/Ruins.ocs --frames 100 --out ruins.png
  erdwerk simulate lake.toml --materials openclonk/Material.ocg --materials mine --frames 500 --json";

/// A run that ends sooner shows no progress bar.
const PATIENCE: Duration = Duration::from_millis(400);

/// Play a scene or a Clonk scenario, and count what happens
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A scene file, or a scenario as a folder or pack
    scene: PathBuf,
    /// Play up to this frame; each is 28 ms [default: that of the last expectation]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Take a sample every K frames, besides the one at the end
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// What all chances derive from [default: the scene's, else 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// How many threads to use; this changes no result [default: all cores]
    #[arg(long, value_name = "T", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// A material group or a folder of .ocm and .c files; each overlays those before it (repeatable)
    #[arg(long, value_name = "PATH")]
    materials: Vec<PathBuf>,
    /// A .png of the last frame, or a .gif of the run
    #[arg(long, value_name = "PICTURE")]
    out: Option<PathBuf>,
    /// The picture's width and height; a landscape keeps its proportions [default: to suit the scene]
    #[arg(long, value_name = "WxH", value_parser = parse_size, requires = "out")]
    size: Option<[u32; 2]>,
    /// Write the state at the last frame to this file
    #[arg(long, value_name = "SNAPSHOT")]
    save: Option<PathBuf>,
    /// Go on from a saved state; --frames still counts from frame 0
    #[arg(long, value_name = "SNAPSHOT")]
    resume: Option<PathBuf>,
    /// Print what happens to units, on standard error
    #[arg(long)]
    log: bool,
}

/// What a run found.
#[derive(Default)]
struct Findings {
    samples: Vec<Sample>,
    timing: Timing,
    checked: usize,
    unmet: Vec<Diagnostic>,
}

/// The wall time of stepping alone.
#[derive(Default, Serialize)]
struct Timing {
    ms_per_frame: f64,
    worst_ms: f64,
}

pub(crate) fn run(args: Args, shared: &Shared) -> Outcome {
    shared.require([&args.scene].into_iter().chain(&args.materials).chain(&args.resume))?;
    let format = args.out.as_deref().map(Format::of).transpose()?;
    let (setup, mut simulation) = start(&args, shared)?;
    let end = last_frame(&args, &simulation)?;
    let mut camera = format
        .map(|format| Camera::new(&setup, &simulation, format, args.size, end))
        .transpose()?;

    let findings = play(&mut simulation, &args, end, camera.as_mut())?;
    if let Some(file) = &args.save {
        write_atomic(file, &simulation.save())?;
    }
    if let Some((camera, file)) = camera.zip(args.out.as_ref()) {
        write_atomic(file, &camera.finish(&simulation)?)?;
    }

    report(&findings.unmet);
    let later = simulation.scene().expects.iter().filter(|expect| expect.frame > end).count();
    if later > 0 {
        remark(format!(
            "warning: the run ends before {} can be checked",
            count(later, "expectation")
        ));
    }
    if shared.json {
        say_json(&json!({ "samples": findings.samples, "timing": findings.timing }))?;
    } else {
        summarise(&findings, &args)?;
    }
    Ok(Status::faulty_if(
        !findings.unmet.is_empty() || setup.problems.iter().any(Diagnostic::is_error),
    ))
}

fn start(args: &Args, shared: &Shared) -> Result<(Setup, Simulation), Failure> {
    let mut setup = Setup::load(&shared.vfs, &args.scene, &shared.lookup(&args.materials))?;
    setup.scene.seed = args.seed.or(setup.scene.seed);
    let started = setup.start();
    report(&setup.problems);

    let mut simulation = started?;
    if let Some(file) = &args.resume {
        simulation.resume(file, &shared.vfs.read(file)?)?;
    }
    if let Some((landscape, threads)) = simulation.landscape_mut().zip(args.threads) {
        landscape.set_threads(threads.into());
    }
    Ok((setup, simulation))
}

fn last_frame(args: &Args, simulation: &Simulation) -> Result<u64, Failure> {
    let last_expected = simulation.scene().expects.iter().map(|expect| expect.frame).max();
    let end = args.frames.or(last_expected).ok_or_else(|| {
        Failure::usage("say how long to play with `--frames N`; 36 frames are a second")
    })?;
    match simulation.frame() {
        now if end < now => Err(Failure::usage(format!(
            "the snapshot is at frame {now}, past frame {end}; `--frames` counts from frame 0"
        ))),
        _ => Ok(end),
    }
}

fn play(
    simulation: &mut Simulation,
    args: &Args,
    end: u64,
    mut camera: Option<&mut Camera>,
) -> Result<Findings, Failure> {
    let expected: BTreeSet<_> =
        simulation.scene().expects.iter().map(|expect| expect.frame).collect();
    let (first, began, mut bar) = (simulation.frame(), Instant::now(), None);
    let mut findings = Findings::default();
    loop {
        let frame = simulation.frame();
        let is_on_beat =
            frame == end || args.every.is_some_and(|every| frame.is_multiple_of(every));
        let is_printed = is_on_beat && (frame > first || end == 0 && args.resume.is_none());
        if is_printed || expected.contains(&frame) {
            findings.take_sample(simulation, is_printed);
        }
        if frame == end {
            return Ok(findings);
        }

        let ms = simulation.step().as_secs_f64() * 1000.0;
        findings.timing.ms_per_frame += ms / (end - first) as f64;
        findings.timing.worst_ms = findings.timing.worst_ms.max(ms);
        if let Some(camera) = &mut camera {
            camera.follow(simulation)?;
        }
        if began.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(end)).set_position(frame + 1);
        }
        tell_news(simulation, args.log, bar.as_ref());
    }
}

fn progress_bar(end: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left");
    ProgressBar::new(end)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Prints the last frame's warnings, and its log if that is wanted.
fn tell_news(simulation: &mut Simulation, has_log: bool, bar: Option<&ProgressBar>) {
    let warnings = simulation.take_warnings();
    let events = if has_log { simulation.unit_events() } else { &[] };
    let print = || {
        report(&warnings);
        for event in events {
            if let Some(line) = simulation.log_line(event) {
                remark(format!("{:>6}  {line}", event.frame));
            }
        }
    };
    match bar {
        Some(bar) if !warnings.is_empty() || !events.is_empty() => bar.suspend(print),
        _ => print(),
    }
}

impl Findings {
    fn take_sample(&mut self, simulation: &Simulation, is_printed: bool) {
        let (scene, sample) = (simulation.scene(), simulation.sample());
        self.checked += scene.expects.iter().filter(|expect| expect.frame == sample.frame).count();
        self.unmet.extend(scene.unmet_expectations(&sample));
        self.samples.extend(is_printed.then_some(sample));
    }
}

fn summarise(findings: &Findings, args: &Args) -> Result<(), Failure> {
    findings.samples.iter().try_for_each(|sample| say(table::describe(sample)))?;
    let Timing { ms_per_frame, worst_ms } = findings.timing;
    say(format!("{ms_per_frame:.3} ms a frame, {worst_ms:.3} ms at worst"))?;
    if findings.checked > 0 {
        let met = findings.checked - findings.unmet.len();
        say(format!("{met} of {} met", count(findings.checked, "expectation")))?;
    }
    args.save.iter().chain(&args.out).try_for_each(|file| say(format!("Wrote {}", file.display())))
}
