//! One unit against another, on flat ground.

use erdwerk_object::glam::DVec3;
use erdwerk_object::{Definitions, Object, ObjectType};
use erdwerk_play::{EventKind, FRAME_SECONDS, Unit};
use erdwerk_project::objects::{Ability, Catalogue};
use erdwerk_project::simulation::{MaterialSearch, NewUnit, Run, Setup, rounded};
use erdwerk_random::Rng;
use erdwerk_scene::{Scene, StepAction};
use erdwerk_source::{Diagnostic, Problems, Vfs};

const fn frames(seconds: f64) -> u64 {
    (seconds / FRAME_SECONDS) as u64
}

/// How long crews may take to board, and buildings to be built, before the fight begins anyway.
const LONGEST_PREPARATION: u64 = frames(30.0);
/// A fight is a draw when neither has lost hit points for so long, or when it has lasted so long.
const LONGEST_LULL: u64 = frames(60.0);
const LONGEST_FIGHT: u64 = frames(600.0);
/// How often a unit that closes in corrects its course.
const STEERING_INTERVAL: u64 = frames(1.0);
/// The most by which one side's orders come after the start.
const SLOWEST_REACTION: u64 = frames(1.0);
/// The sides start this share of the longer range apart, though no range counts for more than so many metres.
const DISTANCE: [f32; 2] = [0.4, 1.2];
const LONGEST_RANGE: f64 = 200.0;
/// The most degrees by which a side faces past the other at the start.
const ASKEW: f32 = 30.0;

/// Two objects, and the seed that decides how they meet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Duel {
    /// Their ids. They fight for the teams 0 and 1.
    pub sides: [String; 2],
    /// From 1. Each even seed is the odd one before it, with the places swapped.
    pub seed: u32,
}

/// How a [`Duel`] ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// Which of the sides was left when the other was destroyed or disabled. None for a draw.
    pub winner: Option<usize>,
    /// How long the fight took, from when both were ready.
    pub seconds: f64,
}

/// A project's objects, ready to fight. Cheap to clone.
#[derive(Clone, Debug)]
pub struct Arena {
    setup: Setup,
    catalogue: Catalogue,
}

/// One side, while it fights.
struct Fighter {
    name: String,
    reaction: u64,
    has_fired: bool,
}

impl Duel {
    /// `one` against `other`.
    pub fn new(one: &str, other: &str, seed: u32) -> Self {
        Self { sides: [one, other].map(str::to_owned), seed }
    }
}

impl Arena {
    /// Fits every object to its meshes, which takes a while.
    pub fn new(vfs: &Vfs, catalogue: Catalogue) -> Result<Self, Diagnostic> {
        // Once here, so that every copy of the catalogue has them.
        catalogue.blueprints();
        let search = MaterialSearch::new(catalogue.definitions().root());
        Ok(Self {
            setup: Setup::new(vfs, Scene::flat(), search, Some(catalogue.clone()))?,
            catalogue,
        })
    }

    /// The ids of the objects that have a gun that shoots, of their own or in a turret.
    pub fn armed(definitions: &Definitions) -> Vec<String> {
        let is_armed =
            |id: &&String| definitions.object(id).and_then(|it| range(definitions, it)).is_some();
        definitions.ids(erdwerk_object::DefinitionKind::Object).filter(is_armed).cloned().collect()
    }

    /// What makes the duels of these objects one-sided: that one cannot shoot, or cannot be hurt.
    pub fn caveats(definitions: &Definitions, objects: &[String]) -> Vec<String> {
        let abilities = objects.iter().flat_map(|id| [(id, Ability::Shoot), (id, Ability::BeHurt)]);
        abilities.filter_map(|(id, ability)| Some(ability.lack(definitions, id)?.message)).collect()
    }

    /// Plays a duel to its end, and gives with its outcome the scene that plays it again.
    ///
    /// Both come with crew and turrets. Each then attacks the other, and drives at it until it has fired. The fight
    /// is the same whichever side is named first. Fails if an object does not exist.
    pub fn fight(&self, duel: &Duel) -> Result<(Outcome, Scene), Problems> {
        let mut setup = self.setup.clone();
        setup.scene.seed = Some(duel.seed.into());
        let mut run = Run::start(setup)?;
        // Who is spawned first acts first in each frame, so the sides take turns in that.
        let first = usize::from((duel.sides[0] <= duel.sides[1]) == duel.seed.is_multiple_of(2));
        let mut fighters = self.line_up(&mut run, duel, first)?;
        run.step();
        while run.frame() < LONGEST_PREPARATION
            && run.simulation().world().units().any(is_getting_ready)
        {
            run.step();
        }
        let start = run.frame();
        let winner = play(&mut run, &mut fighters).map(|place| place ^ first);
        let outcome = Outcome { winner, seconds: (run.frame() - start) as f64 * FRAME_SECONDS };
        Ok((outcome, run.simulation().scene().clone()))
    }

