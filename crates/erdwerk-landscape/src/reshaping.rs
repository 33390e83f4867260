//! What a reaction can do to solid ground in the middle of a step.

use crate::digging::Effect;
use crate::geometry::Span;
use crate::outline::Roughness;
use crate::{Area, Cause, Circle, Landscape, Rect, Surroundings};

/// What lies behind a drawn polygon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Backdrop {
    /// This palette index; 0 is sky.
    Index(u8),
    /// What was there. Cells that are denser than the new ones are spared.
    Kept,
}

impl Surroundings<'_> {
    /// Like [`Landscape::dig`], but it yields no objects.
    pub fn dig(&mut self, area: impl Into<Area>) {
        let landscape = self.reshape();
        let spans = match area.into() {
            Area::Circle(circle) => landscape.cut(circle, Roughness::DIG).0,
            exact => exact.spans(landscape.bounds()),
        };
        landscape
            .carve(&spans, |_, material| material.dig_free.then_some(Effect::Remove(Cause::Dug)));
    }

    /// See [`Landscape::blast`].
    pub fn blast(&mut self, circle: Circle) {
        self.reshape().blast(circle);
    }

    /// See [`Landscape::shake`].
    pub fn shake(&mut self, circle: Circle) {
        self.reshape().shake(circle);
    }

    /// Uncovers the background of a rectangle. As in the games, this wakes nothing.
    pub fn clear(&mut self, rect: Rect) {
        let landscape = self.reshape();
        for [x, y] in rect.intersection(landscape.bounds()).cells() {
            landscape.replace(x, y, landscape.grid.background(x, y), Cause::Drawn);
        }
    }

    /// Fills the cells whose middles lie in a polygon with a palette index. As in the games, this wakes nothing.
    pub fn draw_polygon(&mut self, corners: &[[i32; 2]], index: u8, backdrop: Backdrop) {
        let landscape = self.reshape();
        let (cell, table) = (landscape.physics.cell(index), landscape.table().clone());
        let density = table.material_at(index).map_or(0, |material| table[material].density);
        for [x, y] in polygon_spans(corners, landscape.bounds()).into_iter().flat_map(Span::cells) {
            match backdrop {
                Backdrop::Index(behind) => {
                    landscape.grid.set_background(x, y, landscape.physics.cell(behind))
                }
                Backdrop::Kept
                    if landscape.definition_at(x, y).is_some_and(|old| old.density > density) =>
                {
                    continue;
                }
                Backdrop::Kept => {}
            }
            landscape.replace(x, y, cell, Cause::Drawn);
        }
    }

    /// What this step has found out about the shapes of bodies holds no longer.
    fn reshape(&mut self) -> &mut Landscape {
        self.landscape.flow.forget_shapes(&self.landscape.grid);
        self.landscape
    }
}

/// The cells of `bounds` whose middles lie in a polygon, from the top and then from the left.
pub(crate) fn polygon_spans(corners: &[[i32; 2]], bounds: Rect) -> Vec<Span> {
    let heights = || corners.iter().map(|corner| corner[1]);
    let rows = heights().min().unwrap_or(0).max(bounds.y)
        ..heights().max().unwrap_or(0).min(bounds.bottom());
    let mut spans = Vec::new();
    for y in rows {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        // The first column whose middle lies right of each edge that crosses this row's middle.
        let mut columns: Vec<_> = (edges.filter(|(from, to)| (from[1] <= y) != (to[1] <= y)))
            .map(|(from, to)| {
                let [[x0, y0], [x1, y1]] = if from[1] < to[1] { [from, to] } else { [to, from] }
                    .map(|corner| corner.map(i128::from));
                let across = (x1 - x0) * (2 * (i128::from(y) - y0) + 1) + (y1 - y0);
                (x0 + across.div_euclid(2 * (y1 - y0))) as i64
            })
            .collect();
        columns.sort_unstable();
        spans.extend(
            columns.chunks_exact(2).filter_map(|pair| Span::cut(y, pair[0], pair[1] - 1, bounds)),
        );
    }
    spans
}
