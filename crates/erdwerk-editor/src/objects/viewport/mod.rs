//! The Viewport panel: the open object in 3D.

mod gizmo;
mod overlays;
mod picking;
mod scene;
mod toolbar;

use egui::{Key, Modifiers, Rect, Sense, Ui};
use erdwerk_ogre::Bounds;
use erdwerk_project::objects::Assembly;
use erdwerk_render::{Camera, Ground, Stage, Theme};
use glam::Vec3;

use self::gizmo::Handles;
use self::overlays::Overlays;
pub(crate) use self::picking::Picking;
use self::scene::Scene;
use super::desk::Desk;
use super::preview::Playback;
use crate::shell::{Canvas, Command, Commands, render_theme};
use crate::theme::Colours;
use crate::widgets::{Icon, View, navigate};

const FRAME: &str = "Frame the selection";
const ORTHOGRAPHIC: &str = "Orthographic view";
const PLAY: &str = "Play or pause the preview";
/// Title, yaw, pitch and keys, which are those of Blender's and Godot's number pad.
const AXIS_VIEWS: [(&str, f32, f32, Modifiers, Key); 6] = [
    ("Front view", 180.0, 0.0, Modifiers::NONE, Key::Num1),
    ("Back view", 0.0, 0.0, Modifiers::ALT, Key::Num1),
    ("Right view", 90.0, 0.0, Modifiers::NONE, Key::Num3),
    ("Left view", -90.0, 0.0, Modifiers::ALT, Key::Num3),
    ("Top view", 0.0, 90.0, Modifiers::NONE, Key::Num7),
    ("Bottom view", 0.0, -90.0, Modifiers::ALT, Key::Num7),
];
const USUAL_VIEW: &str = "Three-quarter view";

/// What the camera is to take in, once the viewport's shape is known.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    All,
    Selection,
}

/// Everything beside the camera that the rendered picture depends on.
#[derive(PartialEq)]
struct Dressing {
    scene: u64,
    selection: Vec<String>,
    hidden: std::collections::BTreeSet<String>,
    picking: Option<Picking>,
    grid: bool,
    theme: Theme,
}

#[derive(Default)]
pub(crate) struct Viewport {
    scene: Scene,
    camera: Camera,
    canvas: Canvas,
    stage: Stage,
    dressing: Option<Dressing>,
    drawn_from: Option<Camera>,
    framing: Option<Framing>,
    /// The size of the object when the camera was last framed.
    framed_size: f32,
    handles: Handles,
    overlays: Overlays,
}

impl Viewport {
    /// The open object as it was last assembled, which may be an edit or two behind.
    pub(crate) fn assembly(&self) -> Option<&Assembly> {
        self.scene.assembly()
    }

    pub(crate) fn mark_stale(&mut self) {
        self.scene.mark_stale();
    }

    pub(crate) fn update(&mut self, desk: &mut Desk) {
        self.overlays.shape |= std::mem::take(&mut desk.work.show_shape);
        if self.scene.update(desk) {
            self.framing = Some(Framing::All);
        }
    }

    pub(crate) fn commands(&mut self, commands: &mut Commands, desk: &mut Desk) {
        commands.menu("View");
        if commands.offer(Command::new(FRAME).icon(Icon::Scan).key(Key::F)) {
            self.framing = Some(Framing::Selection);
        }
        if commands.offer(Command::new("Frame everything").icon(Icon::Maximize).key(Key::Home)) {
            self.framing = Some(Framing::All);
        }
        commands.menu("View/Camera");
        for (title, yaw, pitch, modifiers, key) in AXIS_VIEWS {
            if commands.offer(Command::new(title).keys(modifiers, key)) {
                self.look_like(Camera::from_angles(yaw, pitch), true);
            }
        }
        if commands.offer(Command::new(USUAL_VIEW).key(Key::Num0)) {
            self.look_like(Camera::default(), false);
        }
        commands.menu("View/Camera");
        commands.switch(Command::new(ORTHOGRAPHIC).key(Key::Num5), &mut self.camera.orthographic);
        self.overlays.commands(commands);
        self.handles.commands(commands);

        commands.menu("View");
        let playback = &mut desk.work.preview.playback;
        let is_paused = *playback == Playback::Paused;
        if commands.offer(
            Command::new(PLAY)
                .icon(if is_paused { Icon::Play } else { Icon::Pause })
                .key(Key::Space),
        ) {
            *playback = if is_paused { Playback::Looping } else { Playback::Paused };
        }
    }

