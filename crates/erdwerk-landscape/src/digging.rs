//! Digging and shaking, and what digging yields.

use crate::geometry::Span;
use crate::outline::{Outline, Roughness};
use crate::physics::Cell;
use crate::{Area, Cause, Circle, Event, Landscape, Material, MaterialId, Rect};

const FRAMES_A_PAYOUT: u64 = 5;

/// Who digs. Each digger gathers material towards its own objects.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Digger {
    id: u32,
    requests_objects: bool,
}

impl Digger {
    /// The digger that [`Event::Yield`] will name by `id`.
    pub fn new(id: u32) -> Self {
        Self { id, requests_objects: false }
    }

    /// Whether it asks for objects, which materials with `Dig2ObjectRequest` need.
    #[must_use]
    pub fn requesting(self, requests_objects: bool) -> Self {
        Self { requests_objects, ..self }
    }
}

/// What one digger has gathered of one material, and where it last dug.
#[derive(Clone, Copy, Default)]
pub(crate) struct DigCount {
    pub pixels: u32,
    pub place: [i32; 2],
}

/// What a tool does to one cell.
pub(crate) enum Effect {
    Remove(Cause),
    Loosen,
    Shift(Cell),
}

/// How many whole things `pixels` make, at `ratio` pixels each.
pub(crate) fn portions(pixels: u32, ratio: i32) -> u32 {
    pixels.checked_div(ratio.max(0) as u32).unwrap_or(0)
}

/// An exact circle around the left edge of its middle cell, so that its rows are of even width.
fn even_disc(circle: Circle, bounds: Rect) -> Vec<Span> {
    let rows = Area::from(circle).spans(Rect { x: -1, width: bounds.width + 2, ..bounds });
    let narrowed =
        |Span { y, left, right }| Span::cut(y, left.into(), (right - 1).max(left).into(), bounds);
    rows.into_iter().filter_map(narrowed).collect()
}

impl Landscape {
    /// Digs as digger 0, and returns the number of pixels removed.
    pub fn dig(&mut self, area: impl Into<Area>) -> u64 {
        self.dig_as(area, Digger::default())
    }

    /// Removes what is `DigFree` in a rectangle or a slightly wavy circle, and returns how many pixels.
    ///
    /// Objects are paid out within five frames, and the remainder is kept for the next dig.
    pub fn dig_as(&mut self, area: impl Into<Area>, digger: Digger) -> u64 {
        let spans = match area.into() {
            Area::Circle(circle) => self.cut(circle, Roughness::DIG).0,
            exact => exact.spans(self.bounds()),
        };
        let Some(lowest) = spans.last() else { return 0 };
        let place = [lowest.left.midpoint(lowest.right), lowest.y];
        let taken = self
            .carve(&spans, |_, material| material.dig_free.then_some(Effect::Remove(Cause::Dug)));
        for &(id, pixels) in &taken {
            let material = &self.physics.table[id];
            let has_yield = self.physics.game.can_yield(&material.dig_to_object)
                && material.dig_to_object_ratio > 0;
            let needs_request = material.dig_to_object_request && self.physics.game.dig_requests;
            if has_yield && (digger.requests_objects || !needs_request) {
                let dig_count = self.state.dig_counts.entry((digger.id, id)).or_default();
                *dig_count = DigCount { pixels: dig_count.pixels.saturating_add(pixels), place };
            }
        }
        total(&taken)
    }

    pub(crate) fn pay_diggers(&mut self) {
        if !self.state.ends_period(FRAMES_A_PAYOUT) {
            return;
        }
        self.state.dig_counts.retain(|&(digger, id), dig_count| {
            let material = &self.physics.table[id];
            let count = portions(dig_count.pixels, material.dig_to_object_ratio);
            if count > 0 {
                dig_count.pixels -= count * material.dig_to_object_ratio as u32;
                let ([x, y], object) = (dig_count.place, material.dig_to_object.clone());
                self.events.push(Event::Yield {
                    x,
                    y,
                    material: id,
                    object,
                    count,
                    digger: Some(digger),
                });
            }
            dig_count.pixels > 0
        });
    }

    /// Makes what is `DigFree` in a wavy circle fall as loose pixels, and returns how many.
    pub fn shake(&mut self, circle: Circle) -> u64 {
        let (spans, _) = self.cut(circle, Roughness::SHAKE);
        total(&self.carve(&spans, |_, material| material.dig_free.then_some(Effect::Loosen)))
    }

    /// The cells that a round tool covers, and the radius that this comes to.
    pub(crate) fn cut(&mut self, circle: Circle, roughness: Roughness) -> (Vec<Span>, i32) {
        if !self.physics.game.wavy_tools {
            return (even_disc(circle, self.bounds()), circle.radius);
        }
        let outline = Outline::around(circle, roughness, &mut self.state.tool_rng());
        (outline.spans(self.bounds()), outline.radius())
    }

    /// Applies a tool to each cell, and returns how many pixels it took of each material.
    pub(crate) fn carve(
        &mut self,
        spans: &[Span],
        mut effect_on: impl FnMut(MaterialId, &Material) -> Option<Effect>,
    ) -> Vec<(MaterialId, u32)> {
        let mut taken: Vec<_> = self.physics.table.ids().map(|id| (id, 0)).collect();
        let side = self.first_side();
        for [x, y] in spans.iter().flat_map(|span| span.cells_from(side)) {
            let Some(id) = self.physics.material(self.grid.get(x, y)) else { continue };
            match effect_on(id, &self.physics.table[id]) {
                None => continue,
                Some(Effect::Shift(cell)) => {
                    self.replace(x, y, cell, Cause::Blasted);
                    continue;
                }
                Some(Effect::Remove(cause)) => self.state.ledger.remove(id, cause),
                Some(Effect::Loosen) => self.loosen(id, x, y),
            }
            taken[id.index()].1 += 1;
            self.uncover(x, y);
            self.wake_around(x, y);
        }
        taken.retain(|&(_, pixels)| pixels > 0);
        taken
    }
}

pub(crate) fn total(taken: &[(MaterialId, u32)]) -> u64 {
    taken.iter().map(|&(_, pixels)| u64::from(pixels)).sum()
}
