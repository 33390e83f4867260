//! What is drawn over the picture: markers, bones, the bounding shape, and each gun's arc and range.

use egui::{Align2, Color32, Key, Pos2};
use erdwerk_object::{FittedShape, Gun, GunPlace, NodeRole};
use erdwerk_project::objects::Assembly;
use erdwerk_render::Stage;
use glam::Vec3;

use super::scene::Scene;
use crate::objects::picking::Picking;
use crate::objects::state::Subject;
use crate::objects::view::View;
use crate::shell::{Command, Commands};
use crate::widgets::{Icon, Screen, arc, paint_icon, symbols};

pub(crate) const TITLES: [&str; 5] =
    ["Grid", "Markers", "Bones", "Bounding shape", "Gun arcs and ranges"];
const WHOLE_CIRCLE: [f32; 2] = [0.0, 360.0];

/// A point on the screen that can be clicked: a node without a mesh, or a joint of a node's mesh.
pub(crate) struct Marker {
    pub at: Pos2,
    pub node: usize,
    pub bone: Option<String>,
}

pub(crate) struct Overlays {
    pub grid: bool,
    markers: bool,
    bones: bool,
    pub shape: bool,
    arcs: bool,
}

impl Default for Overlays {
    fn default() -> Self {
        Self { grid: true, markers: true, bones: false, shape: false, arcs: false }
    }
}

impl Overlays {
    pub(crate) fn commands(&mut self, commands: &mut Commands) {
        commands.menu("View/Overlays");
        let switches = [
            (&mut self.grid, Icon::Grid3x3, Key::G),
            (&mut self.markers, symbols::MARKER, Key::M),
            (&mut self.bones, Icon::Bone, Key::B),
            (&mut self.shape, Icon::BoxSelect, Key::S),
            (&mut self.arcs, Icon::Radar, Key::A),
        ];
        for (title, (on, icon, key)) in TITLES.into_iter().zip(switches) {
            commands.switch(Command::new(title).icon(icon).key(key), on);
        }
    }

    /// Returns the points that can be clicked.
    pub(crate) fn paint(
        &self,
        screen: &Screen,
        view: &View,
        scene: &Scene,
        stage: &Stage,
    ) -> Vec<Marker> {
        let mut markers = Vec::new();
        if self.bones || view.state.picking == Some(Picking::Bone) {
            markers.extend(bones(screen, stage));
        }
        let Some(assembly) = scene.assembly() else { return markers };
        if self.grid {
            forward_arrow(screen, assembly);
        }
        if self.shape {
            shape(screen, &assembly.shape);
        }
        if view.state.picking.is_none() {
            self.guns(screen, view, assembly);
        }
        let nodes =
            assembly.object.nodes.iter().enumerate().filter(|(_, node)| node.mesh.is_none());
        for (index, node) in
            nodes.filter(|(index, _)| !view.state.is_hidden(&assembly.object, *index))
        {
            let selected = view.state.is_selected(&node.name);
            let place = scene
                .node_transform(index)
                .filter(|_| (self.markers && view.state.picking.is_none()) || selected);
            let Some(at) = place.and_then(|place| screen.project(place.translation.into())) else {
                continue;
            };
            let colour = if selected { screen.colours.accent } else { screen.colours.note };
            screen.painter.circle(
                at,
                9.0,
                screen.colours.panel.gamma_multiply(0.85),
                (1.0, colour),
            );
            paint_icon(&screen.painter, at, symbols::of_node(node), 11.0, colour);
            markers.push(Marker { at, node: index, bone: None });
        }
        markers
    }

    /// The arcs of all guns, or of those that are being worked on.
    fn guns(&self, screen: &Screen, view: &View, assembly: &Assembly) {
        let object = &assembly.object;
        for slot in 0..object.num_guns {
            let is_selected = |role| {
                object
                    .node_with_role(role)
                    .is_some_and(|node| view.state.is_selected(&object.nodes[node].name))
            };
            let configured = object
                .gun_rows(slot)
                .find(|row| view.state.subject == Subject::Gun(row.gun.clone()));
            let wanted = self.arcs || configured.is_some() || is_selected(NodeRole::Gun(slot));
            let id = configured.map(|row| row.gun.as_str()).or(object.gun_in(slot, None));
            if let Some(gun) = id.and_then(|id| view.definitions().gun(id)).filter(|_| wanted) {
                let place = assembly.geometry().gun(slot);
                gun_arcs(
                    screen,
                    gun,
                    &place,
                    assembly.shape.bounds().size().max_element() as f32 / 2.0,
                );
            }
        }
    }
}

/// Which way the object will drive: meshes from other games often face elsewhere.
fn forward_arrow(screen: &Screen, assembly: &Assembly) {
    let bounds = assembly.shape.bounds();
    let size = bounds.size().max_element() as f32 / 10.0;
    let base = Vec3::new(0.0, 0.0, (bounds.min.z as f32).min(0.0) - 0.7 * size);
    // Seen from behind, it would be drawn over the object.
    if (screen.camera.rotation() * Vec3::Z).z > 0.5 {
        return;
    }
    let (tip, colour) = (base + Vec3::NEG_Z * size, screen.colours.weak);
    screen.path([base, tip], (1.5, colour));
    screen.path(
        [tip + Vec3::new(-0.3, 0.0, 0.4) * size, tip, tip + Vec3::new(0.3, 0.0, 0.4) * size],
        (1.5, colour),
    );
    if let Some(at) = screen.project(tip) {
        screen.text(at + egui::vec2(0.0, 5.0), Align2::CENTER_TOP, "front", colour);
    }
}

