//! A material table, compiled into what the inner loops read.
//!
//! The grid does not store palette indices but [`Cell`]s: the same entries, renumbered in order
//! of density and then material. So "lighter than" is one comparison and "this material" is one
//! range, for a single cell and for 64 at a time.

use std::sync::Arc;

use erdwerk_material::{Action, GameRules, Rule, Trigger};

use crate::{Landscape, Material, MaterialId, MaterialTable, fixed};

pub(crate) type Cell = u8;
pub(crate) const SKY: Cell = 0;
/// What lies beyond a closed border.
pub(crate) const WALL: Cell = Cell::MAX;
const WALL_DENSITY: i32 = 100;

/// The drag that makes a pixel take on the air's speed within one frame.
pub(crate) const FULL_DRAG: i32 = 4096;

/// The cells from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellRange {
    pub first: Cell,
    pub last: Cell,
}

impl CellRange {
    pub(crate) fn contains(self, cell: Cell) -> bool {
        cell.wrapping_sub(self.first) <= self.last - self.first
    }
}

/// The first cell of each class of density.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Classes {
    /// Density above 0.
    pub dense: Cell,
    pub semi_solid: Cell,
    pub solid: Cell,
}

/// How a cell responds when something changes beside it.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Response {
    #[default]
    None,
    Flows,
    Crumbles,
}

#[derive(Clone, Copy, Default)]
pub(crate) struct CellInfo {
    pub material: Option<MaterialId>,
    pub index: u8,
    pub response: Response,
}

/// What the inner loops need of one material.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Properties {
    pub material: MaterialId,
    pub cells: CellRange,
    pub default_cell: Cell,
    /// Cells before this one are lighter.
    pub weight: Cell,
    /// The same on contact and in insertion, where most games take all solids to weigh alike.
    pub class_weight: Cell,
    pub flows: bool,
    pub is_liquid: bool,
    pub is_stable_solid: bool,
    pub is_incendiary: bool,
    pub splash_rate: i32,
    pub slide: i32,
    /// Out of [`FULL_DRAG`].
    pub drag: i32,
    /// The limit under [`Rules::max_air_speed`](crate::Rules).
    pub air_speed: i32,
}

/// What precedes a reaction when a loose pixel moves against a cell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Contact {
    /// Nothing, and the pixel may go on afterwards. Only the reaction itself can tell.
    Passing,
    /// Nothing.
    Immediate,
    Splash,
    SplashAndSlide,
}

/// With which cells one moving material reacts.
pub(crate) struct Reactivity {
    /// A bit for each trigger.
    triggers: [u8; 256],
    contacts: [Option<Contact>; 256],
    /// Whether a loose pixel that comes to rest on it is just inserted.
    bears: [bool; 256],
    /// The lightest cell that a loose pixel reacts with, or that bars its way when it slides.
    pub first_met: Cell,
    /// A loose pixel slides off this cell and all heavier ones without smoke. It is 256 if there is none.
    pub first_wall: i32,
}

impl Reactivity {
    #[inline]
    pub(crate) fn with(&self, cell: Cell, trigger: Trigger) -> bool {
        self.triggers[usize::from(cell)] & (1 << trigger as u8) != 0
    }

    #[inline]
    pub(crate) fn is_borne_by(&self, cell: Cell) -> bool {
        self.bears[usize::from(cell)]
    }

    /// `None` if a loose pixel flies through the cell.
    #[inline]
    pub(crate) fn contact(&self, cell: Cell) -> Option<Contact> {
        self.contacts[usize::from(cell)]
    }
}

pub(crate) struct Physics {
    pub table: Arc<MaterialTable>,
    /// The rules of the table's game.
    pub game: GameRules,
    pub classes: Classes,
    /// The materials that freeze or melt at some temperature.
    pub convertible: Vec<MaterialId>,
    pub unstable_solids: Vec<CellRange>,
    info: [CellInfo; 256],
    flowing: [Option<Properties>; 256],
    cell_of_index: [Cell; 256],
    properties: Vec<Properties>,
    reactivity: Vec<Reactivity>,
}

