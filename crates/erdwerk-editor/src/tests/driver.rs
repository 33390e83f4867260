//! Drives the real editor as a user would, finding each control by its name.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use egui::accessibility::is_input;
use egui::epaint::TextShape;
use egui::style::ScrollAnimation;
use egui::{Color32, Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape};
use egui_kittest::kittest::{NodeT, Queryable, by};
use egui_kittest::{Harness, Node};
use erdwerk_project::Project;
use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use tempfile::TempDir;

use crate::shell::Session;
use crate::theme::Colours;
use crate::window::{Editor, Start};

/// The smallest window that the editor is made for.
const WINDOW: [f32; 2] = [1280.0, 720.0];
/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(120);

/// A new folder with these files.
pub(crate) fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in files {
        erdwerk_source::write_atomic(&folder.path().join(name), text.as_bytes()).unwrap();
    }
    folder
}

/// What the editor keeps between runs, in memory.
#[derive(Default)]
pub(crate) struct Stored(BTreeMap<String, String>);

impl eframe::Storage for Stored {
    fn get_string(&self, key: &str) -> Option<String> {
        self.0.get(key).cloned()
    }

    fn set_string(&mut self, key: &str, value: String) {
        self.0.insert(key.to_owned(), value);
    }

    fn remove_string(&mut self, key: &str) {
        self.0.remove(key);
    }

    fn flush(&mut self) {}
}

/// How to start the editor. By default it shows the starter project and draws nothing.
#[derive(Default)]
pub(crate) struct Launch {
    pub path: Option<PathBuf>,
    pub assets: Vec<PathBuf>,
    pub recovery: Option<PathBuf>,
    pub stored: Stored,
    /// Needed for [`Driver::pixels`].
    pub gpu: bool,
    pub size: Option<[f32; 2]>,
}

/// A running editor. Every action waits until the editor and its background work are at rest.
pub(crate) struct Driver {
    pub harness: Harness<'static, Editor>,
}

impl Driver {
    pub(crate) fn starter() -> Self {
        Self::launch(Launch::default())
    }

    pub(crate) fn open(path: &Path) -> Self {
        Self::launch(Launch { path: Some(path.to_owned()), ..Launch::default() })
    }

    pub(crate) fn launch(launch: Launch) -> Self {
        let Launch { path, assets, recovery, stored, gpu, size } = launch;
        let project =
            path.as_ref().map_or_else(Project::starter, |path| Project::open(path).unwrap());
        let builder = Harness::builder()
            .with_size(size.unwrap_or(WINDOW))
            .with_step_dt(1.0 / 30.0)
            .with_render_cursor(false);
        if gpu && let Err(error) = erdwerk_render::Renderer::headless() {
            // The harness would fail too, but not say what to install.
            panic!("{error}");
        }
        let builder = if gpu { builder.wgpu() } else { builder };
        let start = Start { project, path, assets };
        let mut driver = Self {
            harness: builder.build_eframe(|creation| {
                creation.storage = Some(Box::leak(Box::new(stored)));
                Editor::new(creation, start, recovery, None)
            }),
        };
        driver.harness.ctx.all_styles_mut(|style| style.scroll_animation = ScrollAnimation::none());
        driver.settle();
        driver
    }

    pub(crate) fn session(&self) -> &Session {
        &self.harness.state().session
    }

    /// A project file as it is in the editor, saved or not.
    pub(crate) fn text(&self, file: &str) -> String {
        let project = &self.session().project;
        project.vfs().read_text(&project.root().join(file)).unwrap().to_string()
    }

    pub(crate) fn history(&self) -> Vec<String> {
        self.session().project.history().map(str::to_owned).collect()
    }

    /// Runs frames until three in a row had no background work.
    pub(crate) fn settle(&mut self) {
        let progress = |driver: &Self| {
            (driver.session().jobs.started(), driver.session().project.root().to_owned())
        };
        let (mut calm, mut last) = (0, progress(self));
        self.wait_until("background work ends", |driver| {
            // A quick job begins and ends within one frame, and is never seen running.
            let has_moved = std::mem::replace(&mut last, progress(driver)) != last;
            calm = if has_moved || driver.session().jobs.is_busy() { 0 } else { calm + 1 };
            calm > 3
        });
        self.harness.check_accessibility();
    }

    /// Runs frames until `done`.
    #[track_caller]
    pub(crate) fn wait_until(&mut self, what: &str, mut done: impl FnMut(&Self) -> bool) {
        let start = Instant::now();
        while !done(self) {
            assert!(start.elapsed() < PATIENCE, "waited in vain until {what}");
            self.harness.step();
            std::thread::sleep(Duration::from_millis(if self.session().jobs.is_busy() {
                10
            } else {
                0
            }));
        }
    }

