//! Registered functions as reactions: what they see, what they may change, and how they fail.

use std::sync::{Arc, Mutex};

use erdwerk_landscape::{Encounter, Event, Landscape, MaterialId, Reaction, ReactionKind, Trigger};

use crate::world::*;

fn hooked(material: MaterialId, target: &str, trigger: Trigger) -> Landscape {
    edited(300, 100, |materials| {
        let mut reaction = Reaction::new(ReactionKind::Script, target);
        (reaction.script_func, reaction.exec_mask, reaction.check_slide) =
            ("Hook".into(), 1 << trigger as i32, false);
        materials[material.index()].reactions.push(reaction);
    })
}

/// Registers a function that consumes the pixel, and returns the calls that it has seen.
fn record(landscape: &mut Landscape) -> Arc<Mutex<Vec<Encounter>>> {
    let calls = Arc::new(Mutex::new(Vec::new()));
    let seen = calls.clone();
    landscape.register_reaction("Hook", move |call, _| {
        seen.lock().expect("no test panics inside").push(*call);
        Ok(true)
    });
    calls
}

fn failures(landscape: &mut Landscape) -> Vec<String> {
    let describe = |event| match event {
        Event::ReactionFailed { function, error } => Some(format!("{function}: {error}")),
        _ => None,
    };
    landscape.take_events().into_iter().filter_map(describe).collect()
}

#[test]
fn a_move_event_tells_of_the_pixel_and_the_cell() {
    let mut landscape = hooked(SAND, "Earth", Trigger::Move);
    landscape.put(EARTH, [0, 50, 300, 50]);
    let calls = record(&mut landscape);
    landscape.release(SAND, 10, 48, [300, 280]);
    landscape.step();
    let [call] = calls.lock().unwrap()[..] else { panic!("it is called once") };
    assert_eq!(
        [[call.x, call.y], [call.hit_x, call.hit_y], call.velocity],
        [[11, 49], [12, 50], [300, 300]]
    );
    assert_eq!(
        (call.material, call.hit_material, call.trigger),
        (Some(SAND), Some(EARTH), Trigger::Move)
    );
    assert_eq!(landscape.loose_total(), 0);
}

#[test]
fn a_mass_move_event_that_consumes_costs_the_body_a_pixel() {
    let mut landscape = hooked(WATER, "Earth", Trigger::MassMove);
    landscape.put(EARTH, [0, 50, 300, 50]);
    let calls = record(&mut landscape);
    landscape.put(WATER, [0, 45, 300, 5]);
    landscape.run_to_rest();
    let calls = calls.lock().unwrap();
    assert!(calls.len() >= 300 && calls.iter().all(|call| call.trigger == Trigger::MassMove));
    assert_eq!(landscape.count(WATER), 1500 - calls.len() as u64);
}

#[test]
fn position_speed_and_material_are_written_back() {
    let mut landscape = hooked(SAND, "Sky", Trigger::Position);
    landscape.register_reaction("Hook", |call, _| {
        (call.x, call.velocity[1], call.material) = (call.x + 100, 180, Some(EARTH));
        Ok(false)
    });
    landscape.release(SAND, 50, 10, [0, 0]);
    landscape.step();
    let pixel = landscape.loose().next().unwrap();
    assert_eq!((pixel.material, pixel.position.map(f32::round)), (EARTH, [150.0, 12.0]));
    landscape.assert_books_balance();
}

#[test]
fn a_pixel_sent_far_away_has_left() {
    let mut landscape = hooked(SAND, "Sky", Trigger::Position);
    landscape.register_reaction("Hook", |call, _| {
        (call.x, call.y, call.velocity[0]) = (i32::MAX, i32::MIN, i32::MAX);
        Ok(false)
    });
    landscape.release(SAND, 50, 10, [0, 0]);
    landscape.run_to_rest();
    assert_eq!(landscape.count(SAND), 0);
}

#[test]
fn a_failing_function_is_reported_once_and_switched_off() {
    let mut landscape = hooked(SAND, "Sky", Trigger::Position);
    landscape.register_reaction("Hook", |_, _| Err(Arc::new(std::io::Error::other("out of fuel"))));
    landscape.cast(SAND, 50, 10, 20, 5);
    landscape.run(3);
    assert_eq!(failures(&mut landscape), ["Hook: out of fuel"]);

    let calls = record(&mut landscape);
    landscape.step();
    assert_eq!((calls.lock().unwrap().len(), landscape.loose_total()), (0, 20));
    landscape.unregister_reaction("Hook");
    record(&mut landscape);
    landscape.step();
    assert_eq!(landscape.loose_total(), 0);
}

#[test]
fn endless_recursion_is_cut_off() {
    let mut landscape = hooked(SAND, "All", Trigger::Position);
    landscape.register_reaction("Hook", |call, around| {
        Ok([1, 2].map(|_| around.insert(SAND, call.x, 99, [0, 0])) == [true; 2])
    });
    landscape.insert(SAND, 50, 99, [0, 0]);
    assert_eq!(failures(&mut landscape).len(), 1);
    landscape.run_to_rest();
}
