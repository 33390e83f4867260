//! One run's picture on the graphics device.

use egui::Ui;
use erdwerk_render::{LiveLandscape, RenderError, Stage, Theme};

use super::lens::Lens;
use crate::lab::run::Run;
use crate::playing::SoilOverlay;
use crate::shell::{Canvas, Gpu, render_theme};

/// It belongs to one run: the device is sent only the tiles that this run's painter repaints.
#[derive(Default)]
pub(crate) struct Screen {
    pub soil: SoilOverlay,
    mirror: Option<LiveLandscape>,
    stage: Stage,
    canvas: Canvas,
    shows: Option<(u64, Lens, Theme)>,
}

impl Screen {
    pub(crate) fn paint(
        &mut self,
        ui: &Ui,
        gpu: &mut Gpu,
        run: &mut Run,
        lens: Lens,
    ) -> Result<(), RenderError> {
        let now = (run.version, lens, render_theme(ui));
        let before = self.shows.replace(now);
        if let Some(landscape) = run
            .simulation
            .landscape()
            .filter(|_| before.is_none_or(|before| before.0 != run.version))
        {
            run.painter.set_flames(run.simulation.flames());
            let mirror = self.mirror.get_or_insert_with(|| LiveLandscape::new(&gpu.renderer));
            self.stage.landscape = Some(
                mirror
                    .update(&mut run.painter, landscape, 1.0)
                    .inspect_err(|_| self.shows = None)?,
            );
        }
        self.stage.theme = now.2;
        self.canvas.paint(ui, lens.rect, gpu, (&self.stage, &lens.camera()), before != Some(now));
        Ok(())
    }
}