    /// The names of all controls, in the order in which they are drawn.
    pub(crate) fn controls(&self) -> Vec<String> {
        let nodes = self.harness.query_all(by().predicate(|node| is_input(node.role())));
        nodes.filter_map(|node| node.accesskit_node().label()).collect()
    }

    pub(crate) fn has(&self, name: &str) -> bool {
        self.controls().iter().any(|control| control == name)
    }

    /// Whether any label or control contains `text`.
    pub(crate) fn shows(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    /// The texts of the last frame, each with the area that it is clipped to.
    fn text_shapes(&self) -> Vec<(&TextShape, Rect)> {
        let all = self.harness.output().shapes.iter().rev();
        let (mut left, mut texts) =
            (Vec::from_iter(all.map(|it| (&it.shape, it.clip_rect))), Vec::new());
        while let Some((shape, clip)) = left.pop() {
            match shape {
                Shape::Vec(shapes) => left.extend(shapes.iter().rev().map(|shape| (shape, clip))),
                Shape::Text(text) if !text.galley.is_empty() => texts.push((text, clip)),
                _ => {}
            }
        }
        texts
    }

    /// All that is written in the window, whether or not it belongs to a control.
    pub(crate) fn drawn_texts(&self) -> Vec<String> {
        self.text_shapes().into_iter().map(|(text, _)| text.galley.text().to_owned()).collect()
    }

    /// The texts of the last frame that are shortened, or cut off at the side of their panel.
    pub(crate) fn clipped_texts(&self) -> Vec<String> {
        let clipped = self.text_shapes().into_iter().filter(|(text, clip)| {
            let area = text.visual_bounding_rect();
            let sticks_out = area.left() < clip.left() - 1.0 || area.right() > clip.right() + 1.0;
            area.y_range().intersects(clip.y_range()) && (text.galley.elided || sticks_out)
        });
        clipped.map(|(text, _)| text.galley.text().to_owned()).collect()
    }

    /// Whether the editor would sleep now, until the next input.
    pub(crate) fn is_asleep(&self) -> bool {
        self.harness.output().viewport_output[&egui::ViewportId::ROOT].repaint_delay
            == Duration::MAX
    }

    /// The last control with this name: dialogs and pop-ups come after the panels.
    #[track_caller]
    pub(crate) fn control<'a>(&'a self, name: &'a str) -> Node<'a> {
        let found =
            self.harness.query_all(by().label(name).predicate(|node| is_input(node.role()))).last();
        found.unwrap_or_else(|| {
            panic!("no control is named {name:?}; there are {:?}", self.controls())
        })
    }

    /// Scrolls the control into view and returns its place.
    #[track_caller]
    pub(crate) fn rect(&mut self, name: &str) -> Rect {
        self.control(name).scroll_to_me();
        self.harness.run_steps(3);
        self.control(name).rect()
    }

    #[track_caller]
    pub(crate) fn click(&mut self, name: &str) {
        self.click_with(name, PointerButton::Primary, Modifiers::NONE);
    }

    #[track_caller]
    pub(crate) fn click_with(&mut self, name: &str, button: PointerButton, modifiers: Modifiers) {
        let at = self.rect(name).center();
        self.click_at(at, button, modifiers);
    }

    pub(crate) fn click_at(&mut self, pos: Pos2, button: PointerButton, modifiers: Modifiers) {
        // A pause, so that two clicks are not taken for a double click.
        self.harness.input_mut().time = Some(self.harness.ctx.time() + 1.0);
        self.harness.step();
        self.harness.input_mut().time = None;
        self.harness.hover_at(pos);
        for pressed in [true, false] {
            self.harness.event_modifiers(
                Event::PointerButton { pos, button, pressed, modifiers },
                modifiers,
            );
        }
        self.settle();
    }

    /// Sends all of `events` in one frame, as happens when the hand is quicker than the window.
    pub(crate) fn at_once(&mut self, events: impl IntoIterator<Item = Event>) {
        self.harness.input_mut().events.extend(events);
        self.settle();
    }

    /// Clicks the window's own close button, and returns whether the editor keeps it open.
    pub(crate) fn close_window(&mut self) -> bool {
        let window = self.harness.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
        window.events.push(egui::ViewportEvent::Close);
        let mut commands = Vec::new();
        for _ in 0..4 {
            self.harness.step();
            commands.extend(
                self.harness.output().viewport_output[&egui::ViewportId::ROOT].commands.clone(),
            );
        }
        self.settle();
        commands.contains(&egui::ViewportCommand::CancelClose)
            && !commands.contains(&egui::ViewportCommand::Close)
    }

    /// Drags with the left button, in several moves.
    pub(crate) fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.glide(from, to);
        self.harness.drop_at(to);
        self.settle();
    }

