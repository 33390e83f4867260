//! Reactions of type Script: functions that the game registers by name.

use std::collections::BTreeMap;
use std::error::Error;
use std::ops::Deref;
use std::sync::Arc;

use erdwerk_material::Trigger;
use erdwerk_random::Rng;

use crate::loose::Pixel;
use crate::reaction::Outcome;
use crate::{Cause, Event, Landscape, MaterialId, MaterialTable, fixed};

/// How deep reactions may cause reactions.
const MAX_DEPTH: u32 = 32;
/// How many reactions one reaction may cause in all.
const MAX_NESTED_CALLS: u32 = 100_000;

/// Why a registered reaction failed. It comes back in [`Event::ReactionFailed`].
pub type ReactionError = Arc<dyn Error + Send + Sync>;

type Function =
    Arc<dyn Fn(&mut Encounter, &mut Surroundings<'_>) -> Result<bool, ReactionError> + Send + Sync>;

#[derive(Debug, thiserror::Error)]
#[error("it causes reactions without end; leave position events out of its ExecMask")]
struct Runaway;

/// A moving pixel and the cell that it meets. Changes to `x`, `y`, `velocity` and `material` take effect,
/// unless the game is OpenClonk.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Encounter {
    /// The moving pixel's column.
    pub x: i32,
    /// The moving pixel's row.
    pub y: i32,
    /// Its speed to the right and downwards, in 1/100 cell a frame. A pixel that flows has none.
    pub velocity: [i32; 2],
    /// Its material. Setting `None` removes it.
    pub material: Option<MaterialId>,
    /// The column of the cell that it meets.
    pub hit_x: i32,
    /// The row of the cell that it meets.
    pub hit_y: i32,
    /// The material of the cell that it meets.
    pub hit_material: Option<MaterialId>,
    /// How they met.
    pub trigger: Trigger,
}

/// The landscape as a reaction sees it: every query, and the changes that are safe within a step.
///
/// Counts of loose pixels leave out those that are still to land or react in this frame.
#[derive(Debug)]
pub struct Surroundings<'a> {
    pub(crate) landscape: &'a mut Landscape,
    rng: Rng,
}

impl Deref for Surroundings<'_> {
    type Target = Landscape;

    fn deref(&self) -> &Landscape {
        self.landscape
    }
}

impl Surroundings<'_> {
    /// A repeatable random number from 0 to `range - 1`; 0 if the range is not positive.
    pub fn random(&mut self, range: i32) -> i32 {
        self.rng.below(range)
    }

    /// How many reactions this one runs inside of. At 32, the landscape switches it off.
    pub fn depth(&self) -> u32 {
        self.landscape.hooks.depth - 1
    }

    /// See [`Landscape::insert`]. It raises position events, and so may call reactions in turn.
    pub fn insert(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) -> bool {
        self.landscape.insert(material, x, y, velocity)
    }

    /// See [`Landscape::cast`].
    pub fn cast(&mut self, material: MaterialId, x: i32, y: i32, count: u32, speed: i32) {
        self.landscape.cast(material, x, y, count, speed);
    }

    /// See [`Landscape::extract`].
    pub fn extract(&mut self, x: i32, y: i32) -> Option<MaterialId> {
        self.landscape.extract(x, y)
    }

    /// What a reaction last [kept](Self::set_variable) under this name; empty if nothing.
    pub fn variable(&self, name: &str) -> &[u8] {
        self.landscape.state.variables.get(name).map_or(&[], Vec::as_slice)
    }

    /// Keeps a value for later calls of any reaction. It is a part of hashes and snapshots.
    pub fn set_variable(&mut self, name: &str, value: &[u8]) {
        let variables = &mut self.landscape.state.variables;
        match variables.get_mut(name) {
            _ if value.is_empty() => _ = variables.remove(name),
            Some(kept) => value.clone_into(kept),
            None => _ = variables.insert(name.to_owned(), value.to_vec()),
        }
    }

    /// Adds an event for the game.
    pub fn emit(&mut self, event: Event) {
        self.landscape.emit(event);
    }
}

#[derive(Clone, Default)]
pub(crate) struct Hooks {
    by_name: BTreeMap<String, Function>,
    /// The same, by the numbers of the table's script functions.
    by_number: Vec<Option<Function>>,
    depth: u32,
    nested_calls: u32,
}

impl Hooks {
    pub(crate) fn link(&mut self, table: &MaterialTable) {
        self.by_number =
            table.script_functions().iter().map(|name| self.by_name.get(name).cloned()).collect();
    }
}