fn bones(screen: &Screen, stage: &Stage) -> Vec<Marker> {
    let mut joints = Vec::new();
    for part in &stage.parts {
        let bones = part.bones();
        for bone in &bones {
            if let Some(parent) = bone.parent.and_then(|parent| bones.get(parent)) {
                screen.path(
                    [parent.position, bone.position],
                    (1.5, screen.colours.warning.gamma_multiply(0.8)),
                );
            }
            if let Some(at) = screen.project(bone.position) {
                screen.painter.circle(
                    at,
                    3.5,
                    screen.colours.warning,
                    (1.0, Color32::from_black_alpha(160)),
                );
                joints.push(Marker {
                    at,
                    node: part.tag.node as usize,
                    bone: Some(bone.name.clone()),
                });
            }
        }
    }
    joints
}

fn shape(screen: &Screen, shape: &FittedShape) {
    let stroke = (1.2, screen.colours.good);
    let (centre, half) = (shape.centre().as_vec3(), shape.bounds().size().as_vec3() / 2.0);
    // An upright body of `radius`, straight for `rise` above and below its centre.
    let round = |radius: f32, rise: f32, domed: bool| {
        let [top, bottom] = [rise, -rise].map(|y| centre + Vec3::Y * y);
        let dome = Vec3::Y * if domed { radius } else { 0.0 };
        for level in [top, bottom] {
            screen.path(arc(level, Vec3::X * radius, Vec3::Z * radius, WHOLE_CIRCLE), stroke);
        }
        for side in [Vec3::X * radius, Vec3::Z * radius] {
            let outline =
                arc(top, side, dome, [0.0, 180.0]).chain(arc(bottom, side, dome, [180.0, 360.0]));
            screen.path(outline.chain([top + side]), stroke);
        }
    };
    match shape {
        FittedShape::Sphere { .. } | FittedShape::Capsule { .. } => {
            round(half.x, (half.y - half.x).max(0.0), true)
        }
        FittedShape::Cylinder { .. } => round(half.x, half.y, false),
        FittedShape::Hull(hull) => {
            for [a, b, c] in hull.faces() {
                screen.path(
                    [a, b, c, a].map(|point| point.as_vec3()),
                    (0.8, screen.colours.good.gamma_multiply(0.6)),
                );
            }
        }
        _ => {
            let corner = |bits: u8| {
                centre
                    + half
                        * Vec3::from_array(
                            [1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }),
                        )
            };
            for (from, bit) in (0..8)
                .flat_map(|from| [1, 2, 4].map(|bit| (from, bit)))
                .filter(|(from, bit)| from & bit == 0)
            {
                screen.path([corner(from), corner(from | bit)], stroke);
            }
        }
    }
}

/// The limits of turning as fans of radius `size`, and the range as a line at its true distance.
fn gun_arcs(screen: &Screen, gun: &Gun, place: &GunPlace, size: f32) {
    let colour = screen.colours.error;
    let forward = place.direction.as_vec3();
    let level = forward.with_y(0.0).normalize_or(Vec3::NEG_Z);
    let left = Vec3::Y.cross(level);
    let size = size.max(place.muzzle.distance(place.mount) as f32 * 1.1);
    let either_way = |limit: f64| [-1.0, 1.0].map(|side| side * limit.min(180.0) as f32);
    let (sideways, centre) =
        (either_way(gun.max_turn_horizontal), place.mount.with_y(place.gun.y).as_vec3());
    fan(screen, centre, arc(centre, level * size, left * size, sideways), colour);
    let (hinge, up) = (place.gun.as_vec3(), forward.cross(left));
    let reach = size - hinge.distance(centre);
    fan(
        screen,
        hinge,
        arc(hinge, forward * reach, up * reach, either_way(gun.max_turn_vertical)),
        colour,
    );

    let range = gun.range as f32;
    screen.path(arc(centre, level * range, left * range, sideways), (1.5, colour));
    screen.path(
        (0..=32).map(|step| hinge + forward * range * (step as f32 / 32.0).powi(2)),
        (1.0, colour.gamma_multiply(0.6)),
    );
    if let Some(at) = screen.project(hinge + forward * reach) {
        screen.label(at - egui::vec2(6.0, 14.0), &format!("range {range} m"), colour);
    }
}

fn fan(screen: &Screen, centre: Vec3, rim: impl Iterator<Item = Vec3> + Clone, colour: Color32) {
    screen.path(rim.clone(), (1.5, colour));
    let Some(points) = [centre]
        .into_iter()
        .chain(rim)
        .map(|point| screen.project(point))
        .collect::<Option<Vec<_>>>()
    else {
        return;
    };
    let mut mesh = egui::Mesh::default();
    points.iter().for_each(|&point| mesh.colored_vertex(point, colour.gamma_multiply(0.1)));
    (2..points.len() as u32).for_each(|corner| mesh.add_triangle(0, corner - 1, corner));
    screen.painter.add(mesh);
}
