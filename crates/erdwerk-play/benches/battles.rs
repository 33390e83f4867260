//! Steps a battle of 1,000 units and one of 10,000 on one core, and prints what the larger costs beside the smaller.

use std::error::Error;
use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use erdwerk_object::{Definitions, Geometry, NoAssets};
use erdwerk_play::{
    Blueprints, EventKind, FRAME_SECONDS, FlatGround, Order, Refusal, Seat, Spawn, World,
};
use erdwerk_source::Vfs;

const FRAMES: u32 = 750;
const ROUNDS: u32 = 5;
/// A tank, its driver and eight scouts.
const SQUAD: u32 = 10;
const RANKS: u32 = 5;

/// Two armies, five squads deep, that drive through each other and fire at will. A larger battle has a wider front.
fn deploy(blueprints: &Arc<Blueprints>, units: u32) -> Result<World, Refusal> {
    let mut world = World::new(blueprints.clone(), 1);
    for squad in 0..units / SQUAD {
        let (team, side) = if squad % 2 == 0 { (1, 1.0) } else { (2, -1.0) };
        let (x, z) = (
            f64::from(squad / 2 / RANKS) * 14.0,
            side * (25.0 + f64::from(squad / 2 % RANKS) * 12.0),
        );
        let mut spawn = |object, dx: f64, dz: f64| {
            let place =
                Spawn::at([x + dx, 0.0, z + side * dz]).heading(90.0 - 90.0 * side).team(team);
            let unit = world.spawn(object, place, &FlatGround)?;
            world.order(
                unit,
                Order::Drive { to: [x + dx + 3.0, 0.0, z + side * (dz - 110.0)].into() },
            )?;
            world.order(unit, Order::Guard { roles: Vec::new() }).map(|()| unit)
        };
        let (tank, driver) = (spawn("Tank", 0.0, 0.0)?, spawn("Scout", 0.0, 4.0)?);
        for scout in 0..8 {
            spawn("Scout", f64::from(scout % 4) * 2.5 + 3.0, f64::from(scout / 4) * 4.0)?;
        }
        world.order(driver, Order::Board { into: tank, seat: Seat::Driver })?;
    }
    Ok(world)
}

/// Each frame's milliseconds, and how many shots were fired and units destroyed.
fn play(mut world: World) -> (Vec<f64>, usize, usize) {
    let (mut times, mut shots, mut losses) = (Vec::new(), 0, 0);
    for _ in 0..FRAMES {
        let start = Instant::now();
        world.step(&mut FlatGround);
        let events = world.take_events();
        times.push(start.elapsed().as_secs_f64() * 1e3);
        shots +=
            events.iter().filter(|event| matches!(event.kind, EventKind::Fired { .. })).count();
        losses += events.iter().filter(|event| event.kind == EventKind::Destroyed).count();
    }
    (times, shots, losses)
}

fn main() -> Result<(), Box<dyn Error>> {
    let definitions = Definitions::load(
        &Vfs::new(),
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/play/army"),
    );
    let blueprints =
        Arc::new(Blueprints::new(&definitions, |_, object| Geometry::new(object, &NoAssets)));
    println!(
        "| Units | Shots | Destroyed | ms a frame | Worst frame | Times real time | Cost beside 1,000 |"
    );
    println!("|--:|--:|--:|--:|--:|--:|--:|");
    let mut smallest = None;
    for units in [1_000, 10_000] {
        let world = deploy(&blueprints, units)?;
        // Every round plays the same frames, so each frame's best time leaves out what else the machine did.
        let (mut times, shots, losses) = play(world.clone());
        for _ in 1..ROUNDS {
            times
                .iter_mut()
                .zip(play(world.clone()).0)
                .for_each(|(best, time)| *best = best.min(time));
        }
        let (mean, worst) = (
            times.iter().sum::<f64>() / f64::from(FRAMES),
            times.iter().copied().fold(0.0, f64::max),
        );
        let (pace, cost) = (FRAME_SECONDS * 1e3 / mean, mean / *smallest.get_or_insert(mean));
        println!(
            "| {units} | {shots} | {losses} | {mean:.2} | {worst:.2} | {pace:.1} | {cost:.1} |"
        );
    }
    Ok(())
}