impl Landscape {
    /// Makes `function` the reaction of every `[Reaction]` whose `ScriptFunc` is `name`.
    ///
    /// It returns whether the moving pixel is consumed. After an error the name is switched off
    /// until it is [unregistered](Self::unregister_reaction), and [`Event::ReactionFailed`] says so
    /// once. The function must depend on its arguments alone, or replays will differ. A name
    /// without a function leaves pixels as they are.
    ///
    /// ```
    /// use erdwerk_landscape::{Landscape, Material, MaterialTable, Reaction, ReactionKind};
    ///
    /// let mut in_the_air = Reaction::new(ReactionKind::Script, "Sky");
    /// in_the_air.script_func = "Melt".into();
    /// let mut snow = Material::new("Snow");
    /// (snow.density, snow.reactions) = (50, vec![in_the_air]);
    /// let mut landscape = Landscape::new(MaterialTable::new(vec![snow])?.into(), 100, 100)?;
    /// landscape.register_reaction("Melt", |_, surroundings| Ok(surroundings.temperature() > 0));
    ///
    /// let snow = landscape.table().find("Snow").ok_or("no snow")?;
    /// landscape.release(snow, 50, 10, [0, 0]);
    /// landscape.step();
    /// assert_eq!(landscape.loose_total(), 0);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn register_reaction(
        &mut self,
        name: &str,
        function: impl Fn(&mut Encounter, &mut Surroundings<'_>) -> Result<bool, ReactionError>
        + Send
        + Sync
        + 'static,
    ) {
        self.hooks.by_name.insert(name.to_owned(), Arc::new(function));
        self.hooks.link(&self.physics.table);
    }

    /// Forgets the function registered as `name`, and that it was switched off.
    pub fn unregister_reaction(&mut self, name: &str) {
        self.hooks.by_name.remove(name);
        self.hooks.link(&self.physics.table);
        self.state.switched_off.remove(name);
    }

    pub(crate) fn call_hook(
        &mut self,
        number: usize,
        pixel: &mut Pixel,
        place: [i32; 2],
        trigger: Trigger,
        rng: Rng,
    ) -> Outcome {
        let function = self.hooks.by_number.get(number).and_then(Option::as_ref);
        let is_off =
            || self.state.switched_off.contains(&self.physics.table.script_functions()[number]);
        let Some(function) = function.filter(|_| !is_off()).cloned() else {
            return Outcome::Unchanged;
        };

        let ([x, y], [hit_x, hit_y]) = (pixel.cell(), place);
        let velocity = pixel.velocity.map(|speed| fixed::scale(speed, 100) as i32);
        let (material, hit_material) = (Some(pixel.material), self.material_at(hit_x, hit_y));
        let given = Encounter { x, y, velocity, material, hit_x, hit_y, hit_material, trigger };
        let mut changed = given;
        match self.run_guarded(&function, &mut changed, rng) {
            Ok(is_consumed) => {
                let changed = if self.physics.game.scripts_write_back { changed } else { given };
                self.write_back(pixel, given, changed, is_consumed)
            }
            Err(error) => {
                let function = self.physics.table.script_functions()[number].clone();
                if self.state.switched_off.insert(function.clone()) {
                    self.emit(Event::ReactionFailed { function, error });
                }
                Outcome::Unchanged
            }
        }
    }

    fn run_guarded(
        &mut self,
        function: &Function,
        encounter: &mut Encounter,
        rng: Rng,
    ) -> Result<bool, ReactionError> {
        let hooks = &mut self.hooks;
        hooks.nested_calls =
            if hooks.depth == 0 { 0 } else { hooks.nested_calls.saturating_add(1) };
        if hooks.depth >= MAX_DEPTH || hooks.nested_calls > MAX_NESTED_CALLS {
            return Err(Arc::new(Runaway));
        }
        hooks.depth += 1;
        let result = function(encounter, &mut Surroundings { landscape: self, rng });
        self.hooks.depth -= 1;
        result
    }

    fn write_back(
        &mut self,
        pixel: &mut Pixel,
        given: Encounter,
        changed: Encounter,
        is_consumed: bool,
    ) -> Outcome {
        let material =
            changed.material.filter(|&id| !is_consumed && self.physics.table.get(id).is_some());
        self.state.ledger.change(given.material, material, Cause::Script);
        let Some(material) = material else { return Outcome::Gone };
        let before = *pixel;
        pixel.material = material;
        *pixel = pixel.moved_to(
            [changed.x, changed.y]
                .map(|cell| cell.clamp(*Pixel::RANGE.start(), *Pixel::RANGE.end())),
        );
        // A speed that was left alone keeps the digits that the script did not see.
        for (speed, (old, new)) in
            pixel.velocity.iter_mut().zip(given.velocity.into_iter().zip(changed.velocity))
        {
            if new != old && given.trigger != Trigger::MassMove {
                *speed = fixed::speed(new, 100);
            }
        }
        if *pixel == before { Outcome::Unchanged } else { Outcome::Changed }
    }
}
