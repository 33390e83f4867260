//! A scene's steps as an object of the game, which carries them out frame by frame.

use erdwerk_ocm::MaterialTable;
use erdwerk_paint::{PictureError, RgbaImage, encode_png};
use erdwerk_scene::{Scene, Step, StepAction, StepArea};

use super::{Files, file};

const DEFINITION: &str =
    "[DefCore]\nid=ErdwerkScene\nVersion=8,0\nCategory=C4D_StaticBack\nWidth=1\nHeight=1\n";
/// The game counts gravity in hundredths of a pixel a frame squared.
const FULL_GRAVITY: i32 = 20;

/// The scene's weather as steps, and then its own.
pub(super) fn all(scene: &Scene) -> Vec<Step> {
    let weather = [
        scene.temperature.map(|value| StepAction::Temperature { value }),
        scene.wind.map(|value| StepAction::Wind { value }),
        scene.gravity.map(|value| StepAction::Gravity { value }),
    ];
    let weather = weather.into_iter().flatten().map(|action| Step::at(0, action));
    weather.chain(scene.steps.iter().cloned()).collect()
}

/// The files of that object. Steps that the game cannot carry out are left out.
pub(super) fn files(steps: &[Step], table: &MaterialTable) -> Result<Files, PictureError> {
    let lines = steps.iter().filter_map(|step| {
        let [first, last] =
            [step.frame, step.until.max(step.frame)].map(|frame| frame.min(i32::MAX as u64));
        Some(format!(
            "\tif (Inside(frame, {first}, {last})) {};\n",
            statement(&step.action, table)?
        ))
    });
    let lines: String = lines.collect();
    let script = format!("{}\nfunc Steps(int frame)\n{{\n{lines}}}\n", include_str!("steps.c"));
    Ok(vec![
        file("ErdwerkScene.ocd/DefCore.txt", DEFINITION),
        file("ErdwerkScene.ocd/Graphics.png", encode_png(&RgbaImage::new(1, 1))?),
        file("ErdwerkScene.ocd/Script.c", script),
    ])
}

/// What `steps.c` does for an action; `None` if the game has nothing like it.
pub(super) fn statement(action: &StepAction, table: &MaterialTable) -> Option<String> {
    let shape = |area: &StepArea| match *area {
        StepArea::Rect([x, y, width, height]) => {
            Some(("Box", format!("{x}, {y}, {width}, {height}")))
        }
        StepArea::Circle([x, y, radius]) => Some(("Disc", format!("{x}, {y}, {radius}"))),
        _ => None,
    };
    Some(match action {
        StepAction::Fill { material, area } | StepAction::Paint { material, area } => {
            let ((shape, place), look) = (shape(area)?, look(material, table));
            let keeps_background = matches!(action, StepAction::Paint { .. });
            format!("Draw{shape}({look}, {keeps_background}, {place})")
        }
        StepAction::Dig { area, .. } => {
            shape(area).map(|(shape, place)| format!("Dig{shape}({place})"))?
        }
        StepAction::Shake { circle: [x, y, radius] } => format!("ShakeFree({x}, {y}, {radius})"),
        StepAction::Blast { circle: [x, y, radius], max_density } => {
            format!("BlastFree({x}, {y}, {radius}, nil, {})", max_density.unwrap_or(i32::MAX))
        }
        StepAction::Cast { material, at: [x, y], count, speed } => {
            let name = table.split(material).map_or(material, |(id, _)| &table[id].name);
            format!("CastPXS({}, {count}, {speed}, {x}, {y})", quoted(name))
        }
        StepAction::Temperature { value } => format!("temperature = {value}"),
        StepAction::Wind { value } => format!("wind = {value}"),
        StepAction::Gravity { value } => {
            format!("SetGravity({})", (value * FULL_GRAVITY + 50) / 100)
        }
        _ => return None,
    })
}

/// A material with its texture as the game spells it, or `nil` for sky.
fn look(spec: &str, table: &MaterialTable) -> String {
    match table.split(spec) {
        Some((id, "")) => quoted(&table[id].name),
        Some((id, texture)) => quoted(&format!("{}-{texture}", table[id].name)),
        None => "nil".to_owned(),
    }
}

fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
