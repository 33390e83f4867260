//! The landscape itself: how it is made, set up and stepped.

use std::sync::Arc;
use std::time::Duration;

use crate::flow::Flow;
use crate::grid::{Clearance, Edge, Flood, Grid, Layer, LevelWords};
use crate::hooks::Hooks;
use crate::insertion::Searches;
use crate::loose::Pixel;
use crate::physics::Physics;
use crate::scratch::Scratch;
use crate::state::{State, TileCache};
use crate::strips::SetAside;
use crate::timings::{Stopwatch, Timings};
use crate::workers::Workers;
use crate::{Cause, Event, Ledger, MaterialId, MaterialTable};

/// A grid of materials and the loose pixels in it. The [crate's page](crate) has an example.
#[derive(Clone)]
pub struct Landscape {
    pub(crate) physics: Arc<Physics>,
    pub(crate) grid: Grid,
    pub(crate) state: State,
    pub(crate) hooks: Hooks,
    pub(crate) workers: Workers,
    pub(crate) events: Vec<Event>,
    timings: Timings,
    // Work that is still to do in this step. Between steps there is none.
    pub(crate) waiting: Vec<Pixel>,
    pub(crate) set_aside: SetAside,
    /// How many loose pixels were not in free flight in the last step. No result depends on it.
    pub(crate) last_obstructed: usize,
    pub(crate) flow: Scratch<Flow>,
    pub(crate) flood: Scratch<Flood>,
    pub(crate) searches: Scratch<Searches>,
    pub(crate) clearance: Scratch<Clearance>,
    pub(crate) level_words: Scratch<LevelWords>,
    /// The strips of earlier steps, which keep their buffers.
    pub(crate) strips: Scratch<Vec<Self>>,
    pub(crate) memory: Scratch<TileCache>,
}

/// The switches of the simulation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rules {
    /// In percent of 0.2 cells a frame squared, from 0 to 1000. The default is 100.
    pub gravity: i32,
    /// What a landing pixel displaces is inserted above it, so sand raises a lake. On by default.
    pub insert_thrust: bool,
    /// A pixel inserted into a body takes the cheapest free cell on its outline instead of climbing.
    pub push_pull: bool,
    /// Nothing freezes or melts.
    pub no_scan: bool,
    /// `MaxAirSpeed` limits loose pixels. OpenClonk ignores that key.
    pub max_air_speed: bool,
    /// Liquids carry pressure: vessels level and siphons drain. OpenClonk has no pressure.
    pub pressure: bool,
}

impl Rules {
    pub(crate) const MAX_GRAVITY: i32 = 1000;
}

impl Default for Rules {
    fn default() -> Self {
        Self {
            gravity: 100,
            insert_thrust: true,
            push_pull: false,
            no_scan: false,
            max_air_speed: false,
            pressure: false,
        }
    }
}

/// Why a landscape of some size cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum SizeError {
    /// A side is 0, or the size is beyond [`Landscape::MAX_SIDE`] or [`Landscape::MAX_CELLS`].
    #[error(
        "a landscape cannot be {width} by {height} pixels: each side must be from 1 to {}, and the area at most {}",
        Landscape::MAX_SIDE,
        Landscape::MAX_CELLS
    )]
    OutOfRange {
        /// The width asked for.
        width: u64,
        /// The height asked for.
        height: u64,
    },
    /// A layer does not have one index for each cell.
    #[error("a layer has {found} pixels, but width times height is {expected}")]
    LayerLength {
        /// Width times height.
        expected: usize,
        /// The layer's length.
        found: usize,
    },
}

impl Landscape {
    /// The game time that one [`step`](Self::step) stands for, as in Clonk.
    pub const FRAME: Duration = Duration::from_millis(28);
    /// The greatest width and height.
    pub const MAX_SIDE: u32 = 30_000;
    /// The greatest area, that of 16384 by 16384 cells.
    pub const MAX_CELLS: u64 = 1 << 28;

    /// Says whether a landscape may have this size, before anything is allocated for it.
    pub fn check_size(width: u64, height: u64) -> Result<(), SizeError> {
        let sides = 1..=u64::from(Self::MAX_SIDE);
        let fits =
            sides.contains(&width) && sides.contains(&height) && width * height <= Self::MAX_CELLS;
        if fits { Ok(()) } else { Err(SizeError::OutOfRange { width, height }) }
    }

    /// All sky, open at the top only, at 20 degrees without wind, with seed 1.
    ///
    /// Fails if [`check_size`](Self::check_size) does.
    pub fn new(table: Arc<MaterialTable>, width: u32, height: u32) -> Result<Self, SizeError> {
        Self::check_size(width.into(), height.into())?;
        let mut landscape = Self::blank(Arc::new(Physics::new(table)), width as i32, height as i32);
        for edge in [Edge::Left, Edge::Right, Edge::Bottom] {
            landscape.set_border(edge, |_| false);
        }
        Ok(landscape)
    }

    /// All sky, with every border open.
    pub(crate) fn blank(physics: Arc<Physics>, width: i32, height: i32) -> Self {
        let grid = Grid::new(width, height, physics.classes);
        Self::around(physics, grid)
    }