    /// Drags with any button, while `modifiers` are held.
    pub(crate) fn drag_with(
        &mut self,
        from: Pos2,
        to: Pos2,
        button: PointerButton,
        modifiers: Modifiers,
    ) {
        self.harness.hover_at(from);
        self.harness.event(Event::ModifiersChanged(modifiers));
        self.harness.event(Event::PointerButton { pos: from, button, pressed: true, modifiers });
        self.glide(from, to);
        self.harness.event(Event::PointerButton { pos: to, button, pressed: false, modifiers });
        self.harness.event(Event::ModifiersChanged(Modifiers::NONE));
        self.settle();
    }

    fn glide(&mut self, from: Pos2, to: Pos2) {
        for step in 1..=6 {
            self.harness.hover_at(from.lerp(to, step as f32 / 6.0));
            self.settle();
        }
    }

    pub(crate) fn press(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.settle();
    }

    /// Replaces a field's text or number, without confirming it.
    #[track_caller]
    pub(crate) fn fill(&mut self, name: &str, text: &str) {
        self.click(name);
        self.harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.harness.event(Event::Text(text.to_owned()));
        self.settle();
    }

    /// Replaces a field's text or number, and presses Enter.
    #[track_caller]
    pub(crate) fn enter(&mut self, name: &str, text: &str) {
        self.fill(name, text);
        self.press(Modifiers::NONE, Key::Enter);
    }

    /// Opens a picker and takes one of its choices.
    #[track_caller]
    pub(crate) fn pick(&mut self, picker: &str, choice: &str) {
        self.click(picker);
        let mut row = format!("Choose {choice}");
        if !self.has(&row) {
            self.harness.event(Event::Text(choice.to_owned()));
            self.settle();
        }
        if !self.has(&row) {
            row = format!("Choose Use “{choice}”");
        }
        self.click(&row);
    }

    /// Runs a command through the palette.
    #[track_caller]
    pub(crate) fn command(&mut self, title: &str) {
        self.press(Modifiers::COMMAND, Key::K);
        self.harness.event(Event::Text(title.to_owned()));
        self.settle();
        self.click(title);
    }

    /// A part of the window, without the pointer.
    pub(crate) fn pixels(&mut self, part: Rect) -> image::RgbaImage {
        self.harness.remove_cursor();
        self.settle();
        let [x, y, width, height] =
            [part.left(), part.top(), part.width(), part.height()].map(|n| n as u32);
        let painted =
            image::imageops::crop_imm(&self.harness.render().unwrap(), x, y, width, height)
                .to_image();
        // The harness does not clear to the window's colour.
        let window = Colours::of_visuals(&self.harness.ctx.global_style().visuals).window;
        let over = |pixel: &image::Rgba<u8>| {
            let [red, green, blue, alpha] = pixel.0;
            image::Rgba(
                window.blend(Color32::from_rgba_premultiplied(red, green, blue, alpha)).to_array(),
            )
        };
        image::RgbaImage::from_fn(painted.width(), painted.height(), |x, y| {
            over(painted.get_pixel(x, y))
        })
    }

    /// Draws the window, or a part of it, and asserts that no text in it is clipped.
    /// `cargo xtask pictures` writes it to `docs/pictures/NAME.png`.
    pub(crate) fn docs_picture(&mut self, name: &str, part: Option<Rect>) {
        let file = testkit::root().join(format!("docs/pictures/{name}.png"));
        let picture = self.pixels(part.unwrap_or(self.harness.ctx.content_rect()));
        let size = picture.dimensions();
        if testkit::may_rewrite() {
            let encoder = PngEncoder::new_with_quality(
                std::fs::File::create(&file).unwrap(),
                CompressionType::Best,
                FilterType::Adaptive,
            );
            image::DynamicImage::from(picture).into_rgb8().write_with_encoder(encoder).unwrap();
        }
        assert_eq!(self.clipped_texts(), [""; 0], "in {name}");
        let committed = image::image_dimensions(file).ok();
        assert_eq!(committed, Some(size), "{name} is stale; run `cargo xtask pictures`");
    }
}
