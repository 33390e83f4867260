//! Selecting faces of a node's mesh, by connected part or with a box, to split them off.

use std::sync::Arc;

use egui::{Key, Pos2, Rect, Response, Ui};
use erdwerk_model::{Bounds, Faces, Islands, Model};
use erdwerk_object::{Cut, Node};
use erdwerk_present::faces_left;
use erdwerk_render::{Part, Stage};
use erdwerk_source::wording::count;
use glam::{DVec3, Vec3};

use super::toolbar::banner;
use crate::objects::message::{Message, Output};
use crate::objects::picking::Picking;
use crate::objects::splitting::split_faces;
use crate::objects::view::View;
use crate::widgets::{self, Screen, paragraph};

/// The selection so far.
pub(crate) struct Splitter {
    node: Node,
    whole: Arc<Model>,
    islands: Islands,
    /// What the node shows now.
    shown: Faces,
    cut: Cut,
    /// What `cut` and the box that is being dragged select of that.
    selected: Model,
}

impl Splitter {
    /// `None` if the node has no mesh that can be read.
    pub(crate) fn new(view: &View, node: &Node) -> Option<Self> {
        let whole = view.catalogue.library().model(node.mesh.as_deref()?).ok()?;
        let (mesh, mut cut) = (whole.mesh(), Cut::default());
        let islands = mesh.islands();
        let is_listed = |it| node.submeshes.as_ref().is_none_or(|all| all.contains(&(it as u32)));
        let mut shown = mesh.faces_where(|submesh, _| is_listed(submesh));
        shown.combine(&faces_left(mesh, &islands, &node.cuts), |is_listed, is_left| {
            is_listed && is_left
        });
        cut.keep = true;
        let selected = whole.only(&mesh.faces_where(|_, _| false));
        Some(Self { node: node.clone(), whole, islands, shown, cut, selected })
    }

    pub(crate) fn is_for(&self, node: &Node) -> bool {
        self.node == *node
    }

    /// Takes in a click on the node's `part`, or the `area` that is being dragged, and draws the selection.
    pub(crate) fn follow(
        &mut self,
        screen: &Screen,
        response: &Response,
        part: &Part,
        area: Option<Rect>,
    ) {
        if let Some(area) = area {
            let mut cut = self.cut.clone();
            cut.boxes.extend(self.box_in(screen, part, area));
            self.select(&cut);
            if response.drag_stopped() {
                self.cut = cut;
            }
        } else if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            self.toggle(screen, part, at);
        }
        self.paint(screen, part);
    }

    /// Adds the connected part under the pointer, or takes it out again.
    fn toggle(&mut self, screen: &Screen, part: &Part, at: Pos2) -> Option<()> {
        let mut stage = Stage::default();
        stage.parts.push(part.clone());
        let point = self.rounded(stage.pick(screen.ray(at))?.mesh_point, 0.0);
        let island = |point: &DVec3| self.islands.nearest(self.whole.mesh(), &[*point]);
        let (mut cut, clicked) = (self.cut.clone(), island(&point));
        cut.parts.retain(|known| island(known) != clicked);
        if cut == self.cut {
            cut.parts.push(point);
        }
        self.select(&cut);
        self.cut = cut;
        Some(())
    }

    /// The box, in the mesh, around the faces that lie wholly within `area` of the screen.
    fn box_in(&self, screen: &Screen, part: &Part, area: Rect) -> Option<[DVec3; 2]> {
        let is_inside = |corner: &Vec3| {
            screen
                .project(part.transform.transform_point3(*corner))
                .is_some_and(|at| area.contains(at))
        };
        let mut faces = self.whole.mesh().faces_where(|_, corners| corners.iter().all(is_inside));
        faces.combine(&self.shown, |is_inside, is_shown| is_inside && is_shown);
        let Bounds { min, max } = self.whole.mesh().only(&faces).bounds()?;
        Some([self.rounded(min, -1.0), self.rounded(max, 1.0)])
    }

    /// With four digits of the mesh's size, and moved by so many of the last `digit`.
    fn rounded(&self, point: Vec3, digit: f64) -> DVec3 {
        let size = self.whole.mesh().bounds().map_or(1.0, |bounds| bounds.size().max_element());
        let per_unit = 10_f64.powi(4 - size.max(1e-6).log10().ceil() as i32);
        ((point.as_dvec3() * per_unit).round() + digit) / per_unit + 0.0
    }

    fn select(&mut self, cut: &Cut) {
        let mut faces = faces_left(self.whole.mesh(), &self.islands, std::slice::from_ref(cut));
        faces.combine(&self.shown, |is_selected, is_shown| is_selected && is_shown);
        self.selected = self.whole.only(&faces);
    }

    /// Over everything, so that hidden faces that a box has caught show too.
    fn paint(&self, screen: &Screen, part: &Part) {
        let positions = self.selected.placed_positions(&part.pose, part.transform);
        let (mut faces, colour) =
            (egui::Mesh::default(), screen.colours.accent.gamma_multiply(0.35));
        for submesh in self.selected.mesh().submeshes() {
            for corners in submesh.triangles() {
                let [Some(a), Some(b), Some(c)] =
                    corners.map(|corner| screen.project(positions[submesh.geometry][corner]))
                else {
                    continue;
                };
                let first = faces.vertices.len() as u32;
                [a, b, c].into_iter().for_each(|corner| faces.colored_vertex(corner, colour));
                faces.add_triangle(first, first + 1, first + 2);
            }
        }
        screen.painter.add(faces);
    }

    /// Says what to do, and splits the selection off the node with this `index` when asked to.
    pub(crate) fn controls(
        &mut self,
        ui: &mut Ui,
        view: &View,
        out: &mut Output,
        picture: Rect,
        index: usize,
    ) {
        let triangles: usize =
            self.selected.mesh().submeshes().iter().map(|it| it.triangle_count).sum();
        banner(ui, picture, |ui| {
            paragraph(ui, Picking::Faces.instruction());
            ui.horizontal(|ui| {
                let split =
                    ui.add_enabled_ui(triangles > 0, |ui| widgets::primary_button(ui, "Split off"));
                let is_entered =
                    !ui.text_edit_focused() && ui.input(|it| it.key_pressed(Key::Enter));
                let is_wanted = split.inner.clicked() || (is_entered && triangles > 0);
                if ui.add_enabled(triangles > 0, egui::Button::new("Start again")).clicked() {
                    (self.cut.parts, self.cut.boxes) = Default::default();
                    self.select(&self.cut.clone());
                }
                let is_done = is_wanted && split_faces(view, out, index, &self.cut).is_some();
                if ui.button("Cancel").clicked() || is_done {
                    out.send(Message::Pick(None));
                }
                ui.weak(count(triangles, "triangle"));
            });
        });
    }
}
