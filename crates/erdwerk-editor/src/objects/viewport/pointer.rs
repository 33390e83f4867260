//! What clicks and drops in the viewport do.

use egui::{CursorIcon, DragAndDrop, Key, Pos2, Rect, Response, Ui};
use erdwerk_ogre::AssetKind;
use erdwerk_render::{Hit, Stage};
use glam::Vec3;

use super::overlays::Marker;
use crate::objects::message::{Message, Output, Question};
use crate::objects::picking::Picking;
use crate::objects::placing::{Dragged, assign, place_mesh};
use crate::objects::reshape::{self, Surface};
use crate::objects::splitting::split_submesh;
use crate::objects::view::{Open, View};
use crate::widgets::{Screen, click_modifiers};

/// How near to a marker or joint the pointer must be, in points.
const REACH: f32 = 11.0;

/// The pointer over this frame's picture.
pub(crate) struct Pointer<'a> {
    pub screen: &'a Screen,
    pub response: &'a Response,
    pub stage: &'a Stage,
    pub markers: &'a [Marker],
}

impl Pointer<'_> {
    /// `taken` says that the gizmo has the pointer.
    pub(crate) fn act(&self, ui: &Ui, view: &View, out: &mut Output, taken: bool) -> Option<()> {
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            out.send(Message::Pick(None));
        }
        let at = ui.pointer_interact_pos().filter(|_| self.response.contains_pointer())?;
        if let Some(dragged) = DragAndDrop::payload::<Dragged>(ui) {
            return self.drag(ui, view, out, at, &dragged);
        }
        let open = view.open()?;
        if let Some(picking) = view.state.picking {
            ui.set_cursor_icon(CursorIcon::Crosshair);
            return self.pick(view, out, &open, at, picking);
        }
        let name = |node: usize| Some(open.object.nodes.get(node)?.name.clone());
        let marker = self.marker_at(at, false).filter(|_| !taken);
        if let Some(marker) = marker.filter(|_| !self.response.dragged()) {
            self.screen.label(marker.at, &name(marker.node)?, self.screen.colours.strong);
        }
        if self.response.clicked() && !taken {
            let node = marker
                .map(|marker| marker.node)
                .or_else(|| Some(self.hit(at, |_| true)?.tag.node as usize));
            let keys = click_modifiers(ui);
            let adds = keys.command || keys.shift;
            out.send(Message::Select(match node.and_then(name) {
                Some(name) if adds => view.state.toggled(&name),
                name => name.into_iter().collect(),
            }));
        }
        Some(())
    }

    /// Adds the parts and markers that lie wholly in `area` to the selection.
    pub(crate) fn select_within(&self, view: &View, out: &mut Output, area: Rect) -> Option<()> {
        let is_inside = |point| self.screen.project(point).is_some_and(|at| area.contains(at));
        let parts = self.stage.parts.iter().filter(|part| part.points().into_iter().all(is_inside));
        let markers = self.markers.iter().filter(|it| it.bone.is_none() && area.contains(it.at));
        let (object, mut selection) = (view.open()?.object, view.state.selection.clone());
        for node in
            parts.map(|part| part.tag.node as usize).chain(markers.map(|marker| marker.node))
        {
            let name = &object.nodes.get(node)?.name;
            if !selection.contains(name) {
                selection.push(name.clone());
            }
        }
        out.send(Message::Select(selection));
        Some(())
    }

    /// The nearest marker within reach: a joint or else a node's.
    fn marker_at(&self, at: Pos2, joint: bool) -> Option<&Marker> {
        let near = self
            .markers
            .iter()
            .filter(|marker| marker.bone.is_some() == joint && marker.at.distance(at) <= REACH);
        near.min_by(|a, b| a.at.distance(at).total_cmp(&b.at.distance(at)))
    }

    /// The surface under the pointer, among the parts of those nodes that `count`.
    fn hit(&self, at: Pos2, count: impl Fn(usize) -> bool) -> Option<Hit> {
        let mut stage = Stage::default();
        stage
            .parts
            .extend(self.stage.parts.iter().filter(|part| count(part.tag.node as usize)).cloned());
        stage.pick(self.screen.ray(at))
    }

    /// The point of `hit`, or else of the ground under the pointer.
    fn surface(&self, at: Pos2, hit: Option<&Hit>) -> Option<Surface> {
        let (point, normal) = match hit {
            Some(hit) => (hit.point, hit.normal),
            None => (self.screen.ray(at).hit_plane(Vec3::ZERO, Vec3::Y)?, Vec3::Y),
        };
        let node = hit.map(|hit| hit.tag.node as usize);
        Some(Surface { node, point: point.as_dvec3(), normal: normal.as_dvec3() })
    }

    /// Says what a click would choose, and does it if this is one.
    fn pick(
        &self,
        view: &View,
        out: &mut Output,
        open: &Open,
        at: Pos2,
        picking: Picking,
    ) -> Option<()> {
        let (object, clicked) = (&open.object, self.response.clicked());
        let active = view.state.active(object).map(|(index, _)| index);
        // The picture may be an edit behind, and show nodes that are gone.
        let exists = |node: usize| node < object.nodes.len();
        let is_other =
            |node| exists(node) && active.is_some_and(|active| !object.is_within(node, active));
        let tell = |text: &str| self.screen.label(at, text, self.screen.colours.strong);
        match picking {
            Picking::Place => {
                let surface = self.surface(at, self.hit(at, is_other).as_ref())?;
                tell(surface.node.map_or("the ground", |node| &object.nodes[node].name));
                clicked.then(|| reshape::move_to(view, out, &surface))?;
            }
            Picking::Bone => {
                let joint = self.marker_at(at, true).filter(|joint| is_other(joint.node));
                let joint = joint.and_then(|joint| Some((joint.node, joint.bone.clone()?)));
                let skin = || {
                    self.hit(at, is_other).and_then(|hit| Some((hit.tag.node as usize, hit.bone?)))
                };
                let (parent, bone) = joint.or_else(skin)?;
                tell(&bone);
                clicked.then(|| reshape::follow_bone(view, out, active?, parent, &bone))?;
            }
            Picking::Pivot => {
                let hit = self.hit(at, |node| Some(node) == active)?;
                self.screen.painter.circle_stroke(at, 5.0, (2.0, self.screen.colours.accent));
                clicked
                    .then(|| reshape::set_pivot(view, out, active?, hit.mesh_point.as_dvec3()))?;
            }
            Picking::Submeshes => {
                let submesh = self.hit(at, |node| Some(node) == active)?.submesh as u32;
                tell(&format!("submesh {submesh}"));
                // This one goes on until it is ended.
                return clicked.then(|| reshape::toggle_submesh(view, out, active?, submesh))?;
            }
            // The splitter has the clicks.
            Picking::Faces => return None,
            Picking::Split => {
                let hit = self.hit(at, exists)?;
                let (node, submesh) = (hit.tag.node as usize, hit.submesh as u32);
                tell(&format!("submesh {submesh} of {}", object.nodes[node].name));
                clicked.then(|| split_submesh(view, out, node, submesh))?;
            }
        }
        out.send(Message::Pick(None));
        Some(())
    }

    /// Says where an asset would go, and puts it there when it is let go.
    fn drag(
        &self,
        ui: &Ui,
        view: &View,
        out: &mut Output,
        at: Pos2,
        dragged: &Dragged,
    ) -> Option<()> {
        let dropped = ui.input(|input| input.pointer.any_released());
        let is_mesh = dragged.kind == AssetKind::Mesh;
        let Some(open) = view.open() else {
            if dropped && is_mesh {
                out.send(Message::Ask(Question::NewObject(Some(dragged.asset.name.clone()))));
            }
            return None;
        };
        let (marker, hit) =
            (self.marker_at(at, false), self.hit(at, |node| node < open.object.nodes.len()));
        let name = |node: usize| Some(open.object.nodes.get(node)?.name.as_str());
        let under = hit.as_ref().map(|hit| hit.tag.node as usize);
        let tell = |text: String| {
            self.screen.label(at - egui::vec2(0.0, 10.0), &text, self.screen.colours.strong)
        };
        self.screen.painter.circle_stroke(
            marker.map_or(at, |marker| marker.at),
            REACH,
            (2.0, self.screen.colours.accent),
        );
        if marker.is_some() || !is_mesh {
            let node = name(marker.map(|marker| marker.node).or(under)?)?;
            tell(format!("Give to {node}"));
            return dropped.then(|| assign(view, out, dragged, &[node]));
        }
        tell(
            under.and_then(name).map_or("Place here".to_owned(), |node| format!("Place on {node}")),
        );
        let surface = self.surface(at, hit.as_ref());
        dropped.then(|| place_mesh(view, out, &dragged.asset, surface))?
    }
}
