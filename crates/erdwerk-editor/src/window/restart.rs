//! Going on after the graphics device is lost, as when its driver is reset.
//!
//! The window's toolkit cannot change devices. So the window closes, and a new one opens on the
//! same project, with its unsaved edits and its history.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use egui::{Context, FullOutput, Ui, ViewportCommand};
use erdwerk_ocm::Game;

use super::editor::{Editor, Start};
use crate::shell::Session;

/// How many frames the editor still gets after the loss.
const LAST_FRAMES: u32 = 2;

/// What a window leaves to the next.
pub(crate) struct Rescued {
    start: Start,
    recovery: Option<PathBuf>,
    shown: usize,
    object: Option<String>,
    game_materials: Option<PathBuf>,
    game: Option<Game>,
}

/// Whether the device is lost. From then on nothing is painted, since the toolkit would panic.
#[derive(Clone, Default)]
struct Loss(Arc<AtomicBool>);

impl Loss {
    fn of(device: &wgpu::Device, context: &Context) -> Self {
        let loss = Self::default();
        let (flag, context) = (loss.0.clone(), context.clone());
        let report = move || {
            flag.store(true, Ordering::Relaxed);
            context.request_repaint();
        };
        let on_error = report.clone();
        device.set_device_lost_callback(move |_, _| report());
        // Our own drawing catches its errors. After any other, the window is of no use either.
        device.on_uncaptured_error(Arc::new(move |_| on_error()));
        loss
    }

    fn has_happened(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

impl egui::Plugin for Loss {
    fn debug_name(&self) -> &'static str {
        "lost device"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        if self.has_happened() {
            output.shapes.clear();
            output.textures_delta.clear();
        }
    }
}

/// The editor in one window. If that ends with a lost device, it hands the project on.
pub(crate) struct Window {
    /// Only dropping takes it.
    pub editor: Option<Editor>,
    loss: Loss,
    frames_since_loss: u32,
    rescue: Sender<Rescued>,
}

impl Window {
    pub(crate) fn new(
        creation: &eframe::CreationContext,
        editor: Editor,
        rescue: Sender<Rescued>,
    ) -> Self {
        let state = creation.wgpu_render_state.as_ref();
        let loss =
            state.map(|state| Loss::of(&state.device, &creation.egui_ctx)).unwrap_or_default();
        creation.egui_ctx.add_plugin(loss.clone());
        Self { editor: Some(editor), loss, frames_since_loss: 0, rescue }
    }
}

impl Rescued {
    pub(crate) fn resume(self, creation: &eframe::CreationContext) -> Editor {
        // The project still keeps its own copy for recovery.
        let mut editor = Editor::new(creation, self.start, None, self.game);
        (editor.recovery, editor.shown) = (self.recovery, self.shown);
        (editor.session.object, editor.session.game_materials) = (self.object, self.game_materials);
        editor
            .session
            .notices
            .warn("The graphics were started again. All your edits are still here.");
        editor
    }
}

impl eframe::App for Window {
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        if !self.loss.has_happened() {
            return self.editor.iter_mut().for_each(|editor| editor.logic(context, frame));
        }
        // A field hands over its text in the frame after it has lost the focus.
        self.frames_since_loss += 1;
        if self.frames_since_loss > LAST_FRAMES {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
        context.request_repaint();
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        if self.frames_since_loss <= LAST_FRAMES {
            self.editor.iter_mut().for_each(|editor| editor.ui(ui, frame));
        }
        if self.loss.has_happened() {
            ui.ctx().memory_mut(egui::Memory::stop_text_input);
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        self.editor.iter_mut().for_each(|editor| editor.save(storage));
    }

    fn clear_color(&self, visuals: &egui::Visuals) -> [f32; 4] {
        self.editor.as_ref().map_or([0.0; 4], |editor| editor.clear_color(visuals))
    }
}

/// This also runs if the toolkit meets the loss first, and panics.
impl Drop for Window {
    fn drop(&mut self) {
        let Some(editor) = self.editor.take().filter(|editor| !editor.closing) else { return };
        editor.session.gpu.iter().for_each(|gpu| gpu.poll());
        if self.loss.has_happened() {
            let Editor { session, recovery, shown, .. } = editor;
            let start = Start { project: session.project, path: None, assets: session.assets };
            let Session { object, game_materials, game, .. } = session;
            // Without a receiver, the copy for recovery is what remains.
            drop(self.rescue.send(Rescued {
                start,
                recovery,
                shown,
                object,
                game_materials,
                game,
            }));
        }
    }
}
