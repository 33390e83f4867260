//! The Viewport panel: the open object in 3D.

mod handles;
mod marquee;
mod overlays;
mod pointer;
mod scene;
mod splitter;
mod toolbar;

use egui::{Key, Rect, Response, Ui};
use erdwerk_project::objects::Assembly;
use erdwerk_render::{Bounds, Camera, Ground, Stage, Theme};
use glam::Vec3;

use self::handles::Handles;
use self::marquee::Marquee;
use self::overlays::Overlays;
use self::pointer::Pointer;
use self::scene::Scene;
use self::splitter::Splitter;
use self::toolbar::{AXIS_VIEWS, FRAME, ORTHOGRAPHIC, PLAY, USUAL_VIEW};
use super::message::{Message, Output};
use super::picking::Picking;
use super::preview::Playback;
use super::view::View;
use crate::shell::{Canvas, Command, Commands, render_theme, run_command};
use crate::theme::Colours;
use crate::widgets::{Icon, Screen, navigate, paragraph, picture_area};

/// What the camera is to take in, once the viewport's shape is known.
#[derive(Clone, Copy, PartialEq)]
enum Framing {
    All,
    Selection,
}

/// Everything beside the camera that the rendered picture depends on.
#[derive(PartialEq)]
struct StageInputs {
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
    inputs: Option<StageInputs>,
    drawn_from: Option<Camera>,
    framing: Option<Framing>,
    /// Whether to frame everything once the scene has the latest edit.
    frames_next_edit: bool,
    /// The size of the object when the camera was last framed.
    framed_size: f32,
    handles: Handles,
    overlays: Overlays,
    marquee: Marquee,
    splitter: Option<Splitter>,
}

impl Viewport {
    /// The open object as it was last assembled, which may be an edit or two behind.
    pub(crate) fn assembly(&self) -> Option<&Assembly> {
        self.scene.assembly()
    }

    pub(crate) fn mark_stale(&mut self) {
        self.scene.mark_stale();
    }

    pub(crate) fn show_bounding_shape(&mut self) {
        self.overlays.shape = true;
    }

    pub(crate) fn reframe(&mut self) {
        self.frames_next_edit = true;
    }

    pub(crate) fn update(&mut self, view: &View) {
        if self.scene.update(view) {
            self.framing = Some(Framing::All);
        }
    }

    pub(crate) fn commands(&mut self, commands: &mut Commands, view: &View, out: &mut Output) {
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
        let is_paused = view.state.preview.playback == Playback::Paused;
        if commands.offer(
            Command::new(PLAY)
                .icon(if is_paused { Icon::Play } else { Icon::Pause })
                .key(Key::Space),
        ) {
            let mut preview = view.state.preview.clone();
            preview.playback = if is_paused { Playback::Looping } else { Playback::Paused };
            out.send(Message::Preview(preview));
        }
    }

    fn look_like(&mut self, camera: Camera, orthographic: bool) {
        (self.camera.yaw, self.camera.pitch, self.camera.orthographic) =
            (camera.yaw, camera.pitch, orthographic);
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View, out: &mut Output) {
        toolbar::top(ui, &mut self.handles);
        let mut preview = view.state.preview.clone();
        if let Some(open) = view.open() {
            toolbar::timeline(ui, &mut preview, &open.object, self.scene.length());
        }
        self.scene.play(ui, &mut preview, view.definitions());
        if preview != view.state.preview {
            out.send(Message::Preview(preview));
        }
        let response = picture_area(ui, ui.available_size(), "3D view");
        let rect = response.rect;
        if rect.size().min_elem() < 1.0 {
            return;
        }
        ui.shrink_clip_rect(rect);

        let restaged = self.restage(ui, view);
        let is_splitting = view.state.picking == Some(Picking::Faces);
        let is_selecting =
            view.state.picking.is_none() && ui.input(|input| input.modifiers.command);
        let area = self
            .marquee
            .follow(&response, (is_splitting || is_selecting) && !self.handles.is_dragging());
        if !self.handles.is_dragging() && area.is_none() {
            navigate(ui, &response, &mut self.camera);
        }
        self.frame(view, rect);
        let moved = self.drawn_from.replace(self.camera) != Some(self.camera);
        if let Some(gpu) = &view.session.gpu {
            self.canvas.paint(ui, rect, gpu, (&self.stage, &self.camera), restaged || moved);
        }

        let screen = Screen::new(ui, rect, self.camera);
        let markers = self.overlays.paint(&screen, view, &self.scene, &self.stage);
        let taken = view.state.picking.is_none()
            && self.handles.show(ui, &response, &screen, view, out, &self.scene);
        let pointer =
            Pointer { screen: &screen, response: &response, stage: &self.stage, markers: &markers };
        pointer.act(ui, view, out, taken);
        if let Some(area) = area {
            marquee::paint(&screen, area);
            if response.drag_stopped() && !is_splitting {
                pointer.select_within(view, out, area);
            }
        }
        if let Some(title) = toolbar::compass(ui, &screen) {
            run_command(ui, title);
        }
        if is_splitting {
            self.split(ui, view, out, (&screen, &response), area);
        } else {
            self.splitter = None;
            self.caption(ui, view, out, &screen);
        }
    }

