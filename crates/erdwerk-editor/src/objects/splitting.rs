//! Moving a piece of a node's mesh into a node of its own.

use erdwerk_object::{Aabb, Cut, KeyPath, Node};
use glam::DVec3;
use serde_json::{Value, json};

use super::message::{Message, Output};
use super::reshape::{point_value, shown_bounds, shown_submeshes};
use super::view::{Open, View};
use crate::shell::Request;

/// A piece that is this many times as long as it is thick is taken for a barrel or an arm.
const SLENDER: f64 = 2.5;

/// A child of `whole` that looks like it, as a table. It turns about `pivot`, and lies where it does in the mesh.
pub(crate) fn piece_of(open: &Open, whole: &Node, name: &str, pivot: DVec3) -> Value {
    let mut piece = open.document.get(&KeyPath::node(&whole.name)).unwrap_or_default();
    let is_looks = |key: &str| {
        let group = Node::FIELDS.iter().find(|field| field.name == key).map(|field| field.group);
        !matches!(group, None | Some("General" | "Place")) && key != "particle_mapping"
    };
    piece.as_object_mut().into_iter().for_each(|table| table.retain(|key, _| is_looks(key)));
    (piece["name"], piece["parent"]) = (name.into(), whole.name.as_str().into());
    (piece["pivot"], piece["position"]) = (point_value(pivot), point_value(pivot - whole.pivot));
    piece
}

/// Moves a submesh into a new child node.
pub(crate) fn split_submesh(
    view: &View,
    out: &mut Output,
    node: usize,
    submesh: u32,
) -> Option<()> {
    let open = view.open()?;
    let (mut rest, mut piece) = (open.object.nodes[node].clone(), open.object.nodes[node].clone());
    let others = shown_submeshes(view, &rest)?.into_iter().filter(|&other| other != submesh);
    (rest.submeshes, piece.submeshes) = (Some(others.collect()), Some(vec![submesh]));
    split(view, out, &open, "submeshes", [&rest, &piece], |node| json!(node.submeshes))
}

/// Moves the faces that `cut` selects into a new child node.
pub(crate) fn split_faces(view: &View, out: &mut Output, node: usize, cut: &Cut) -> Option<()> {
    let open = view.open()?;
    let [rest, piece] = [false, true].map(|keep| {
        let (mut half, mut cut) = (open.object.nodes[node].clone(), cut.clone());
        cut.keep = keep;
        half.cuts.push(cut);
        half
    });
    split(view, out, &open, "cuts", [&rest, &piece], |node| node.cuts.iter().map(written).collect())
}

/// A cut without what it has by default.
fn written(cut: &Cut) -> Value {
    let mut table = json!({ "keep": cut.keep, "parts": cut.parts, "boxes": cut.boxes });
    let is_given = |value: &mut Value| *value != false && *value != json!([]);
    table.as_object_mut().into_iter().for_each(|table| table.retain(|_, value| is_given(value)));
    table
}

/// Makes a node into `rest`, and gives it the child `piece`. They differ from it in `key`, which `value` reads.
fn split(
    view: &View,
    out: &mut Output,
    open: &Open,
    key: &str,
    [rest, piece]: [&Node; 2],
    value: impl Fn(&Node) -> Value,
) -> Option<()> {
    let bounds = |node| shown_bounds(view.catalogue.assets(), node);
    let Some((rest_bounds, piece_bounds)) = bounds(rest).zip(bounds(piece)) else {
        let text = format!("That would leave nothing of {}. Choose only a part of it.", rest.name);
        out.request(Request::Warn(text));
        return None;
    };
    let mut table = piece_of(open, rest, "part", hinge(&piece_bounds, &rest_bounds));
    // The new node's name may be that of its parent.
    (table[key], table["parent"]) = (value(piece), Value::Null);
    let added = view.edit(out, format!("Split a part off {}", rest.name), |draft| {
        draft.set(&KeyPath::node(&rest.name).join(key), value(rest))?;
        let name = draft.insert_nodes(vec![table])?.concat();
        draft.set(&KeyPath::node(&name).join("parent"), rest.name.as_str()).map(|()| name)
    })?;
    out.send(Message::Select(vec![added]));
    Some(())
}

/// Where a piece probably turns: a slender one at its end that is nearer to the `rest`, any other at its centre.
pub(crate) fn hinge(piece: &Aabb, rest: &Aabb) -> DVec3 {
    let (size, mut point) = (piece.size(), piece.centre());
    let along = size.max_position();
    let thickness = size[(along + 1) % 3].max(size[(along + 2) % 3]);
    if size[along] > SLENDER * thickness {
        let is_beyond = point[along] > rest.centre()[along];
        point[along] = if is_beyond { piece.min[along] } else { piece.max[along] };
    }
    point
}
