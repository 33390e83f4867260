//! The picture of a particle system as it plays, which follows each change of its script.

use std::sync::Arc;

use egui::{Rect, Ui, UiBuilder, vec2};
use erdwerk_model::ParticleSystem;
use erdwerk_render::{Assets, Camera, Ground, Stage, Subject};
use erdwerk_source::Diagnostic;

use crate::jobs::Latest;
use crate::objects::view::View;
use crate::shell::{Canvas, describe};
use crate::widgets::{self, Icon, navigate, picture_area};

/// The picture's height as a share of its width.
const SHAPE: f32 = 0.55;
/// The seconds between the end of a burst and its next showing.
const REST: f32 = 0.4;

#[derive(Default)]
pub(super) struct Show {
    name: String,
    next: Latest<Result<Playing, Diagnostic>>,
    playing: Option<Result<Playing, Diagnostic>>,
    camera: Option<Camera>,
    canvas: Canvas,
    is_paused: bool,
}

struct Playing {
    system: Arc<ParticleSystem>,
    /// Before its first particle.
    start: Subject,
    now: Subject,
    clock: f32,
    stage: Stage,
    /// The view that holds all of it.
    framed: Camera,
    is_drawn: bool,
}

impl Playing {
    /// Starts where it is in full swing, so that tuning does not empty the picture.
    fn load(assets: &Assets, system: Arc<ParticleSystem>) -> Result<Self, Diagnostic> {
        let start = Subject::particles(assets.effect(&system.name, Some(&system.file))?);
        let (mut now, clock) = (start.clone(), start.best_moment());
        let moments = [clock, 2.0 * clock];
        let framed =
            start.frame(Camera::from_angles(60.0, 12.0), &moments, false, 1.0 / SHAPE).camera;
        Ok(Self { stage: now.stage_at(clock), system, start, now, clock, framed, is_drawn: false })
    }

    fn advance(&mut self, seconds: f32) {
        let ends = self
            .system
            .emitters
            .iter()
            .all(|it| it.duration[1] != 0.0 && it.repeat_delay[1] == 0.0);
        if ends && self.clock > self.start.duration().unwrap_or(0.0) + REST {
            (self.now, self.clock) = (self.start.clone(), 0.0);
        }
        self.clock += seconds;
        (self.stage, self.is_drawn) = (self.now.stage_at(self.clock), false);
    }
}

impl Show {
    pub(super) fn mark_stale(&mut self) {
        self.next.mark_stale();
    }

    /// Draws the system called `name`, and returns it once it has been read.
    pub(super) fn picture(
        &mut self,
        ui: &mut Ui,
        view: &View,
        name: &str,
    ) -> Option<Arc<ParticleSystem>> {
        if self.name != name {
            *self = Self { name: name.into(), ..Self::default() };
        }
        let library = view.catalogue.library();
        let loaded = self.next.update(&view.session.jobs, "Loading particles", || {
            let (library, name) = (library.clone(), name.to_owned());
            move || {
                Playing::load(&Assets::new(library.clone()), library.particle_system(&name, None)?)
            }
        });
        self.playing = loaded.or(self.playing.take());
        let width = ui.available_width();
        let size = vec2(width, (width * SHAPE).min(ui.available_height() / 2.0));
        let response = picture_area(ui, size, "Particle preview");
        let mut inside = ui.new_child(UiBuilder::new().max_rect(response.rect));
        match self.playing.as_mut()? {
            Ok(_) => self.play(&mut inside, view, &response),
            Err(problem) => {
                widgets::empty_state(&mut inside, Icon::TriangleAlert, &describe(problem))
            }
        }
        // The picture may be an edit behind, and the fields must not be. The scripts are in the cache by now.
        library.particle_system(name, None).ok()
    }

    fn play(&mut self, ui: &mut Ui, view: &View, response: &egui::Response) {
        let Some(Ok(playing)) = &mut self.playing else { return };
        if !self.is_paused {
            playing.advance(ui.input(|input| input.stable_dt).min(0.1));
            ui.request_repaint();
        }
        let camera = self.camera.get_or_insert(playing.framed);
        let before = *camera;
        navigate(ui, response, camera);
        playing.stage.ground = Some(Ground::grid(0.0));
        if let Some(gpu) = &view.session.gpu {
            let changed = !std::mem::replace(&mut playing.is_drawn, true) || before != *camera;
            self.canvas.paint(ui, response.rect, gpu, (&playing.stage, camera), changed);
        }
        let corner = Rect::from_min_max(response.rect.min + vec2(6.0, 6.0), response.rect.max);
        ui.new_child(UiBuilder::new().max_rect(corner)).horizontal(|ui| {
            let (symbol, verb) =
                if self.is_paused { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
            self.is_paused ^=
                widgets::icon_button(ui, symbol, &format!("{verb} the particles")).clicked();
            if widgets::icon_button(ui, Icon::Scan, "Frame the particles").clicked() {
                (self.camera, playing.is_drawn) = (None, false);
            }
        });
    }
}
