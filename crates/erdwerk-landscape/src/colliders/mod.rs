//! The outlines of solid ground, for a physics engine to collide with.

mod edges;
mod simplify;

use std::collections::{BTreeMap, BTreeSet};

use crate::waking::SIDES;
use crate::{Landscape, MaterialId, Rect, Revision, TILE_SIZE};

use edges::Edges;

/// The outline of the ground in one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileOutline {
    /// The tile's top left cell.
    pub tile: [i32; 2],
    /// Polylines in the landscape's coordinates, where the cell `[x, y]` reaches to `[x + 1, y + 1]`.
    ///
    /// Each runs clockwise on the screen around the ground. It ends on its own first point, or on
    /// the first point of a line of a neighbouring tile.
    pub lines: Vec<Vec<[i32; 2]>>,
}

/// Follows a landscape, and gives the simplified outlines of its solid ground where they change.
///
/// ```
/// # use erdwerk_landscape::{Landscape, Material, MaterialTable, Outlines, Rect};
/// # let mut earth = Material::new("Earth");
/// # earth.density = 60;
/// # let mut landscape = Landscape::new(MaterialTable::new(vec![earth])?.into(), 640, 480)?;
/// # let earth = landscape.table().index_of("Earth").expect("defined above");
/// let mut outlines = Outlines::default();
/// landscape.fill(Rect::new(70, 10, 20, 5), earth);
///
/// let changed = outlines.update(&landscape);
/// assert_eq!(changed[0].tile, [64, 0]);
/// assert_eq!(changed[0].lines, [[[70, 10], [90, 10], [90, 15], [70, 15], [70, 10]]]);
/// assert!(outlines.update(&landscape).is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outlines {
    tolerance: f32,
    left_out: Vec<MaterialId>,
    seen: Revision,
    seen_bounds: Rect,
    /// A digest of the edges that were last given, for each tile that has any.
    digests: BTreeMap<[i32; 2], u64>,
}

impl Default for Outlines {
    /// Outlines that are true to one cell.
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl Outlines {
    /// Outlines that stray from the cells' edges by at most `tolerance` cells. With 0 they keep every step.
    pub fn new(tolerance: f32) -> Self {
        Self {
            tolerance: tolerance.max(0.0),
            left_out: Vec::new(),
            seen: Revision::default(),
            seen_bounds: Rect::default(),
            digests: BTreeMap::new(),
        }
    }

    /// Counts a solid material as no ground, such as the one that bodies are [stamped](Landscape::stamp) in.
    #[must_use]
    pub fn without(mut self, material: MaterialId) -> Self {
        self.left_out.push(material);
        Self { seen: Revision::default(), ..self }
    }

    /// The tiles whose outline has changed since the last call. Each replaces all that the tile had.
    ///
    /// A tile that has lost its outline comes with no lines. Closed borders are not outlined.
    pub fn update(&mut self, landscape: &Landscape) -> Vec<TileOutline> {
        let table = landscape.table();
        let is_ground = std::array::from_fn(|index| {
            let material = table.material_at(index as u8);
            material.is_some_and(|id| table[id].is_solid() && !self.left_out.contains(&id))
        });
        let mut changed = Vec::new();
        for tile in self.touched_tiles(landscape) {
            let edges = Edges::find(landscape, tile, &is_ground);
            let digest = edges.digest();
            let old = match digest {
                Some(digest) => self.digests.insert(tile, digest),
                None => self.digests.remove(&tile),
            };
            if old != digest {
                let lines = edges.into_lines().map(|line| simplify::line(line, self.tolerance));
                changed.push(TileOutline { tile, lines: lines.collect() });
            }
        }
        changed
    }

    /// The tiles that were written to, and their neighbours, in which a write can bare an edge.
    fn touched_tiles(&mut self, landscape: &Landscape) -> BTreeSet<[i32; 2]> {
        let mut tiles = BTreeSet::new();
        for Rect { x, y, .. } in landscape.changed_since(self.seen) {
            tiles.insert([x, y]);
            tiles.extend(SIDES.map(|[dx, dy]| [x + dx * TILE_SIZE, y + dy * TILE_SIZE]));
        }
        if self.seen_bounds != landscape.bounds() {
            tiles.extend(self.digests.keys());
        }
        (self.seen, self.seen_bounds) = (landscape.revision(), landscape.bounds());
        tiles
    }
}
