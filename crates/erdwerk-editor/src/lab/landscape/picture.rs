//! One run's picture on the graphics device.

use egui::Ui;
use erdwerk_project::simulation::Run;
use erdwerk_render::{LiveLandscape, Stage, Theme};

use super::camera::Camera2d;

use crate::playing::SoilOverlay;
use crate::shell::{Canvas, Gpu, render_theme};

/// A panel that shows the picture. Both may be open at once, with different cameras.
#[derive(Clone, Copy)]
pub(crate) enum Viewer {
    Landscape,
    Map,
}

/// The revision, the camera and the theme that a canvas was drawn with.
type Drawn = (Option<u64>, Camera2d, Theme);

/// It belongs to one run: the device is sent only the tiles that this run's painter repaints.
#[derive(Default)]
pub(crate) struct Picture {
    pub soil: SoilOverlay,
    /// Why the landscape cannot be shown.
    pub failure: Option<String>,
    on_device: Option<LiveLandscape>,
    stage: Stage,
    /// The revision of the run that the stage has.
    uploaded: Option<u64>,
    /// One for each [`Viewer`].
    canvases: [(Canvas, Option<Drawn>); 2],
}

impl Picture {
    pub(crate) fn upload(&mut self, gpu: &Gpu, run: &mut Run) {
        let is_new = self.uploaded.replace(run.revision()) != Some(run.revision());
        let Some((painter, landscape)) = run.painter().filter(|_| is_new) else { return };
        let on_device =
            self.on_device.get_or_insert_with(|| LiveLandscape::new(&gpu.renderer.borrow()));
        let uploaded = on_device.update(painter, landscape, 1.0);
        self.failure = uploaded.as_ref().err().map(ToString::to_string);
        self.stage.landscape = uploaded.ok();
    }

    pub(crate) fn paint(&mut self, ui: &Ui, gpu: &Gpu, camera: Camera2d, viewer: Viewer) {
        self.stage.theme = render_theme(ui);
        let now = (self.uploaded, camera, self.stage.theme);
        let (canvas, drawn) = &mut self.canvases[viewer as usize];
        let has_changed = drawn.replace(now) != Some(now);
        canvas.paint(ui, camera.rect, gpu, (&self.stage, &camera.side_on()), has_changed);
    }
}