    /// Lets the user select faces of the active node, and split them off.
    fn split(
        &mut self,
        ui: &mut Ui,
        view: &View,
        out: &mut Output,
        (screen, response): (&Screen, &Response),
        area: Option<Rect>,
    ) -> Option<()> {
        let open = view.open()?;
        let (index, node) = view.state.active(&open.object)?;
        let begun = self.splitter.take().filter(|splitter| splitter.is_for(node));
        let splitter = self.splitter.insert(begun.or_else(|| Splitter::new(view, node))?);
        if let Some(part) = self.stage.parts.iter().find(|part| part.tag.node as usize == index) {
            splitter.follow(screen, response, part, area);
        }
        splitter.controls(ui, view, out, screen.rect, index);
        Some(())
    }

    /// Returns whether the stage is a new one.
    fn restage(&mut self, ui: &Ui, view: &View) -> bool {
        let inputs = StageInputs {
            scene: self.scene.generation(),
            selection: view.state.selection.clone(),
            hidden: view.state.hidden.clone(),
            picking: view.state.picking,
            grid: self.overlays.grid,
            theme: render_theme(ui),
        };
        if self.inputs.as_ref() == Some(&inputs) {
            return false;
        }
        let accent = Colours::of(ui).accent.to_normalized_gamma_f32();
        self.stage = self.scene.stage(view, Vec3::from_slice(&accent));
        self.stage.theme = inputs.theme;
        self.stage.ground = inputs.grid.then(|| Ground::grid(0.0));
        self.inputs = Some(inputs);
        true
    }

    fn frame(&mut self, view: &View, rect: Rect) {
        if self.scene.is_current(view) && std::mem::take(&mut self.frames_next_edit) {
            self.framing = Some(Framing::All);
        }
        // A first mesh, or a change of units, would leave the object a speck or all around the camera.
        let size = self
            .assembly()
            .and_then(|assembly| assembly.layout.bounds())
            .map_or(0.0, |bounds| bounds.size().max_element() as f32);
        let is_at_rest = !view.session.context.input(|input| input.pointer.any_down());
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
            .selection_bounds(view, &self.stage)
            .filter(|_| framing == Framing::Selection);
        let nothing = Bounds::of([Vec3::new(-2.0, 0.0, -2.0), Vec3::splat(2.0)]);
        if let Some(bounds) = selected.or_else(|| self.stage.bounds()).or(nothing) {
            self.camera.frame(bounds, rect.aspect_ratio());
        }
    }

    /// Says what to do next, where the picture alone does not.
    fn caption(&self, ui: &mut Ui, view: &View, out: &mut Output, screen: &Screen) {
        let has_mesh =
            view.open().map(|open| open.object.nodes.iter().any(|node| node.mesh.is_some()));
        let text = match (view.state.picking, has_mesh, self.scene.problem()) {
            (Some(picking), ..) => picking.instruction(),
            (_, _, Some(problem)) => problem,
            (_, Some(false), _) => "Drag a mesh here from the assets to give it a body.",
            (_, None, _) if view.session.object.is_none() => {
                return toolbar::welcome(ui, view, out, screen.rect);
            }
            _ => return toolbar::footnotes(ui, view, out, screen, self.assembly()),
        };
        toolbar::banner(ui, screen.rect, |ui| paragraph(ui, text));
    }
}
