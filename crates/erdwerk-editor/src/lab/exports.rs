//! What leaves the lab: a scene that replays the run, a GIF of it, and the material group.

use std::time::Duration;

use erdwerk_ocm::Packing;
use erdwerk_paint::{Gif, NOT_FILMED};
use erdwerk_picture::{FilterType, crop, resize};
use erdwerk_play::FRAME_SECONDS;
use erdwerk_project::simulation::Run;
use erdwerk_source::Diagnostic;

use super::message::{Message, Output, Question};
use super::view::View;

use crate::shell::{Command, Commands, Request};
use crate::widgets::Icon;

pub(crate) const SCENE: &str = "Save run as scene…";
pub(crate) const GIF: &str = "GIF of the run…";

/// A GIF shows this many frames up to the present one, or as many to come if there are none yet.
const GIF_FRAMES: u64 = 450;
const FRAMES_A_PICTURE: u64 = 2;
const WIDEST_GIF: u32 = 800;

/// `part` is what the view shows of the landscape: x, y, width and height.
pub(crate) fn commands(commands: &mut Commands, view: &View, out: &mut Output, part: [u32; 4]) {
    commands.menu("Export");
    for (title, packing) in
        [("Material group…", Packing::Packed), ("Material group as a folder…", Packing::Folder)]
    {
        if commands.offer(Command::new(title).icon(Icon::Package)) {
            let files = view.read_files();
            out.request(Request::export(
                "Export the material group",
                "Material.ocg",
                move |out, overwrite| {
                    Ok(files.materials.export(files.vfs(), out, packing, overwrite)?)
                },
            ));
        }
    }
    commands.menu("Export");
    if commands.offer(Command::new(SCENE).icon(Icon::Clapperboard)) {
        out.send(Message::Ask(Question::SaveScene));
    }
    if commands.offer(Command::new(GIF).icon(Icon::Film)) {
        let (run, look) = (view.experiment.edited.run.clone(), &view.experiment);
        let (textures, style) = (look.textures.clone(), look.style.clone());
        out.request(Request::export(
            "Export what the view shows as a GIF",
            "run.gif",
            move |out, overwrite| {
                let mut run = run.clone();
                run.paint_with(textures.clone(), style.clone());
                let written = overwrite
                    .check(out)
                    .and_then(|()| overwrite.write(out, &film(run, part, out)?));
                written.map(|()| Vec::new()).map_err(|problem| vec![problem])
            },
        ));
    }
}

fn film(
    mut run: Run,
    [x, y, width, height]: [u32; 4],
    file: &std::path::Path,
) -> Result<Vec<u8>, Diagnostic> {
    let failed =
        |error| Diagnostic::new(&NOT_FILMED, file, format!("the GIF cannot be made: {error}"));
    let (mut gif, now) = (Gif::new(), run.frame());
    run.seek(now.saturating_sub(GIF_FRAMES));
    let end = if now > run.frame() { now } else { now + GIF_FRAMES };
    for frames_left in (0..end - run.frame()).rev() {
        run.step();
        let Some((painter, landscape)) =
            run.painter().filter(|_| frames_left.is_multiple_of(FRAMES_A_PICTURE))
        else {
            continue;
        };
        let mut picture = crop(&painter.picture(landscape), [x, y], [width, height]);
        if width > WIDEST_GIF {
            let height = (height * WIDEST_GIF / width).max(1);
            picture = resize(&picture, [WIDEST_GIF, height], FilterType::Triangle);
        }
        gif.push(&picture, Duration::from_secs_f64(FRAME_SECONDS * FRAMES_A_PICTURE as f64))
            .map_err(failed)?;
    }
    gif.finish().map_err(failed)
}
