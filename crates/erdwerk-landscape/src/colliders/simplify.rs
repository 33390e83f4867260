//! Fewer corners for a line, by the method of Douglas and Peucker.

/// A line with the same ends, from which no corner of the old one is further than `tolerance`.
pub(super) fn line(corners: Vec<[i32; 2]>, tolerance: f32) -> Vec<[i32; 2]> {
    let mut kept = vec![corners[0]];
    keep_after_first(&corners, f64::from(tolerance), &mut kept);
    // A speck or a thin wall would be left without an inside.
    let has_collapsed = kept.len() < 4 && kept.first() == kept.last();
    if has_collapsed { corners } else { kept }
}

fn keep_after_first(corners: &[[i32; 2]], tolerance: f64, kept: &mut Vec<[i32; 2]>) {
    let last = corners.len() - 1;
    let stray =
        |number: usize| (number, squared_distance(corners[number], corners[0], corners[last]));
    match (1..last).map(stray).max_by(|one, other| one.1.total_cmp(&other.1)) {
        Some((furthest, squared)) if squared > tolerance * tolerance => {
            keep_after_first(&corners[..=furthest], tolerance, kept);
            keep_after_first(&corners[furthest..], tolerance, kept);
        }
        _ => kept.push(corners[last]),
    }
}

/// From a point to a segment. All is exact up to one division, so every machine agrees.
fn squared_distance(point: [i32; 2], from: [i32; 2], to: [i32; 2]) -> f64 {
    let seen_from = |[x, y]: [i32; 2], origin: [i32; 2]| [x - origin[0], y - origin[1]];
    let dot = |[x, y]: [i32; 2], other: [i32; 2]| f64::from(x * other[0] + y * other[1]);
    let (segment, offset, beyond) =
        (seen_from(to, from), seen_from(point, from), seen_from(point, to));
    if dot(offset, segment) <= 0.0 {
        dot(offset, offset)
    } else if dot(beyond, segment) >= 0.0 {
        dot(beyond, beyond)
    } else {
        let across = dot(offset, [segment[1], -segment[0]]);
        across * across / dot(segment, segment)
    }
}
