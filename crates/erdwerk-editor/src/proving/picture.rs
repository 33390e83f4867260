//! Draws a trial's units on their ground.

use egui::{Pos2, Rect, Ui, vec2};
use erdwerk_play::{FRAME_SECONDS, UnitId};
use erdwerk_render::{Camera, Ground, LiveLandscape, Stage, Theme};
use glam::{DVec3, Vec2, Vec3};

use super::orders::Target;
use super::trial::Trial;
use crate::playing::SoilOverlay;
use crate::shell::{Canvas, Gpu, render_theme};
use crate::theme::Colours;
use crate::widgets::Screen;

/// What was last drawn of one trial.
#[derive(Default)]
pub(crate) struct Picture {
    canvas: Canvas,
    stage: Stage,
    landscape: Option<LiveLandscape>,
    soil: SoilOverlay,
    /// The revision of the run, the selection and the theme that the stage has.
    staged: Option<(u64, Option<UnitId>, Theme)>,
    /// `None` while the stage has not been drawn.
    drawn_from: Option<Camera>,
    /// Why the landscape cannot be shown.
    failure: Option<String>,
}

impl Picture {
    pub(crate) fn paint(&mut self, ui: &Ui, screen: &Screen, gpu: Option<&Gpu>) {
        let has_changed = self.drawn_from.replace(screen.camera) != Some(screen.camera);
        if let Some(failure) = &self.failure {
            screen.label(screen.rect.left_center(), failure, screen.colours.error);
        } else if let Some(gpu) = gpu {
            self.canvas.paint(ui, screen.rect, gpu, (&self.stage, &screen.camera), has_changed);
        }
    }

    /// Takes in what has changed in the trial.
    pub(crate) fn update(&mut self, ui: &Ui, trial: &mut Trial, gpu: Option<&Gpu>) {
        let now = (trial.run.revision(), trial.selected, render_theme(ui));
        if self.staged.replace(now) == Some(now) {
            return;
        }
        let (scale, mut stage) = (trial.simulation().scale(), Stage::default());
        stage.theme = now.2;
        stage.time = (trial.run.frame() as f64 * FRAME_SECONDS) as f32;
        match (trial.run.painter().zip(scale), gpu) {
            (Some(((painter, landscape), scale)), Some(gpu)) => {
                let live = self
                    .landscape
                    .get_or_insert_with(|| LiveLandscape::new(&gpu.renderer.borrow()));
                match live.update(painter, landscape, scale.pixels_per_metre() as f32) {
                    Ok(backdrop) => stage.landscape = Some(backdrop),
                    Err(error) => self.failure = Some(error.to_string()),
                }
            }
            (None, _) => stage.ground = Some(Ground::terrain()),
            _ => {}
        }
        trial.presenter.show(&mut stage);
        let selected = trial.selected_unit().map(|unit| unit.id().index() as u32);
        let accent = Vec3::from_slice(&Colours::of(ui).accent.to_normalized_gamma_f32());
        stage
            .parts
            .iter_mut()
            .filter(|part| Some(part.tag.unit) == selected)
            .for_each(|part| part.highlight = Some(accent));
        (self.stage, self.drawn_from) = (stage, None);
    }

    pub(crate) fn paint_soil(&mut self, screen: &Screen, trial: &Trial) -> Option<()> {
        let (landscape, size) = trial.simulation().landscape().zip(landscape_size(trial))?;
        // Not `screen.project`, which gives up on points far outside the view.
        let corner = |point: Vec2| {
            let place = screen.camera.project(point.extend(0.0), screen.rect.aspect_ratio())?;
            Some(screen.rect.lerp_inside(vec2(place.x, place.y)))
        };
        self.soil.paint(
            &screen.painter,
            Rect::from_two_pos(corner(Vec2::ZERO)?, corner(size)?),
            landscape,
        );
        Some(())
    }

    pub(crate) fn unit_at(&self, screen: &Screen, trial: &Trial, pointer: Pos2) -> Option<Target> {
        let hit = self.stage.pick(screen.ray(pointer))?;
        let (_, unit) = trial.units().find(|(_, unit)| unit.id().index() as u32 == hit.tag.unit)?;
        Some(Target::Unit(unit.id()))
    }
}

/// In metres.
fn landscape_size(trial: &Trial) -> Option<Vec2> {
    let (landscape, scale) = trial.simulation().landscape().zip(trial.simulation().scale())?;
    Some(
        Vec2::new(landscape.width() as f32, landscape.height() as f32)
            / scale.pixels_per_metre() as f32,
    )
}

/// All of a landscape from the side, or all units from above.
pub(crate) fn opening_view(trial: &Trial, rect: Rect) -> Camera {
    let aspect = rect.aspect_ratio();
    if let Some(size) = landscape_size(trial) {
        return Camera::side_on(size / 2.0, size.y.max(size.x / aspect));
    }
    let outlines = trial.units().flat_map(|(_, unit)| {
        let reach = unit.blueprint().geometry.shape.bounds().size().max_element() * 1.3;
        [DVec3::X, DVec3::Y, DVec3::Z, DVec3::NEG_X, DVec3::NEG_Z]
            .map(|way| (unit.position() + way * reach).as_vec3())
    });
    let mut camera = Camera::from_angles(-20.0, 34.0);
    camera.frame_points(outlines, aspect);
    camera
}