impl Physics {
    pub(crate) fn new(table: Arc<MaterialTable>) -> Self {
        let mut entries: Vec<_> = table
            .palette()
            .map(|(index, entry)| (table[entry.material].density.max(0), entry.material, index))
            .collect();
        entries.sort_unstable();
        entries.truncate(usize::from(WALL) - 1);

        let mut info = [CellInfo::default(); 256];
        let mut cell_of_index = [SKY; 256];
        for (&(_, id, index), cell) in entries.iter().zip(1..WALL) {
            info[usize::from(cell)] = CellInfo {
                material: Some(id),
                index,
                response: response(&table[id], table.game().rules()),
            };
            cell_of_index[usize::from(index)] = cell;
        }
        let vehicle = table.find("Vehicle").filter(|&id| table[id].is_solid());
        let index = vehicle.map_or(0, |id| table.default_index(id));
        info[usize::from(WALL)] = CellInfo { material: vehicle, index, response: Response::None };

        let first_cell = |key: (i32, usize)| {
            1 + entries.partition_point(|&(density, id, _)| (density, id.index()) < key) as Cell
        };
        let weight = |density: i32| if density > 0 { first_cell((density, 0)) } else { SKY };
        let game = *table.game().rules();
        let heaviest_class = if game.lands_by_density { i32::MAX } else { Material::SOLID };
        let properties = table.iter().map(|(id, material)| {
            let density = material.density.max(0);
            let (first, end) =
                (first_cell((density, id.index())), first_cell((density, id.index() + 1)));
            let drift = material.wind_drift.clamp(20, 820) - 20;
            Properties {
                material: id,
                cells: CellRange { first, last: first.max(end - 1) },
                default_cell: cell_of_index[usize::from(table.default_index(id))],
                weight: weight(density),
                class_weight: weight(density.min(heaviest_class)),
                flows: material.instable,
                is_liquid: material.is_liquid(),
                is_stable_solid: material.is_solid() && !material.instable,
                is_incendiary: material.incendiary,
                splash_rate: material.splash_rate,
                slide: material.max_slide.clamp(0, Landscape::MAX_SIDE as i32),
                drag: if density > 0 { (drift * FULL_DRAG + 400) / 800 } else { 0 },
                air_speed: match material.max_air_speed {
                    ..=0 => fixed::MAX_SPEED,
                    tenths => fixed::speed(tenths, 10),
                },
            }
        });
        let properties: Vec<_> = properties.collect();
        let flowing = info.map(|info| {
            info.material
                .filter(|_| info.response == Response::Flows)
                .map(|id| properties[id.index()])
        });
        let unstable_solids =
            table.iter().filter(|(_, material)| material.is_solid() && material.instable);
        let unstable_solids = unstable_solids.map(|(id, _)| properties[id.index()].cells).collect();
        let converts = |&id: &MaterialId| {
            table
                .links(id)
                .above_temp_convert_to
                .or(table.links(id).below_temp_convert_to)
                .is_some()
        };
        let convertible = table.ids().filter(converts).collect();
        let classes = Classes {
            dense: weight(1),
            semi_solid: weight(Material::LIQUID),
            solid: weight(Material::SOLID),
        };

        let mut physics = Self {
            table,
            game,
            classes,
            convertible,
            unstable_solids,
            info,
            flowing,
            cell_of_index,
            properties,
            reactivity: Vec::new(),
        };
        physics.reactivity = physics.table.ids().map(|id| physics.find_reactivity(id)).collect();
        physics
    }

    fn find_reactivity(&self, moving: MaterialId) -> Reactivity {
        let triggers: [u8; 256] = std::array::from_fn(|cell| {
            let acts = |&trigger: &Trigger| {
                self.action(moving, cell as Cell, trigger).has_effect_on(trigger)
            };
            Trigger::ALL.into_iter().filter(acts).map(|trigger| 1 << trigger as u8).sum()
        });
        let meets = |cell| {
            self.find_contact(moving, cell).is_some()
                || triggers[usize::from(cell)] & (1 << Trigger::Position as u8) != 0
        };
        let Properties { class_weight, is_incendiary, .. } = self.properties(moving);
        let is_wall = |&cell: &Cell| {
            let is_unused = !matches!(cell, SKY | WALL) && self.material(cell).is_none();
            !is_incendiary
                && (is_unused || self.find_contact(moving, cell) == Some(Contact::SplashAndSlide))
        };
        Reactivity {
            first_met: (SKY..class_weight).find(|&cell| meets(cell)).unwrap_or(class_weight),
            first_wall: (SKY..=WALL).rev().take_while(is_wall).last().map_or(256, i32::from),
            triggers,
            contacts: std::array::from_fn(|cell| self.find_contact(moving, cell as Cell)),
            bears: std::array::from_fn(|cell| {
                self.action(moving, cell as Cell, Trigger::Move) == Action::Insert
            }),
        }
    }

