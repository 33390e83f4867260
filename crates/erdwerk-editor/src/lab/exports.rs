//! What leaves the lab: a scene that replays the run, a GIF of it, and the material group.

use std::path::Path;
use std::time::Duration;

use erdwerk_ocm::Packing;
use erdwerk_paint::{Gif, Painter, PictureError};
use erdwerk_play::FRAME_SECONDS;
use erdwerk_scene::Simulation;
use erdwerk_source::Edit;
use image::imageops::{self, FilterType};

use super::desk::Desk;
use super::prompts::Prompt;
use crate::playing::new_scene_file;
use crate::shell::{Command, Commands, gravest};
use crate::widgets::Icon;

pub(crate) const SCENE: &str = "Save run as scene…";
pub(crate) const GIF: &str = "GIF of the run…";

/// A GIF shows this many frames up to the present one, or as many to come if there are none yet.
const GIF_FRAMES: u64 = 450;
const FRAMES_A_PICTURE: u64 = 2;
const WIDEST_GIF: u32 = 800;

/// `part` is what the view shows of the landscape: x, y, width and height.
pub(crate) fn commands(commands: &mut Commands, desk: &mut Desk, part: [u32; 4]) {
    commands.menu("Export");
    for (title, packing) in
        [("Material group…", Packing::Packed), ("Material group as a folder…", Packing::Folder)]
    {
        if commands.offer(Command::new(title).icon(Icon::Package)) {
            let (set, vfs) = (desk.set().clone(), desk.bench.definitions.files.frozen());
            desk.session.export(
                "Export the material group",
                "Material.ocg",
                move |out, overwrite| set.export(&vfs, out, packing, overwrite).map_err(gravest),
            );
        }
    }
    commands.menu("Export");
    if commands.offer(Command::new(SCENE).icon(Icon::Clapperboard)) {
        desk.focus.prompt = Some(Prompt::scene());
    }
    if commands.offer(Command::new(GIF).icon(Icon::Film)) {
        let (bench, end) = (&desk.bench, desk.bench.frame());
        let (mut simulation, mut timeline) =
            (bench.run.simulation.clone(), bench.run.timeline.clone());
        let painter = Painter::new(bench.textures.clone(), bench.style.clone());
        desk.session.export(
            "Export what the view shows as a GIF",
            "run.gif",
            move |out, overwrite| {
                timeline.seek(&mut simulation, end.saturating_sub(GIF_FRAMES));
                let end = if end > simulation.frame() { end } else { end + GIF_FRAMES };
                let bytes = film(simulation, painter, end, part)
                    .map_err(|error| format!("The GIF cannot be made: {error}"))?;
                overwrite
                    .write(out, &bytes)
                    .map(|()| Vec::new())
                    .map_err(|problem| gravest([problem]))
            },
        );
    }
}

fn film(
    mut simulation: Simulation,
    mut painter: Painter,
    end: u64,
    [x, y, width, height]: [u32; 4],
) -> Result<Vec<u8>, PictureError> {
    let mut gif = Gif::new();
    while simulation.frame() < end {
        simulation.step();
        let Some(landscape) = simulation.landscape() else { break };
        painter.notice(landscape, simulation.landscape_events());
        if (end - simulation.frame()).is_multiple_of(FRAMES_A_PICTURE) {
            painter.set_flames(simulation.flames());
            let mut picture =
                imageops::crop_imm(&painter.picture(landscape), x, y, width, height).to_image();
            if width > WIDEST_GIF {
                picture = imageops::resize(
                    &picture,
                    WIDEST_GIF,
                    (height * WIDEST_GIF / width).max(1),
                    FilterType::Triangle,
                );
            }
            gif.push(&picture, Duration::from_secs_f64(FRAME_SECONDS * FRAMES_A_PICTURE as f64))?;
        }
    }
    gif.finish()
}

/// Adds a scene file with all that was done so far to the project, or refuses the name.
pub(crate) fn add_scene(desk: &mut Desk, name: &str) -> Result<(), String> {
    let file = new_scene_file(&desk.session.project, name)?;
    let text = scene_text(desk.bench.run.simulation.clone(), &file, !desk.bench.was_edited_midway);
    let shown = desk.origin().shown(&file);
    if !desk.session.apply(Edit::new(format!("Add {shown}")).create(file, text.into_bytes())) {
        return Ok(());
    }
    if desk.bench.was_edited_midway {
        desk.session.notices.warn(format!(
            "Added {shown}. Materials changed during this run, so it will play differently."
        ));
    } else {
        desk.session.notices.done(format!("Added {shown}"));
    }
    Ok(())
}

fn scene_text(mut simulation: Simulation, file: &Path, replays: bool) -> String {
    // One frame more takes in what was done in the present one.
    simulation.forget_later_actions();
    simulation.step();
    let mut scene = simulation.scene().clone();
    scene.file = file.to_owned();
    let (frame, hash) = (simulation.frame(), simulation.sample().hash);
    let promise = if replays {
        format!(" Frame {frame} has the hash {hash} while the materials stay as they were.")
    } else {
        String::new()
    };
    format!("# Recorded in the material lab.{promise}\n{}", scene.to_toml())
}
