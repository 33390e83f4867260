//! Showing what the renderer draws inside a panel.

use std::cell::RefCell;
use std::sync::Arc;

use egui::{Color32, ColorImage, Rect, TextureId, Ui};
use egui_wgpu::{RenderState, WgpuConfiguration, WgpuSetupCreateNew};
use erdwerk_render::{Camera, RenderError, Renderer, Stage, Target, Theme};

use crate::widgets::WHOLE_TEXTURE;

/// The window's graphics device.
///
/// Background threads must use [`Renderer::headless`] instead: wgpu fails to resize a window while
/// another thread submits work to its device.
pub(crate) struct Gpu {
    state: RenderState,
    /// Drawing fills its caches, and panels draw through a shared reference.
    pub renderer: RefCell<Renderer>,
}

impl Gpu {
    pub(crate) fn new(state: RenderState) -> Self {
        Self { renderer: Renderer::new(&state.device, &state.queue).into(), state }
    }

    /// The same device, without the meshes and textures that were drawn so far.
    pub(crate) fn emptied(&self) -> Self {
        Self::new(self.state.clone())
    }

    pub(crate) fn adapter(&self) -> wgpu::AdapterInfo {
        self.state.adapter.get_info()
    }

    /// Lets the device tell of a loss that it has not reported yet.
    pub(crate) fn poll(&self) {
        drop(self.state.device.poll(wgpu::PollType::Poll));
    }

    /// Ends the device as a reset of its driver would, so that the window starts on a new one.
    pub(crate) fn give_up(&self) {
        self.state.device.destroy();
        drop(self.state.device.poll(wgpu::PollType::wait_indefinitely()));
    }

    /// Lets egui paint `view` for as long as the result lives.
    fn share(&self, view: &wgpu::TextureView) -> SharedTexture {
        let filter = wgpu::FilterMode::Linear;
        let id =
            self.state.renderer.write().register_native_texture(&self.state.device, view, filter);
        SharedTexture { state: self.state.clone(), id }
    }
}

/// Asks for all that an adapter offers. By default a buffer could hold only three million vertices.
pub(crate) fn with_real_limits() -> WgpuConfiguration {
    let mut setup = WgpuSetupCreateNew::without_display_handle();
    setup.device_descriptor = Arc::new(|adapter| wgpu::DeviceDescriptor {
        required_limits: adapter.limits(),
        ..Default::default()
    });
    WgpuConfiguration { wgpu_setup: setup.into(), ..Default::default() }
}

/// A texture of ours that egui can paint.
struct SharedTexture {
    state: RenderState,
    id: TextureId,
}

impl Drop for SharedTexture {
    fn drop(&mut self) {
        self.state.renderer.write().free_texture(&self.id);
    }
}

/// A 3D view's picture, kept between frames.
#[derive(Default)]
pub(crate) struct Canvas {
    picture: Option<(Target, SharedTexture)>,
}

impl Canvas {
    /// Paints the stage into `rect`. Unless it has `changed` or `rect` has another size, the last
    /// picture is painted again, which saves most of a frame's time where there is no GPU.
    pub(crate) fn paint(
        &mut self,
        ui: &Ui,
        rect: Rect,
        gpu: &Gpu,
        view: (&Stage, &Camera),
        changed: bool,
    ) {
        let most = gpu.state.device.limits().max_texture_dimension_2d;
        let size = rect.size() * ui.pixels_per_point();
        let size = [size.x, size.y].map(|side| (side.round() as u32).clamp(1, most));
        self.picture.take_if(|(target, _)| target.size() != size);
        if let Err(error) = self.draw(gpu, size, view, changed) {
            let (font, colour) =
                (egui::TextStyle::Body.resolve(ui.style()), ui.visuals().error_fg_color);
            let text = ui.painter().layout(error.to_string(), font, colour, rect.width() - 40.0);
            ui.painter().galley(rect.center() - text.size() / 2.0, text, colour);
        } else if let Some((_, texture)) = &self.picture {
            ui.painter().image(texture.id, rect, WHOLE_TEXTURE, Color32::WHITE);
        }
    }

    fn draw(
        &mut self,
        gpu: &Gpu,
        size: [u32; 2],
        view: (&Stage, &Camera),
        changed: bool,
    ) -> Result<(), RenderError> {
        let (target, texture) = match self.picture.take() {
            Some(picture) if !changed => {
                self.picture = Some(picture);
                return Ok(());
            }
            Some(picture) => picture,
            None => {
                let target = gpu.renderer.borrow().target(size)?;
                let texture = gpu.share(target.view());
                (target, texture)
            }
        };
        gpu.renderer.borrow_mut().draw(view.0, view.1, &target)?;
        self.picture = Some((target, texture));
        Ok(())
    }
}

/// The renderer's theme that matches the window's.
pub(crate) fn render_theme(ui: &Ui) -> Theme {
    if ui.visuals().dark_mode { Theme::Dark } else { Theme::Light }
}

/// A picture in the form that egui loads as a texture.
pub(crate) fn egui_image(picture: &erdwerk_picture::RgbaImage) -> ColorImage {
    let size = [picture.width(), picture.height()].map(|side| side as usize);
    ColorImage::from_rgba_unmultiplied(size, picture)
}
