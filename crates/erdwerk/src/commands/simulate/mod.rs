//! `erdwerk simulate`

mod camera;
mod table;

use crate::choices::ChoiceFlags;
use crate::output::{Failure, Outcome, Status, remark, report, say, say_json};
use crate::picture::{Format, parse_size};
use crate::shared::{Force, Shared};
use camera::Camera;
use erdwerk_project::simulation::{Run, Setup};
use erdwerk_scene::{Sample, Verdict};
use erdwerk_source::wording::{count, list};
use erdwerk_source::{Diagnostic, paths};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::json;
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
    /// The frame of the last sample, picture and snapshot; each is 28 ms [default: that of the last expectation]
    #[arg(long, value_name = "N")]
    frames: Option<u64>,
    /// Take a sample every K frames, besides the one at the end
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    every: Option<u64>,
    /// What all chances derive from [default: the scene's, else 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    #[command(flatten)]
    choices: ChoiceFlags,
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
    /// Check no expectations, and end at --frames even if some come later
    #[arg(long)]
    skip_expectations: bool,
    #[command(flatten)]
    force: Force,
}

/// What a run found.
#[derive(Default)]
struct Findings {
    samples: Vec<Sample>,
    timing: Timing,
    has_errors: bool,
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
    check_outputs(&args)?;
    let mut findings = Findings::default();
    let mut run = start(&args, shared, &mut findings)?;
    let end = last_frame(&args, &run)?;
    let camera = format.map(|format| Camera::new(&mut run, format, args.size, end, &mut findings));
    let mut camera = camera.transpose()?;

    let first = run.frame();
    if first == 0 && end == 0 && args.resume.is_none() {
        findings.samples.push(run.simulation().sample());
    }
    play(&mut run, end, args.log, &mut findings, |run, findings, took| {
        findings.timing.add(took, end - first);
        let frame = run.frame();
        if frame == end || args.every.is_some_and(|every| frame.is_multiple_of(every)) {
            findings.samples.push(run.simulation().sample());
        }
        camera.as_mut().map_or(Ok(()), |camera| camera.follow(run))
    })?;
    if let Some(file) = &args.save {
        run.save(file, args.force.overwrite())?;
    }
    if let Some((camera, file)) = camera.zip(args.out.as_ref()) {
        args.force.overwrite().write(file, &camera.finish(&mut run)?)?;
    }
    // An expectation that was not checked is no pass.
    if let Some(last) = run.last_pending_frame().filter(|_| !args.skip_expectations) {
        play(&mut run, last, false, &mut findings, |_, _, _| Ok(()))?;
    }

    let verdicts = if args.skip_expectations { &[] } else { run.simulation().verdicts() };
    findings.report(verdicts.iter().filter_map(|verdict| match verdict {
        Verdict::Failed(problem) => Some(problem),
        _ => None,
    }));
    let groups = run.setup().materials.groups().map(|group| paths::or_here(group).display());
    let groups: Vec<_> = groups.map(|group| group.to_string()).collect();
    let game = run.setup().game();
    let met = verdicts.iter().filter(|verdict| **verdict == Verdict::Met).count();
    if shared.json {
        say_json(&json!({
            "game": game.word(),
            "samples": findings.samples,
            "timing": findings.timing,
            "groups": groups,
            "expectations": { "total": run.simulation().verdicts().len(), "met": met },
        }))?;
    } else {
        findings.samples.iter().try_for_each(|sample| say(table::describe(sample)))?;
        say(format!("Played by the rules of {}", game.title()))?;
        if !groups.is_empty() {
            say(format!("Played with the materials of {}", list(groups)))?;
        }
        let Timing { ms_per_frame, worst_ms } = findings.timing;
        say(format!("{ms_per_frame:.3} ms a frame, {worst_ms:.3} ms at worst"))?;
        if !verdicts.is_empty() {
            let later =
                (run.frame() > end).then(|| format!(", playing on to frame {}", run.frame()));
            let all = count(verdicts.len(), "expectation");
            say(format!("{met} of {all} met{}", later.unwrap_or_default()))?;
        }
        for file in args.save.iter().chain(&args.out) {
            say(format!("Wrote {}", file.display()))?;
        }
    }
    Ok(Status::faulty_if(findings.has_errors))
}