    fn look_like(&mut self, camera: Camera, orthographic: bool) {
        (self.camera.yaw, self.camera.pitch, self.camera.orthographic) =
            (camera.yaw, camera.pitch, orthographic);
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, commands: &mut Commands) {
        toolbar::top(ui, commands, &mut self.handles);
        if let Some(open) = desk.open() {
            toolbar::timeline(ui, desk, commands, &open.object, self.scene.length());
        }
        let response = ui.allocate_response(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "3D view"));
        let rect = response.rect;
        if rect.size().min_elem() < 1.0 {
            return;
        }
        ui.shrink_clip_rect(rect);

        self.scene.play(ui, desk);
        let restaged = self.restage(ui, desk);
        if !self.handles.is_held() {
            navigate(ui, &response, &mut self.camera);
        }
        self.frame(desk, rect);
        let moved = self.drawn_from.replace(self.camera) != Some(self.camera);
        if let Some(gpu) = &mut desk.session.gpu {
            self.canvas.paint(ui, rect, gpu, (&self.stage, &self.camera), restaged || moved);
        }

        let view = View::new(ui, rect, self.camera);
        let markers = self.overlays.paint(&view, desk, &self.scene, &self.stage);
        let taken = desk.work.picking.is_none()
            && self.handles.show(ui, &response, &view, desk, &self.scene);
        let pointer = picking::Pointer {
            view: &view,
            response: &response,
            stage: &self.stage,
            markers: &markers,
        };
        pointer.act(ui, desk, taken);
        if let Some(title) = toolbar::compass(ui, &view) {
            commands.request(title);
        }
        self.caption(ui, desk, commands, &view);
    }

    /// Returns whether the stage is a new one.
    fn restage(&mut self, ui: &Ui, desk: &Desk) -> bool {
        let dressing = Dressing {
            scene: self.scene.generation(),
            selection: desk.work.selection.clone(),
            hidden: desk.work.hidden.clone(),
            picking: desk.work.picking,
            grid: self.overlays.grid,
            theme: render_theme(ui),
        };
        if self.dressing.as_ref() == Some(&dressing) {
            return false;
        }
        let accent = Colours::of(ui).accent.to_normalized_gamma_f32();
        self.stage = self.scene.stage(desk, Vec3::from_slice(&accent));
        self.stage.theme = dressing.theme;
        self.stage.ground = dressing.grid.then(|| Ground::grid(0.0));
        self.dressing = Some(dressing);
        true
    }

    fn frame(&mut self, desk: &mut Desk, rect: Rect) {
        if self.scene.is_current(desk) && std::mem::take(&mut desk.work.reframe) {
            self.framing = Some(Framing::All);
        }
        // A first mesh, or a change of units, would leave the object a speck or all around the camera.
        let size = self
            .assembly()
            .and_then(|assembly| assembly.layout.bounds())
            .map_or(0.0, |bounds| bounds.size().max_element() as f32);
        let is_at_rest = !desk.session.context.input(|input| input.pointer.any_down());
        if is_at_rest
            && size > 0.0
            && !(self.framed_size / 3.0..=self.framed_size * 3.0).contains(&size)
        {
            self.framing.get_or_insert(Framing::All);
        }
        let Some(framing) = self.framing.take() else { return };
        self.framed_size = size;
        let selected = self
            .scene
            .selection_bounds(desk, &self.stage)
            .filter(|_| framing == Framing::Selection);
        let nothing = Bounds::of([Vec3::new(-2.0, 0.0, -2.0), Vec3::splat(2.0)]);
        if let Some(bounds) = selected.or_else(|| self.stage.bounds()).or(nothing) {
            self.camera.frame(bounds, rect.aspect_ratio());
        }
    }

    /// Says what to do next, where the picture alone does not.
    fn caption(&self, ui: &mut Ui, desk: &mut Desk, commands: &mut Commands, view: &View) {
        let has_mesh =
            desk.open().map(|open| open.object.nodes.iter().any(|node| node.mesh.is_some()));
        let text = match (desk.work.picking, has_mesh, self.scene.problem()) {
            (Some(picking), ..) => picking.instruction(),
            (_, _, Some(problem)) => problem,
            (_, Some(false), _) => "Drag a mesh here from the assets to give it a body.",
            (_, None, _) if desk.session.object.is_none() => {
                return toolbar::welcome(ui, desk, commands, view.rect);
            }
            _ => return toolbar::footnotes(ui, desk, view, self.assembly()),
        };
        toolbar::banner(ui, view.rect, |ui| ui.add(egui::Label::new(text).wrap()));
    }
}
