//! Which end of a mesh shots leave at, however the mesh was modelled.

use glam::DVec3;

use crate::{Aabb, PlacedNode};

/// One end of a mesh, along an axis from its node.
struct End {
    direction: DVec3,
    /// How far it lies from the node.
    reach: f64,
    /// The middle of its very last points.
    tip: DVec3,
    /// How wide the mesh is near it.
    thickness: f64,
}

impl End {
    /// `depth` is the share of the mesh's length that counts as near the end.
    fn of(node: &PlacedNode, direction: DVec3, depth: f64) -> Option<Self> {
        let along = |point: &DVec3| (*point - node.world.position).dot(direction);
        let reach = node.points().map(|point| along(&point)).reduce(f64::max)?;
        let length = reach - node.points().map(|point| along(&point)).reduce(f64::min)?;
        let last =
            |share: f64| node.points().filter(move |point| along(point) >= reach - length * share);
        let across =
            Aabb::around(last(depth).map(|point| point.reject_from_normalized(direction)))?;
        Some(Self {
            direction,
            reach,
            tip: Aabb::around(last(0.001))?.centre(),
            thickness: across.size().length(),
        })
    }

    /// The two ends along the level axis in which the mesh reaches furthest. Its own Z is preferred, and comes as -Z
    /// and then Z.
    fn pair(node: &PlacedNode, depth: f64) -> Option<[Self; 2]> {
        let axes = [(DVec3::NEG_Z, 1.5), (DVec3::X, 1.0), (DVec3::Y, 1.0)];
        let level = axes.map(|(axis, weight)| (node.world.orientation * axis, weight));
        let pairs = level.into_iter().filter(|(axis, _)| axis.y.abs() < 0.9).filter_map(
            |(axis, weight)| {
                let ends = [Self::of(node, axis, depth)?, Self::of(node, -axis, depth)?];
                Some((ends[0].reach.max(ends[1].reach) * weight, ends))
            },
        );
        pairs.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, ends)| ends)
    }
}

/// The tip of a gun's mesh, and the direction to it. That is the end that lies clearly further from the node, else the
/// thinner one, else the one that sticks out of the `body`, else the one to the object's front.
pub(crate) fn tip_of_gun(gun: &PlacedNode, body: &Aabb) -> Option<(DVec3, DVec3)> {
    let [one, other] = End::pair(gun, 0.25)?;
    let beats = |own: &End, rival: &End| {
        let outwards = |end: &End| (end.tip - body.centre()).dot(end.direction);
        [
            own.reach > 1.5 * rival.reach,
            1.25 * own.thickness < rival.thickness,
            outwards(own) > 1.5 * outwards(rival),
            own.direction.z < rival.direction.z - 0.1,
        ]
    };
    let end = if beats(&other, &one) > beats(&one, &other) { other } else { one };
    Some((end.tip, end.direction))
}

/// The tip of a barrel that is part of a body's mesh: something thin that sticks out of its upper half.
pub(crate) fn tip_in_body(body: &PlacedNode) -> Option<DVec3> {
    let ([one, other], bounds) = (End::pair(body, 0.1)?, body.bounds?);
    let (thin, thick) = if one.thickness < other.thickness { (one, other) } else { (other, one) };
    (5.0 * thin.thickness < thick.thickness && thin.tip.y > bounds.centre().y).then_some(thin.tip)
}
