//! Making a tree of nodes from the named parts of a mesh's file.

use std::collections::HashSet;

use erdwerk_model::NamedPart;
use erdwerk_object::{Aabb, Assets, Draft, KeyPath, Node, NodeRole, NodeTransform, ObjectType};
use erdwerk_source::Diagnostic;
use glam::{DQuat, DVec3};
use serde_json::{Value, json};

use super::message::Output;
use super::reshape::{point_value, shown_bounds};
use super::splitting::{hinge, piece_of};
use super::view::{Open, View};
use crate::shell::Request;

/// A part of the file, with what is known of it in the mesh's space.
struct Part {
    named: NamedPart,
    bounds: Option<Aabb>,
    role: Option<NodeRole>,
}

impl Part {
    /// Whether its name holds one of `words`, in any case.
    fn is_called(&self, words: &[&str]) -> bool {
        let name = self.named.name.to_lowercase();
        words.iter().any(|word| name.contains(word))
    }

    /// Where it turns. Many files leave the origins of all parts at that of the whole.
    fn pivot(&self, body: &Aabb) -> DVec3 {
        let origin = self.named.origin.map(DVec3::from);
        let Some(bounds) = self.bounds else { return origin.unwrap_or_default() };
        let reach = bounds.size() / 2.0 + bounds.size().max_element() / 4.0;
        let is_near = |origin: &DVec3| (*origin - bounds.centre()).abs().cmple(reach).all();
        match self.role {
            Some(NodeRole::Wheel(_)) => bounds.centre(),
            _ => origin.filter(is_near).unwrap_or_else(|| hinge(&bounds, body)),
        }
    }
}

/// Whether a node shows a whole mesh that has several `parts`.
pub(crate) fn can_unpack(node: &Node, parts: &[NamedPart]) -> bool {
    node.submeshes.is_none() && node.cuts.is_empty() && parts.len() > 1
}

/// Makes nodes of the parts that the node with this `index` shows, or says why not.
pub(crate) fn unpack_node(view: &View, out: &mut Output, index: usize) -> Option<()> {
    let open = view.open()?;
    let whole = open.object.nodes.get(index)?;
    let parts = view.catalogue.library().model(whole.mesh.as_deref()?).ok()?.parts();
    if !can_unpack(whole, &parts) {
        out.request(Request::Warn(format!(
            "{} does not show a whole mesh with named parts.",
            whole.name
        )));
        return None;
    }
    let step = format!("Make nodes of the parts of {}", whole.name);
    view.edit(out, step, |draft| unpack(draft, &open, whole, parts, view.catalogue.assets()))
}

/// Leaves the main part of its mesh to the node `whole`, and gives it a descendant for each other
/// part. If it is the body, wheels and a gun get their roles, and it is turned to face forwards.
fn unpack(
    draft: &mut Draft,
    open: &Open,
    whole: &Node,
    parts: Vec<NamedPart>,
    assets: &dyn Assets,
) -> Result<(), Diagnostic> {
    let measured = |named: NamedPart| {
        let mut alone = whole.clone();
        alone.submeshes = Some(named.submeshes.iter().map(|&submesh| submesh as u32).collect());
        Part { bounds: shown_bounds(assets, &alone), named, role: None }
    };
    let mut parts: Vec<Part> = parts.into_iter().map(measured).collect();
    let Some((main, body)) = main_part(&parts) else { return Ok(()) };
    if whole.role == Some(NodeRole::Body) {
        give_roles(draft, open, &mut parts, main)?;
        if let Some(turn) = turn_forwards(&parts).filter(|_| whole.orientation == DQuat::IDENTITY) {
            draft.set_transform(
                &whole.name,
                &NodeTransform { orientation: turn, ..whole.transform() },
            )?;
        }
    }

    let mut taken: HashSet<String> =
        open.object.nodes.iter().map(|node| node.name.clone()).collect();
    // The name and pivot of each part's node.
    let (mut placed, mut tables) = (Vec::<(String, DVec3)>::new(), Vec::new());
    let top = (whole.name.clone(), whole.pivot);
    for (index, part) in parts.iter().enumerate() {
        if index == main {
            placed.push(top.clone());
            continue;
        }
        let (name, pivot) = (free_name(&part.named.name, &mut taken), part.pivot(&body));
        let mut table = json!({ "name": name });
        if part.bounds.is_some() {
            table = piece_of(open, whole, &name, pivot);
            table["submeshes"] = json!(part.named.submeshes);
        }
        let (parent, above) = part.named.parent.map_or(&top, |parent| &placed[parent]);
        (table["parent"], table["position"]) = (parent.as_str().into(), point_value(pivot - above));
        table["role"] = json!(part.role);
        tables.push(table);
        placed.push((name, pivot));
    }
    draft.set(&KeyPath::node(&whole.name).join("submeshes"), json!(parts[main].named.submeshes))?;
    draft.insert_nodes(tables).map(drop)
}

