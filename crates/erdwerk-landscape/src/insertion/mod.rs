//! How a pixel becomes part of the grid: it climbs out of what it is in, slides downhill and rests.

mod outlet;
mod search;

use erdwerk_material::Trigger;
use erdwerk_random::Rng;

use crate::grid::WordMasks;
use crate::loose::Pixel;
use crate::physics::{Properties, SKY};
use crate::random::Purpose;
use crate::reaction::Outcome;
use crate::waking::SIDES;
use crate::{Cause, Event, Landscape, MaterialId, fixed};

use outlet::Outlet;
pub(crate) use outlet::OutletCache;

/// Cast pixels stray by this many tenths of a cell a frame on each axis.
const CAST_SCATTER: i32 = 3;

/// How an insertion ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Landing {
    At([i32; 2]),
    /// It is loose, has reacted or has left, and has been booked.
    Elsewhere,
    /// It has no free cell to go to, and has not been booked.
    SealedIn,
}

/// A random velocity of up to `force` sideways and twice that upwards, in 1/10 cell a frame.
pub(crate) fn upwards(rng: &mut Rng, force: i32) -> [i32; 2] {
    let force = force.clamp(0, fixed::MAX_SPEED / fixed::ONE * 10);
    [rng.around_zero(force), rng.around_zero(force) - force]
}

impl Landscape {
    /// The most pixels that one [`cast`](Self::cast) adds.
    pub const MAX_CAST: u32 = 10_000_000;

    /// Adds one pixel. It rests if it can, and is loose with `velocity` (in 1/100 cell a frame) if not.
    ///
    /// Returns false if the place is outside the landscape or sealed in, or the table lacks the material.
    /// Above an open top it falls in, but for the Clonk games, where it adds nothing. OpenClonk
    /// returns true beyond any open border.
    pub fn insert(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) -> bool {
        if !self.can_insert_at(x, y) {
            return self.physics.game.inserts_into_the_void
                && self.physics.table.get(material).is_some()
                && self.grid.get(x, y) == SKY;
        }
        self.admit(material, x, y, velocity)
            .is_some_and(|pixel| self.settle(pixel) != Landing::SealedIn)
    }

    fn can_insert_at(&self, x: i32, y: i32) -> bool {
        self.is_in_play([x, y]) && (y >= 0 || self.physics.game.inserts_above_top)
    }

    /// Adds one loose pixel exactly there, with a velocity in 1/100 cell a frame.
    ///
    /// It does nothing beside or beneath the landscape, or if the table lacks the material.
    pub fn release(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) {
        if let Some(pixel) = self.admit(material, x, y, velocity) {
            self.state.loose.push(pixel);
        }
    }

    /// [Inserts](Self::insert) pixels that fly in all directions at `speed`, in 1/10 cell a frame.
    ///
    /// LegacyClonk throws them upwards instead, at half that speed on average.
    /// A `count` beyond [`MAX_CAST`](Self::MAX_CAST) adds nothing, and raises [`Event::CastRefused`].
    pub fn cast(&mut self, material: MaterialId, x: i32, y: i32, count: u32, speed: i32) {
        if count > Self::MAX_CAST {
            return self.emit(Event::CastRefused { count });
        }
        let (mut rng, mut is_sealed_in) = (self.state.tool_rng(), false);
        if self.physics.game.casts_upwards {
            for _ in 0..count {
                let tenths = upwards(&mut rng, speed / 2);
                self.release(material, x, y, tenths.map(|count| count * 10));
            }
            return;
        } else if !self.can_insert_at(x, y) {
            return;
        }
        for _ in 0..count {
            let angle = rng.below(fixed::TURN);
            let velocity = [fixed::cosine(angle), fixed::sine(angle)].map(|unit| {
                let tenths =
                    fixed::scale(unit, speed.into()) + i64::from(rng.around_zero(CAST_SCATTER));
                (tenths * 10).clamp(i32::MIN.into(), i32::MAX.into()) as i32
            });
            let Some(pixel) = self.admit(material, x, y, velocity) else { return };
            // Nothing has changed since one pixel was sealed in, so the rest need not search.
            if is_sealed_in {
                self.state.ledger.remove(material, Cause::Crushed);
            } else {
                is_sealed_in = self.settle(pixel) == Landing::SealedIn;
            }
        }
    }

    /// Makes and books a pixel that comes from outside the simulation.
    fn admit(&mut self, material: MaterialId, x: i32, y: i32, velocity: [i32; 2]) -> Option<Pixel> {
        self.physics.table.get(material).filter(|_| self.is_in_play([x, y]))?;
        self.state.ledger.make(material, Cause::Inserted);
        Some(self.state.new_pixel(
            material,
            x,
            y,
            velocity.map(|hundredths| fixed::speed(hundredths, 100)),
        ))
    }

    /// Inserts a pixel, and books it as crushed if it is sealed in.
    pub(crate) fn settle(&mut self, pixel: Pixel) -> Landing {
        let landing = self.try_settle(pixel);
        if landing == Landing::SealedIn {
            self.state.ledger.remove(pixel.material, Cause::Crushed);
        }
        landing
    }