    fn find_contact(&self, moving: MaterialId, cell: Cell) -> Option<Contact> {
        let rule = self.rule(moving, cell, Trigger::Move);
        let checks_slide = rule.is_none_or(|rule| rule.check_slide);
        let is_quenching = rule.is_some_and(|rule| rule.is_default());
        match self.action(moving, cell, Trigger::Move) {
            Action::Nothing => None,
            Action::Convert { .. } | Action::Script { .. } if !checks_slide => {
                Some(Contact::Passing)
            }
            _ if !checks_slide => Some(Contact::Immediate),
            Action::Poof if is_quenching && !self.game.slides_before_quenching => {
                Some(Contact::Splash)
            }
            _ => Some(Contact::SplashAndSlide),
        }
    }

    /// A closed border has no rules unless the table has a Vehicle to stand for it.
    #[inline]
    fn rule(&self, moving: MaterialId, cell: Cell, trigger: Trigger) -> Option<Rule> {
        let hit = self.material(cell);
        self.table.rule(moving, hit, trigger).filter(|_| cell != WALL || hit.is_some())
    }

    /// What happens when `moving` meets `cell`.
    #[inline]
    pub(crate) fn action(&self, moving: MaterialId, cell: Cell, trigger: Trigger) -> Action {
        match self.rule(moving, cell, trigger) {
            Some(rule) => rule.action,
            // A closed border bears all that has any weight.
            None if cell == WALL && self.table[moving].density > 0 => Action::Insert,
            None => Action::Nothing,
        }
    }

    pub(crate) fn reactivity(&self, moving: MaterialId) -> &Reactivity {
        &self.reactivity[moving.index()]
    }

    pub(crate) fn info(&self, cell: Cell) -> CellInfo {
        self.info[usize::from(cell)]
    }

    pub(crate) fn material(&self, cell: Cell) -> Option<MaterialId> {
        self.info(cell).material
    }

    pub(crate) fn density(&self, cell: Cell) -> i32 {
        let of_nothing = if cell == WALL { WALL_DENSITY } else { 0 };
        self.material(cell).map_or(of_nothing, |id| self.table[id].density)
    }

    /// The cell of a palette index; sky if the palette lacks it.
    pub(crate) fn cell(&self, index: u8) -> Cell {
        self.cell_of_index[usize::from(index)]
    }

    pub(crate) fn properties(&self, material: MaterialId) -> Properties {
        self.properties[material.index()]
    }

    /// The properties of a cell's material, if that flows.
    #[inline(always)]
    pub(crate) fn flowing(&self, cell: Cell) -> Option<&Properties> {
        self.flowing[usize::from(cell)].as_ref()
    }

    pub(crate) fn is_liquid(&self, cell: Cell) -> bool {
        (self.classes.semi_solid..self.classes.solid).contains(&cell)
    }

    /// The cells that are exactly as dense as `properties`.
    pub(crate) fn equally_dense(&self, properties: Properties) -> CellRange {
        let alike = self.properties.iter().filter(|other| other.weight == properties.weight);
        CellRange {
            first: properties.weight,
            last: alike.map(|other| other.cells.last).fold(properties.weight, Cell::max),
        }
    }
}

fn response(material: &Material, game: &GameRules) -> Response {
    if material.instable {
        Response::Flows
    } else if material.is_solid() && !material.keep_single_pixels && game.lone_pixels_crumble {
        Response::Crumbles
    } else {
        Response::None
    }
}
