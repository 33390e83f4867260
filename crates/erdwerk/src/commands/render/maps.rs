//! `erdwerk render` for a scenario: a sheet of its maps.

use erdwerk_paint::{encode_png, sheet};
use erdwerk_project::simulation::Setup;
use erdwerk_scene::scenario::{MapSample, MapSurvey, MaterialShare};
use erdwerk_source::wording::count;
use erdwerk_source::{Diagnostic, paths};
use serde_json::json;

use super::Args;
use crate::output::{Failure, Outcome, Status, report, say, say_json};
use crate::picture::Format;
use crate::shared::Shared;

const ROOM: [u32; 2] = [1920, 1440];

pub(super) fn run(args: &Args, format: Option<Format>, shared: &Shared) -> Outcome {
    let has_pose = args.animation.is_some()
        || args.time.is_some()
        || args.aim.or(args.view).is_some()
        || !args.state.is_empty();
    if format == Some(Format::Gif) || has_pose || args.turntable || args.crew {
        return Err(Failure::usage(
            "a scenario's maps are drawn flat, into a .png; `erdwerk simulate` films a scenario",
        ));
    }
    shared.require(&args.materials)?;
    let mut setup = Setup::load(&shared.vfs, &args.file, &shared.lookup(&args.materials))?;
    args.choices.apply(&mut setup.scene.choices);
    let Some(maker) = setup.map_maker()? else {
        return Err(Failure::usage("this has no map to draw"));
    };
    let name = paths::absolute(setup.scenario().unwrap_or(&args.file))
        .file_stem()
        .unwrap_or_default()
        .display()
        .to_string();
    let out = args.out.clone().unwrap_or_else(|| format!("{name}-maps.png").into());
    args.force.overwrite().check(&out)?;
    let (textures, _, unread) = setup.look();
    let mut problems = [setup.problems.clone(), unread].concat();

    let (mut survey, mut pictures, mut maps) =
        (MapSurvey::new(maker, textures), Vec::new(), Vec::new());
    for seed in (args.seed.unwrap_or(1)..=u64::MAX).take(args.seeds.unwrap_or(1).into()) {
        let (made, picture) = survey.sample(seed, u32::MAX).map_err(|mut problem| {
            report(&problems);
            problem.message += &format!(" (seed {seed})");
            problem
        })?;
        pictures.push((seed, picture));
        let new: Vec<_> =
            made.warnings.iter().filter(|warning| !problems.contains(warning)).cloned().collect();
        problems.extend(new);
        maps.push(made);
    }
    report(&problems);
    let sheet = sheet(&pictures, args.size.unwrap_or(ROOM));
    args.force.overwrite().write(&out, &encode_png(&sheet).map_err(Failure::usage)?)?;

    let (out, game, (width, height)) = (out.display(), setup.game(), sheet.dimensions());
    if shared.json {
        let maps = maps.iter().map(|MapSample { seed, size, cells, log, .. }| json!({ "seed": seed, "size": size, "cells": cells, "log": log }));
        let maps: Vec<_> = maps.collect();
        say_json(
            &json!({ "out": out.to_string(), "width": width, "height": height, "game": game.word(), "maps": maps }),
        )?;
    } else {
        say(shares(&maps))?;
        say(format!(
            "Wrote {out} ({width}x{height}, {} by the rules of {})",
            count(maps.len(), "map"),
            game.title()
        ))?;
    }
    Ok(Status::faulty_if(problems.iter().any(Diagnostic::is_error)))
}

/// Each material's mean, lowest and highest share of a map, the commonest first.
fn shares(maps: &[MapSample]) -> String {
    let lines = MaterialShare::of_all(maps).into_iter().map(
        |MaterialShare { name, mean, least, most, .. }| {
            format!("\n{name:<16}{mean:>7.2} %{least:>7.2} %{most:>7.2} %")
        },
    );
    format!(
        "{:<16}{:>9}{:>9}{:>9}{}",
        "Material",
        "Mean",
        "Lowest",
        "Highest",
        lines.collect::<String>()
    )
}
