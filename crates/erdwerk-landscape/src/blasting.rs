//! Blasts, and what they throw out.

use erdwerk_random::Rng;

use crate::casting::upwards;
use crate::digging::{Effect, portions, total};
use crate::geometry::Span;
use crate::outline::Roughness;
use crate::{Cause, Circle, Event, Landscape, MaterialId, fixed};

/// How hard a graded blast throws pixels, whatever its size.
const GRADED_FORCE: i32 = 30;

/// How many pixels of each material a graded blast shifts: a sixth of its area, two sixths from a
/// radius of 30, and half from 40.
fn graded_share(radius: i32) -> i32 {
    let (radius, grade) = (i128::from(radius), (radius / 10 - 1).clamp(1, 3));
    let area = radius * radius * 355 / 113;
    (area * i128::from(grade) / 6).try_into().unwrap_or(i32::MAX)
}

impl Landscape {
    /// Removes what is `BlastFree` in a ragged circle, and returns how many pixels.
    ///
    /// Other materials take their `BlastShiftTo`. Objects and loose pixels fly from the centre.
    pub fn blast(&mut self, circle: Circle) -> u64 {
        self.blast_up_to(circle, i32::MAX)
    }

    /// Like [`blast`](Self::blast), but spares everything denser than `max_density`.
    pub fn blast_up_to(&mut self, circle: Circle, max_density: i32) -> u64 {
        let ((spans, radius), physics) = (self.cut(circle, Roughness::BLAST), self.physics.clone());
        let covered = physics.game.blasts_by_grade.then(|| self.covered_by(&spans, max_density));
        let mut lottery = covered.as_ref().map(|covered| (covered, self.state.tool_rng()));
        let mut is_shifted = |id: MaterialId| match &mut lottery {
            Some((covered, rng)) => rng.below(covered[id.index()].1 as i32) < graded_share(radius),
            None => true,
        };
        let taken = self.carve(&spans, |id, material| match material {
            _ if material.density > max_density => None,
            _ if material.blast_free => Some(Effect::Remove(Cause::Blasted)),
            _ => {
                let index = physics.table.links(id).blast_shift_to.filter(|_| is_shifted(id))?;
                Some(Effect::Shift(physics.cell(index)))
            }
        });
        let centre =
            [circle.x.clamp(0, self.grid.width - 1), circle.y.clamp(0, self.grid.height - 1)];
        let force = if covered.is_some() { GRADED_FORCE } else { radius };
        let mut rng = self.state.tool_rng();
        for &(id, pixels) in covered.as_ref().unwrap_or(&taken) {
            self.throw_out(id, pixels, centre, force, &mut rng);
        }
        total(&taken)
    }

    /// How many cells each material has in `spans`, by its number.
    fn covered_by(&self, spans: &[Span], max_density: i32) -> Vec<(MaterialId, u32)> {
        let mut covered: Vec<_> = self.physics.table.ids().map(|id| (id, 0)).collect();
        let cells = spans.iter().flat_map(|span| span.cells());
        for id in cells.filter_map(|[x, y]| self.material_at(x, y)) {
            covered[id.index()].1 += u32::from(self.physics.table[id].density <= max_density);
        }
        covered
    }

    /// Makes the loose pixels and the objects that so many blasted `pixels` of a material yield.
    fn throw_out(
        &mut self,
        id: MaterialId,
        pixels: u32,
        [x, y]: [i32; 2],
        force: i32,
        rng: &mut Rng,
    ) {
        let material = &self.physics.table[id];
        for _ in 0..portions(pixels, material.blast_to_pxs_ratio) {
            let velocity = upwards(rng, force).map(|tenths| fixed::speed(tenths, 10));
            let pixel = self.state.new_pixel(id, x, y, velocity);
            self.state.ledger.make(id, Cause::Blasted);
            self.state.loose.push(pixel);
        }
        let count = portions(pixels, material.blast_to_object_ratio);
        if count > 0 && self.physics.game.can_yield(&material.blast_to_object) {
            let object = material.blast_to_object.clone();
            self.emit(Event::Yield { x, y, material: id, object, count, digger: None });
        }
    }
}
