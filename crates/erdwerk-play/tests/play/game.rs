//! A world with the test army, changed as a test asks.

use std::path::Path;
use std::sync::Arc;

use erdwerk_object::{DefinitionKind, Definitions, Geometry, NoAssets};
use erdwerk_play::{
    Blueprints, EventKind, FRAME_SECONDS, FlatGround, Ground, Order, Seat, Spawn, Unit, UnitId,
    World,
};
use erdwerk_source::Vfs;

/// The army after changes such as `Tank: move_speed=4`.
pub(crate) fn army(changes: &[&str]) -> Definitions {
    let (vfs, root) = (Vfs::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/play/army"));
    let mut definitions = Definitions::load(&vfs, &root);
    for (id, assignment) in changes.iter().map(|change| change.split_once(": ").unwrap()) {
        let find = |kind| definitions.find(kind, id);
        let document = find(DefinitionKind::Object).or(find(DefinitionKind::Gun)).unwrap().clone();
        let mut draft = document.draft().unwrap();
        draft.assign(assignment).unwrap();
        vfs.apply(&draft.finish("Change")).unwrap();
        definitions.refresh(&vfs, &[document.path().into()]);
    }
    definitions
}

pub(crate) fn blueprints(changes: &[&str]) -> Arc<Blueprints> {
    Blueprints::new(&army(changes), |_, object| Geometry::new(object, &NoAssets)).into()
}

pub(crate) struct Game<G = FlatGround> {
    pub world: World,
    pub ground: G,
}

impl Game {
    pub(crate) fn new(changes: &[&str]) -> Self {
        Self::on(FlatGround, changes)
    }
}

impl<G: Ground> Game<G> {
    pub(crate) fn on(ground: G, changes: &[&str]) -> Self {
        Self { world: World::new(blueprints(changes), 1), ground }
    }

    pub(crate) fn spawn(&mut self, object: &str, position: [f64; 3], team: i32) -> UnitId {
        self.world.spawn(object, Spawn::at(position).team(team), &self.ground).unwrap()
    }

    /// A tank of team 1 at the origin, and the scout that has just sat down in it.
    pub(crate) fn manned_tank(&mut self, seat: Seat) -> (UnitId, UnitId) {
        let (tank, scout) =
            (self.spawn("Tank", [0.0; 3], 1), self.spawn("Scout", [0.0, 0.0, 3.0], 1));
        self.order(scout, Order::Board { into: tank, seat });
        self.run(1.0);
        (tank, scout)
    }

    /// A scout at the origin that attacks a dummy.
    pub(crate) fn duel(&mut self, dummy_at: [f64; 3]) -> (UnitId, UnitId) {
        let (scout, dummy) = (self.spawn("Scout", [0.0; 3], 1), self.spawn("Dummy", dummy_at, 2));
        self.order(scout, Order::Attack { target: dummy });
        (scout, dummy)
    }

    pub(crate) fn order(&mut self, unit: UnitId, order: Order) {
        self.world.order(unit, order).unwrap();
    }

    pub(crate) fn drive(&mut self, unit: UnitId, to: [f64; 3]) {
        self.order(unit, Order::Drive { to: to.into() });
    }

    pub(crate) fn hurt(&mut self, unit: UnitId, amount: f64) {
        self.world.damage(unit, amount, None).unwrap();
    }

    pub(crate) fn step(&mut self) {
        self.world.step(&mut self.ground);
    }

    pub(crate) fn run(&mut self, seconds: f64) {
        (0..(seconds / FRAME_SECONDS).round() as u32).for_each(|_| self.step());
    }

    /// Runs until `is_over` holds, and returns the seconds that this took.
    #[track_caller]
    pub(crate) fn time_until(&mut self, is_over: impl Fn(&Self) -> bool) -> f64 {
        for frame in 0..5000 {
            if is_over(self) {
                return f64::from(frame) * FRAME_SECONDS;
            }
            self.step();
        }
        panic!("it never happens: {:?}", self.world.units().collect::<Vec<_>>());
    }

    #[track_caller]
    pub(crate) fn time_in(&mut self, unit: UnitId, state: &str) -> f64 {
        self.time_until(|game| {
            game.world.unit(unit).is_none_or(|unit| !unit.states().contains(&state))
        })
    }

    pub(crate) fn unit(&self, id: UnitId) -> Unit<'_> {
        self.world.unit(id).unwrap()
    }

    pub(crate) fn lost(&self, id: UnitId) -> f64 {
        self.unit(id).max_hit_points() - self.unit(id).hit_points()
    }

    pub(crate) fn events(&mut self) -> Vec<EventKind> {
        self.world.take_events().into_iter().map(|event| event.kind).collect()
    }
}

#[track_caller]
pub(crate) fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}
