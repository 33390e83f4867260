//! `erdwerk render` for a scenario: a sheet of its maps.

use std::collections::BTreeMap;

use erdwerk_paint::{encode_png, map_picture, palette_colours, sheet};
use erdwerk_project::simulation::Setup;
use erdwerk_scene::scenario::ScenarioMap;
use erdwerk_source::wording::count;
use erdwerk_source::{Diagnostic, paths};
use serde_json::json;

use super::Args;
use crate::output::{Failure, Outcome, Status, report, say, say_json};
use crate::picture::Format;
use crate::shared::Shared;

const ROOM: [u32; 2] = [1920, 1440];

/// The cells of each material, by its name.
type Counts = BTreeMap<String, u64>;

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

    let (mut pictures, mut maps, mut palettes) = (Vec::new(), Vec::new(), BTreeMap::new());
    for seed in (args.seed.unwrap_or(1)..=u64::MAX).take(args.seeds.unwrap_or(1).into()) {
        let made = maker.make(seed).map_err(|mut problem| {
            report(&problems);
            problem.message += &format!(" (seed {seed})");
            problem
        })?;
        // A generator may add to the table, but mostly adds the same for each seed.
        let colours = palettes
            .entry(made.table.fingerprint())
            .or_insert_with(|| palette_colours(&made.table, &textures));
        pictures.push((seed, map_picture(&made.map, colours)));
        let new: Vec<_> =
            made.warnings.iter().filter(|warning| !problems.contains(warning)).cloned().collect();
        problems.extend(new);
        maps.push((seed, [made.map.width(), made.map.height()], counts(&made), made.log));
    }
    report(&problems);
    let sheet = sheet(&pictures, args.size.unwrap_or(ROOM));
    args.force.overwrite().write(&out, &encode_png(&sheet).map_err(Failure::usage)?)?;

    let (out, game, (width, height)) = (out.display(), setup.game(), sheet.dimensions());
    if shared.json {
        let maps = maps.iter().map(|(seed, size, cells, log)| json!({ "seed": seed, "size": size, "cells": cells, "log": log }));
        let maps: Vec<_> = maps.collect();
        say_json(
            &json!({ "out": out.to_string(), "width": width, "height": height, "game": game.word(), "maps": maps }),
        )?;
    } else {
        say(shares(&maps.iter().map(|(_, _, cells, _)| cells).collect::<Vec<_>>()))?;
        say(format!(
            "Wrote {out} ({width}x{height}, {} by the rules of {})",
            count(maps.len(), "map"),
            game.title()
        ))?;
    }
    Ok(Status::faulty_if(problems.iter().any(Diagnostic::is_error)))
}

fn counts(made: &ScenarioMap) -> Counts {
    let name =
        |material: Option<_>| material.map_or("Sky", |id| made.table[id].name.as_str()).to_owned();
    made.counts().into_iter().map(|(material, cells)| (name(material), cells)).collect()
}

/// Each material's mean, lowest and highest share of a map, the commonest first.
fn shares(maps: &[&Counts]) -> String {
    let percent = |name: &String, map: &Counts| {
        100.0 * *map.get(name).unwrap_or(&0) as f64 / map.values().sum::<u64>() as f64
    };
    let row = |name| {
        let shares = maps.iter().map(|map| percent(name, map));
        let [lowest, highest] =
            [f64::min, f64::max].map(|pick| shares.clone().reduce(pick).unwrap_or(0.0));
        (name, [shares.sum::<f64>() / maps.len() as f64, lowest, highest])
    };
    let rows: BTreeMap<_, _> = maps.iter().flat_map(|map| map.keys()).map(row).collect();
    let mut rows: Vec<_> = rows.into_iter().collect();
    rows.sort_by(|one, other| other.1[0].total_cmp(&one.1[0]));
    let lines = rows.iter().map(|(name, [mean, lowest, highest])| {
        format!("\n{name:<16}{mean:>7.2} %{lowest:>7.2} %{highest:>7.2} %")
    });
    format!(
        "{:<16}{:>9}{:>9}{:>9}{}",
        "Material",
        "Mean",
        "Lowest",
        "Highest",
        lines.collect::<String>()
    )
}
