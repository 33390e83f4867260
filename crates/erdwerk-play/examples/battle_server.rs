//! A battle server with no graphics: it loads a project's definitions, plays a battle and prints its log.
//!
//!     cargo run -p erdwerk-play --example battle_server -- FOLDER [SEED]

use std::error::Error;
use std::ffi::OsString;
use std::io::Write;
use std::path::PathBuf;

use erdwerk_object::{Definitions, Geometry, NoAssets, ObjectType};
use erdwerk_play::{Blueprints, EventKind, FRAME_SECONDS, FlatGround, Order, Spawn, World};
use erdwerk_source::Vfs;

fn main() -> Result<(), Box<dyn Error>> {
    serve(std::env::args_os().skip(1), &mut std::io::stdout())
}

/// Plays the armed robots of a folder against each other.
pub(crate) fn serve(
    mut arguments: impl Iterator<Item = OsString>,
    log: &mut impl Write,
) -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(arguments.next().ok_or("name a folder with *.object.toml files")?);
    let seed = arguments.next().map_or(Ok(1), |seed| seed.to_string_lossy().parse())?;

    // A server reads no meshes, so give its objects bounding shapes with all of their measures.
    let definitions = Definitions::load(&Vfs::new(), &folder);
    if let Some(error) = definitions.check(&NoAssets).into_iter().find(|problem| problem.is_error())
    {
        return Err(error.to_string().into());
    }
    let blueprints = Blueprints::new(&definitions, |_, object| Geometry::new(object, &NoAssets));
    let is_soldier = |id: &&str| {
        blueprints.get(id).is_some_and(|it| {
            it.object.kind == ObjectType::Robot && it.object.movable && it.object.num_guns > 0
        })
    };
    let soldiers: Vec<_> = blueprints.ids().filter(is_soldier).map(String::from).collect();
    if soldiers.is_empty() {
        return Err(format!("{} has no movable robot with a gun", folder.display()).into());
    }

    let mut world = World::new(blueprints.into(), seed);
    for (team, z) in [(1, 40.0), (2, -40.0)] {
        for (file, soldier) in (0..4 + team).zip(soldiers.iter().cycle()) {
            let x = f64::from(file) * 4.0;
            let unit = world.spawn(soldier, Spawn::at([x, 0.0, z]).team(team), &FlatGround)?;
            world.order(unit, Order::Drive { to: [x, 0.0, z / 8.0].into() })?;
            world.order(unit, Order::Guard { roles: Vec::new() })?;
        }
    }

    let is_standing = |world: &World, team| {
        world.units().any(|unit| unit.team() == team && unit.order().is_some())
    };
    while is_standing(&world, 1) && is_standing(&world, 2) && world.frame() < 10_000 {
        world.step(&mut FlatGround);
        for event in world.take_events().iter().filter(|event| event.kind == EventKind::Destroyed) {
            writeln!(
                log,
                "{:6.2} s  {}",
                event.frame as f64 * FRAME_SECONDS,
                event.describe(|unit| format!("unit {unit}"))
            )?;
        }
    }
    // Clients that play the same orders get the same hash, and so can tell that they are in step.
    writeln!(log, "over after {} frames, in the state {:016x}", world.frame(), world.hash())?;
    Ok(())
}