/// The largest of the parts that are called a body, or else of all, with its box.
fn main_part(parts: &[Part]) -> Option<(usize, Aabb)> {
    let shown = parts.iter().enumerate().filter_map(|(index, part)| Some((index, part.bounds?)));
    shown.max_by(|a, b| {
        let is_body = |index: usize| parts[index].is_called(&["body", "hull", "chassis"]);
        let size = |bounds: Aabb| bounds.size().element_sum();
        is_body(a.0).cmp(&is_body(b.0)).then(size(a.1).total_cmp(&size(b.1)))
    })
}

/// Gives wheels, a gun and its turret their roles, where the object has none yet, and configures it for them.
fn give_roles(
    draft: &mut Draft,
    open: &Open,
    parts: &mut [Part],
    main: usize,
) -> Result<(), Diagnostic> {
    let (object, mut wheels) = (&open.object, 0);
    let is_free = |role| object.node_with_role(role).is_none();
    let can_roll = object.kind == ObjectType::Vehicle && is_free(NodeRole::Wheel(0));
    let is_armable = matches!(object.kind, ObjectType::Vehicle | ObjectType::Building);
    let mut can_arm = is_armable && is_free(NodeRole::Gun(0)) && is_free(NodeRole::Mount(0));
    for index in (0..parts.len()).filter(|&index| index != main) {
        let (part, parent) = (&parts[index], parts[index].named.parent.filter(|&it| it != main));
        let is_in_wheel =
            parent.is_some_and(|it| matches!(parts[it].role, Some(NodeRole::Wheel(_))));
        let is_round = part
            .bounds
            .map(|it| it.size())
            .is_some_and(|size| (0.8..1.25).contains(&(size.y / size.x.max(size.z))));
        let is_wheel =
            part.is_called(&["wheel", "tire", "tyre"]) && !part.is_called(&["steer", "spare"]);
        if can_roll && is_wheel && is_round && !is_in_wheel {
            parts[index].role = Some(NodeRole::Wheel(wheels));
            wheels += 1;
        } else if can_arm && part.bounds.is_some() && part.is_called(&["gun", "cannon", "barrel"]) {
            (parts[index].role, can_arm) = (Some(NodeRole::Gun(0)), false);
            if let Some(turret) = parent.filter(|&it| parts[it].is_called(&["turret"])) {
                parts[turret].role = Some(NodeRole::Mount(0));
            }
            draft.set(&KeyPath::new(["num_guns"]), object.num_guns.max(1))?;
        }
    }
    if wheels > 0 {
        draft.set(&KeyPath::new(["movable"]), Value::Bool(true))?;
        draft.set(&KeyPath::new(["num_wheels"]), object.num_wheels.max(wheels))?;
    }
    Ok(())
}

/// The quarter or half turn that puts the parts called front before those called back.
fn turn_forwards(parts: &[Part]) -> Option<DQuat> {
    let middle = |words: &[&str]| {
        let called = parts.iter().filter(|part| part.is_called(words));
        Some(Aabb::around(called.filter_map(|part| Some(part.bounds?.centre())))?.centre())
    };
    let ahead = middle(&["front"])? - middle(&["back", "rear"])?;
    let quarters =
        if ahead.x.abs() > ahead.z.abs() { ahead.x.signum() } else { ahead.z.signum() + 1.0 };
    Some(DQuat::from_rotation_y(quarters * std::f64::consts::FRAC_PI_2))
}

/// A part's name without Blender's `.001`, and with a number if it is `taken`.
fn free_name(wanted: &str, taken: &mut HashSet<String>) -> String {
    let numbered = wanted.rsplit_once('.').filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = numbered.map_or(wanted, |(stem, _)| stem);
    let stem = if stem.trim().is_empty() { "part" } else { stem };
    let mut names =
        [stem.to_owned()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
    names.find(|name| taken.insert(name.clone())).unwrap_or_default()
}
