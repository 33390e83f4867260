//! What the tools of a map editor cover.

use erdwerk_landscape::Layer;
use erdwerk_landscape::zoom::Map;

/// A part of a map. It may reach over the edges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum MapShape {
    /// The track of a round brush from one cell to another, and the brush's width in cells.
    Line([[i32; 2]; 2], u32),
    /// All between two opposite corners, which are included.
    Rectangle([[i32; 2]; 2]),
    /// This cell, and those with its index that can be reached from it up, down and sideways.
    Region([i32; 2]),
}

impl MapShape {
    /// The x and y of each cell that it covers.
    pub fn cells(self, map: &Map, layer: Layer) -> Vec<[i32; 2]> {
        let within = |[from, to]: [[i32; 2]; 2], margin: i32| {
            let range = |axis: usize, side: u32| {
                let (low, high) = (from[axis].min(to[axis]), from[axis].max(to[axis]));
                low.saturating_sub(margin).max(0)..=high.saturating_add(margin).min(side as i32 - 1)
            };
            let columns = range(0, map.width());
            range(1, map.height()).flat_map(move |y| columns.clone().map(move |x| [x, y]))
        };
        match self {
            Self::Line(ends, width) => {
                let margin = (width / 2).min(i32::MAX as u32) as i32;
                within(ends, margin).filter(|&cell| is_on_line(ends, width, cell)).collect()
            }
            Self::Rectangle(corners) => within(corners, 0).collect(),
            Self::Region(start) => region(map, layer, start),
        }
    }
}

fn is_on_line([from, to]: [[i32; 2]; 2], width: u32, cell: [i32; 2]) -> bool {
    // A brush of even width has its middle on a corner between cells.
    let shift = if width.is_multiple_of(2) { 0.5 } else { 0.0 };
    let from_start = |at: [i32; 2]| [0, 1].map(|axis| f64::from(at[axis]) - f64::from(from[axis]));
    let ([along_x, along_y], [x, y]) = (from_start(to), from_start(cell).map(|at| at - shift));
    let length_squared = (along_x * along_x + along_y * along_y).max(1.0);
    let nearest = ((x * along_x + y * along_y) / length_squared).clamp(0.0, 1.0);
    let (across_x, across_y) = (x - nearest * along_x, y - nearest * along_y);
    4.0 * (across_x * across_x + across_y * across_y) <= f64::from(width) * f64::from(width)
}

fn region(map: &Map, layer: Layer, start: [i32; 2]) -> Vec<[i32; 2]> {
    let (width, height) = (map.width() as i32, map.height() as i32);
    let mut is_taken = vec![false; width as usize * height as usize];
    let mut take = |[x, y]: [i32; 2]| {
        (0..width).contains(&x)
            && (0..height).contains(&y)
            && map.cell(x, y)[layer as usize] == map.cell(start[0], start[1])[layer as usize]
            && !std::mem::replace(&mut is_taken[(y * width + x) as usize], true)
    };
    let mut cells = Vec::from_iter(take(start).then_some(start));
    let mut next = 0;
    while let Some(&[x, y]) = cells.get(next) {
        let neighbours = [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]];
        cells.extend(neighbours.into_iter().filter(|&cell| take(cell)));
        next += 1;
    }
    cells
}