/// Refuses before the run what could not be written after it.
fn check_outputs(args: &Args) -> Result<(), Failure> {
    let mut snapshots = args.save.iter().chain(&args.resume).map(|file| paths::real(file));
    if let Some(out) = &args.out
        && let picture = paths::real(out)
        && snapshots.any(|file| file == picture || paths::differ_only_in_case(&file, &picture))
    {
        return Err(Failure::usage(format!(
            "`{}` is both the picture and a snapshot; give each its own name",
            out.display()
        )));
    }
    Ok(args.save.iter().chain(&args.out).try_for_each(|file| args.force.overwrite().check(file))?)
}

fn start(args: &Args, shared: &Shared, findings: &mut Findings) -> Result<Run, Failure> {
    let mut setup = Setup::load(&shared.vfs, &args.scene, &shared.lookup(&args.materials))?;
    setup.scene.seed = args.seed.or(setup.scene.seed);
    args.choices.apply(&mut setup.scene.choices);
    let mut run = Run::start(setup)?;
    findings.report(&run.setup().problems);
    if let Some(file) = &args.resume {
        run.resume(file)?;
        findings.report(&run.take_problems());
    }
    if let Some(threads) = args.threads {
        run.set_threads(threads.into());
    }
    Ok(run)
}

fn last_frame(args: &Args, run: &Run) -> Result<u64, Failure> {
    let last_expected = run.simulation().scene().expects.iter().map(|expect| expect.frame).max();
    let end = args.frames.or(last_expected).ok_or_else(|| {
        Failure::usage("say how long to play with `--frames N`; 36 frames are a second")
    })?;
    match run.frame() {
        now if end < now => Err(Failure::usage(format!(
            "the snapshot is at frame {now}, past frame {end}; `--frames` counts from frame 0"
        ))),
        _ => Ok(end),
    }
}

/// Plays up to frame `end`, and calls `watch` after each frame with the time that it took.
fn play(
    run: &mut Run,
    end: u64,
    has_log: bool,
    findings: &mut Findings,
    mut watch: impl FnMut(&mut Run, &mut Findings, Duration) -> Result<(), Failure>,
) -> Result<(), Failure> {
    let (began, mut bar) = (Instant::now(), None);
    while run.frame() < end {
        let took = run.step();
        watch(run, findings, took)?;
        if began.elapsed() > PATIENCE {
            bar.get_or_insert_with(|| progress_bar(end)).set_position(run.frame());
        }
        print_news(run, has_log, findings, bar.as_ref());
    }
    Ok(())
}

fn progress_bar(end: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} frame {pos} of {len}, {eta} left");
    ProgressBar::new(end)
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
        .with_finish(indicatif::ProgressFinish::AndClear)
}

/// Prints the last frame's problems, and its log if that is wanted.
fn print_news(run: &mut Run, has_log: bool, findings: &mut Findings, bar: Option<&ProgressBar>) {
    let (problems, simulation) = (run.take_problems(), run.simulation());
    let events = if has_log { simulation.unit_events() } else { &[] };
    let mut print = || {
        findings.report(&problems);
        for event in events {
            if let Some(line) = simulation.log_line(event) {
                remark(format!("{:>6}  {line}", event.frame));
            }
        }
    };
    match bar {
        Some(bar) if !problems.is_empty() || !events.is_empty() => bar.suspend(print),
        _ => print(),
    }
}

impl Findings {
    /// Every problem of a run goes through here, so that no error is printed and then forgotten.
    fn report<'a>(&mut self, problems: impl IntoIterator<Item = &'a Diagnostic>) {
        report(problems.into_iter().inspect(|problem| self.has_errors |= problem.is_error()));
    }
}

impl Timing {
    fn add(&mut self, took: Duration, frames: u64) {
        let ms = took.as_secs_f64() * 1000.0;
        self.ms_per_frame += ms / frames as f64;
        self.worst_ms = self.worst_ms.max(ms);
    }
}