    pub(crate) fn try_settle(&mut self, pixel: Pixel) -> Landing {
        let properties = self.physics.properties(pixel.material);
        if properties.class_weight == SKY {
            self.state.ledger.remove(pixel.material, Cause::Background);
            return Landing::Elsewhere;
        }
        let side = self.side_of(pixel);
        let Some(Outlet { cell: [mut x, mut y], was_blocked }) =
            self.find_outlet(pixel.cell(), properties, side)
        else {
            return Landing::SealedIn;
        };
        // A pixel whose way was blocked would often be buried again if it came loose, so it flows on.
        let stays_in_grid = was_blocked && self.physics.table[pixel.material].instable;
        while let Some(drop) = self.find_slide([x, y], properties, side) {
            [x, y] = [drop, y + 1];
            if self.grid.get(x, y + 1) >= properties.class_weight {
                continue;
            }
            if stays_in_grid && self.grid.contains(x, y) {
                let landing = self.come_to_rest(pixel.moved_to([x, y]), properties);
                self.wake_flow(x, y);
                return landing;
            }
            self.state.loose.push(pixel.moved_to([x, y]));
            return Landing::Elsewhere;
        }
        // Nothing can rest on top of the first row. It goes elsewhere if it can, and over the edge if not.
        if y < 0
            && self.is_in_play([x, y])
            && let Some(cell) = self.find_free_cell([x, 0], [x, 0], properties, side)
        {
            return self.try_settle(pixel.moved_to(cell));
        }
        if !self.grid.contains(x, y) {
            self.state.ledger.remove(pixel.material, Cause::LeftLandscape);
            return Landing::Elsewhere;
        }
        self.come_to_rest(pixel.moved_to([x, y]), properties)
    }

    /// The column of the nearest lighter cell one row down that a pixel can slide to. `side` wins a tie.
    #[inline(always)]
    pub(crate) fn find_slide(
        &self,
        [x, y]: [i32; 2],
        properties: Properties,
        side: i32,
    ) -> Option<i32> {
        let weight = properties.class_weight;
        if self.grid.get(x, y + 1) < weight {
            return Some(x);
        }
        let (row, beneath) = (self.grid.row(y), self.grid.row(y + 1));
        self.grid.nearest(
            x,
            properties.slide,
            side,
            #[inline(always)]
            |word| WordMasks {
                goal: !beneath.heavy(word, weight),
                obstacle: row.heavy(word, weight),
            },
        )
    }

    fn come_to_rest(&mut self, mut pixel: Pixel, properties: Properties) -> Landing {
        let [x, y] = pixel.cell();
        let skipped = usize::from(!self.physics.game.rests_against_own_cell);
        for place in [[x, y], [x, y + 1]].into_iter().skip(skipped) {
            if self.meet(&mut pixel, place, Trigger::Position) == Outcome::Gone {
                return Landing::Elsewhere;
            }
            // A script may have moved the pixel, or filled its cell.
            if pixel.cell() != [x, y] || self.grid.get(x, y) >= properties.class_weight {
                self.state.loose.push(pixel);
                return Landing::Elsewhere;
            }
        }
        if self.physics.properties(pixel.material).is_stable_solid {
            self.state.rubble.insert(pixel.material);
        }
        let mut rng = self.state.rng(Purpose::Insertion, pixel.id.into());
        if let Some(crushed) = self.place(pixel.material, x, y, &mut rng) {
            self.state.ledger.remove(crushed, Cause::Crushed);
        }
        if pixel.material != properties.material {
            self.wake_if_unsupported(x, y);
        }
        self.mark_for_levelling(x, y);
        Landing::At([x, y])
    }

    /// Writes a material into a cell and inserts what was there above it. Returns that, if it is sealed in.
    #[inline(always)]
    pub(crate) fn place(
        &mut self,
        material: MaterialId,
        x: i32,
        y: i32,
        rng: &mut Rng,
    ) -> Option<MaterialId> {
        let cell = self.choose_texture(self.physics.properties(material), x, y, rng);
        let old = self.grid.set(x, y, cell);
        let displaced = self.physics.material(old)?;
        let rules = self.state.rules;
        if old < self.physics.classes.dense {
            self.state.ledger.remove(displaced, Cause::Background);
            None
        } else if rules.insert_thrust || rules.pressure {
            self.displace(displaced, x, y)
        } else {
            self.state.ledger.remove(displaced, Cause::Displaced);
            None
        }
    }

    #[inline(never)]
    fn displace(&mut self, material: MaterialId, x: i32, y: i32) -> Option<MaterialId> {
        // It never starts within a ceiling, from where it might get out on the far side.
        let y = if self.grid.is_solid(x, y - 1) { y } else { y - 1 };
        let pixel = self.state.new_pixel(material, x, y, [0, 0]);
        (self.try_settle(pixel) == Landing::SealedIn).then_some(material)
    }

    /// The texture of a random neighbour of the same material, or else the default.
    #[inline(always)]
    fn choose_texture(&self, properties: Properties, x: i32, y: i32, rng: &mut Rng) -> u8 {
        if properties.cells.first == properties.cells.last
            || !self.physics.game.takes_neighbours_texture
        {
            return properties.default_cell;
        }
        let (mut alike, mut count) = ([properties.default_cell; SIDES.len() + 1], 0);
        for [dx, dy] in SIDES {
            let cell = self.grid.get(x + dx, y + dy);
            if properties.cells.contains(cell) {
                alike[count] = cell;
                count += 1;
            }
        }
        alike[rng.below(count as i32) as usize]
    }
}