    pub(crate) fn around(physics: Arc<Physics>, grid: Grid) -> Self {
        Self {
            state: State::new(physics.table.len()),
            waiting: Vec::new(),
            set_aside: SetAside::default(),
            flow: Scratch::default(),
            flood: Scratch::default(),
            searches: Scratch::default(),
            clearance: Scratch::default(),
            level_words: Scratch::default(),
            last_obstructed: 0,
            strips: Scratch::default(),
            memory: Scratch::default(),
            hooks: Hooks::default(),
            workers: Workers::default(),
            events: Vec::new(),
            timings: Timings::default(),
            physics,
            grid,
        }
    }

    /// Like [`new`](Self::new), but with the given palette indices, row after row.
    ///
    /// Indices that the table lacks become sky. Nothing moves until it is disturbed.
    /// Also fails if a layer does not have one index for each cell.
    pub fn from_layers(
        table: Arc<MaterialTable>,
        width: u32,
        height: u32,
        foreground: &[u8],
        background: &[u8],
    ) -> Result<Self, SizeError> {
        let mut landscape = Self::new(table, width, height)?;
        let expected = width as usize * height as usize;
        for (layer, indices) in Layer::ALL.into_iter().zip([foreground, background]) {
            if indices.len() != expected {
                return Err(SizeError::LayerLength { expected, found: indices.len() });
            }
            landscape.write_layer(layer, indices);
        }
        for material in landscape.physics.table.ids() {
            landscape.state.ledger.accounts[material.index()].made[Cause::Drawn as usize] =
                landscape.count(material);
        }
        Ok(landscape)
    }

    /// Overwrites a whole layer with palette indices, booking nothing.
    pub(crate) fn write_layer(&mut self, layer: Layer, indices: &[u8]) {
        let mut cells = Vec::new();
        for (span, row) in self.bounds().spans().zip(indices.chunks(self.width() as usize)) {
            cells.clear();
            cells.extend(row.iter().map(|&index| self.physics.cell(index)));
            self.grid.write(layer, span, &cells);
        }
    }

    /// Advances by one [frame](Self::FRAME).
    pub fn step(&mut self) {
        let mut stopwatch = Stopwatch::start();
        self.timings = Timings::default();
        if !self.is_at_rest() {
            self.move_pixels(&mut stopwatch);
        }
        self.advance_weather();
        self.convert_by_temperature();
        self.pay_diggers();
        self.timings.scan = stopwatch.lap();
        self.state.frame += 1;
    }

    fn move_pixels(&mut self, stopwatch: &mut Stopwatch) {
        let arrivals = self.fly_loose_pixels();
        self.timings.flight = stopwatch.lap();
        self.flow.summits.forget();
        self.resolve_arrivals(&arrivals);
        drop(arrivals);
        self.timings.contact = stopwatch.lap();
        self.run_flow();
        self.workers.dismiss();
        self.find_room();
        self.timings.flow = stopwatch.lap();
        self.level_bodies();
        self.find_room();
        self.timings.pressure = stopwatch.lap();
    }

    /// The number of steps so far.
    pub fn frame(&self) -> u64 {
        self.state.frame
    }

    /// How long the last step took.
    pub fn timings(&self) -> Timings {
        self.timings
    }

    /// Whether nothing is loose or flowing. The temperature may still change things.
    pub fn is_at_rest(&self) -> bool {
        self.state.loose.block_count() == 0
            && self.flow_points() == 0
            && self.state.to_level.is_empty()
    }

    /// Whether any of a material is loose or wants to flow, as for the sound of running water.
    pub fn is_moving(&self, material: MaterialId) -> bool {
        self.loose_count(material) > 0
            || self.grid.awake_cells().any(|[x, y]| self.material_at(x, y) == Some(material))
    }

    /// The materials.
    pub fn table(&self) -> &Arc<MaterialTable> {
        &self.physics.table
    }

    /// Why pixels came and went.
    pub fn ledger(&self) -> &Ledger {
        &self.state.ledger
    }

    /// What all chances derive from.
    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    /// Sets what all chances derive from.
    pub fn set_seed(&mut self, seed: u64) {
        self.state.seed = seed;
    }

    /// The switches of the simulation.
    pub fn rules(&self) -> Rules {
        self.state.rules
    }

    /// Sets the switches. Turning on pressure in a running world wakes its liquids.
    pub fn set_rules(&mut self, rules: Rules) {
        let gains_pressure = rules.pressure && !self.state.rules.pressure;
        self.state.rules = Rules { gravity: rules.gravity.clamp(0, Rules::MAX_GRAVITY), ..rules };
        if gains_pressure && self.frame() > 0 {
            self.wake_outlines(self.bounds(), |properties| properties.is_liquid);
        }
    }

    /// Opens or closes a border, asking for each row or column along it.
    ///
    /// Beyond an open border lies sky, and what goes there is gone. A closed one is solid.
    /// What rests against it stays there until it is [woken](Self::wake).
    pub fn set_border(&mut self, edge: Edge, is_open: impl Fn(i32) -> bool) {
        self.grid.set_border(edge, is_open);
    }
}

impl std::fmt::Debug for Landscape {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter
            .debug_struct("Landscape")
            .field("width", &self.width())
            .field("height", &self.height())
            .field("frame", &self.frame())
            .finish_non_exhaustive()
    }
}