    /// Spawns the side `first` on the left, and the other on the right.
    fn line_up(
        &self,
        run: &mut Run,
        duel: &Duel,
        first: usize,
    ) -> Result<[Fighter; 2], Diagnostic> {
        let (definitions, blueprints) = (self.catalogue.definitions(), self.catalogue.blueprints());
        let sides = || duel.sides.iter().filter_map(|id| blueprints.get(id));
        let longest =
            sides().filter_map(|side| range(definitions, &side.object)).fold(0.0, f64::max);
        let clearance: f64 =
            sides().map(|side| side.geometry.shape.bounds().size().length() / 2.0 + 1.0).sum();

        let mut random = Rng::new(duel.seed.div_ceil(2).into());
        let distance =
            (longest.min(LONGEST_RANGE) * f64::from(random.between(DISTANCE))).max(clearance);
        let mut spawn = |place: usize| -> Result<Fighter, Diagnostic> {
            let (side, sign) = (place ^ first, [-1.0, 1.0][place]);
            let mut unit =
                NewUnit::new(&duel.sides[side], DVec3::X * sign * distance / 2.0, side as i32);
            unit.heading = sign * 90.0 + f64::from(random.between([-ASKEW, ASKEW]).round());
            let reaction = random.next_u64() % SLOWEST_REACTION;
            Ok(Fighter { name: unit.spawn(run)?, reaction, has_fired: false })
        };
        Ok([spawn(0)?, spawn(1)?])
    }
}

/// The longest range among the guns that shoot, of `object` and of the turrets that it takes.
fn range(definitions: &Definitions, object: &Object) -> Option<f64> {
    let turrets = object.turret_mapping.iter().filter_map(|row| definitions.object(&row.turret));
    let rows = turrets.flat_map(|turret| &turret.gun_mapping).chain(&object.gun_mapping);
    let guns = rows.filter_map(|row| definitions.gun(&row.gun)).filter(|gun| !gun.repair_device);
    guns.map(|gun| gun.range).reduce(f64::max)
}

fn is_getting_ready(unit: Unit) -> bool {
    unit.order().is_some() || unit.states().iter().any(|state| ["build", "enter"].contains(state))
}

/// The fighter's unit, while it can fight.
fn standing<'a>(run: &'a Run, fighter: &Fighter) -> Option<Unit<'a>> {
    let unit = run.simulation().world().unit(run.simulation().unit(&fighter.name)?)?;
    (unit.hit_points() > 0.0 && unit.blueprint().object.kind != ObjectType::Wreckage)
        .then_some(unit)
}

/// Returns which of the fighters has won.
fn play(run: &mut Run, fighters: &mut [Fighter; 2]) -> Option<usize> {
    let mut last_damage = 0;
    for frame in 0..LONGEST_FIGHT {
        let units = match fighters.each_ref().map(|fighter| standing(run, fighter)) {
            [Some(one), Some(other)] if frame - last_damage < LONGEST_LULL => [one, other],
            [Some(_), None] => return Some(0),
            [None, Some(_)] => return Some(1),
            _ => return None,
        };
        let (events, world) = (run.simulation().unit_events(), run.simulation().world());
        let is_hurt = |event: &erdwerk_play::Event| {
            matches!(event.kind, EventKind::Damaged { amount, .. } if amount > 0.0)
                && units.iter().any(|unit| unit.id() == event.unit)
        };
        if events.iter().any(is_hurt) {
            last_damage = frame;
        }
        let mut orders = Vec::new();
        for place in 0..2 {
            let shots = events.iter().filter(|event| matches!(event.kind, EventKind::Fired { .. }));
            let fires = shots
                .filter_map(|event| world.unit(event.unit))
                .any(|it| it.team() == units[place].team());
            let (target, to) = (fighters[1 - place].name.clone(), units[1 - place].position());
            orders.extend(fighters[place].orders(
                frame,
                fires,
                units[place].blueprint().object.movable,
                target,
                to,
            ));
        }
        // A unit that cannot do as it is told stays as it is, and loses.
        orders.into_iter().for_each(|order| _ = run.act(order));
        run.step();
    }
    None
}

impl Fighter {
    /// What it is told in this `frame` of the fight.
    fn orders(
        &mut self,
        frame: u64,
        fires: bool,
        is_movable: bool,
        target: String,
        to: DVec3,
    ) -> Vec<StepAction> {
        let Some(since) = frame.checked_sub(self.reaction).filter(|_| !self.has_fired) else {
            return Vec::new();
        };
        let unit = || self.name.clone();
        let attack = StepAction::Attack { unit: unit(), target };
        let orders = if fires && is_movable {
            vec![StepAction::Stop { unit: unit() }, attack]
        } else {
            let drive = StepAction::Drive { unit: unit(), to: rounded(to) };
            let steers = is_movable && since.is_multiple_of(STEERING_INTERVAL);
            // In this order, an attack that is out of range waits without a warning.
            steers.then_some(drive).into_iter().chain((since == 0).then_some(attack)).collect()
        };
        self.has_fired = fires;
        orders
    }
}
