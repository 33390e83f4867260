//! Small pictures of assets, made in the background for those that are in view.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use egui::{TextureHandle, TextureOptions, Ui};
use erdwerk_ogre::{Asset, AssetKind, Library};
use erdwerk_render::{Assets, RenderError, Renderer, Subject, Theme};
use image::RgbaImage;

use crate::jobs::Job;
use crate::objects::view::View;
use crate::shell::{describe, egui_image, render_theme};

/// The size of a thumbnail, in points.
pub(crate) const PICTURE: egui::Vec2 = egui::vec2(86.0, 64.0);
/// How long pictures are made before the window is woken to show them.
const BATCH: Duration = Duration::from_millis(400);

pub(crate) enum Thumbnail {
    Ready(TextureHandle),
    /// Why the asset cannot be read or drawn.
    Broken(String),
}

type Key = (AssetKind, String);
/// What a picture was made for: the generation of the index, and the theme.
type Version = (u64, Theme);
type Batch = (Version, Vec<(Key, Result<RgbaImage, String>)>);

#[derive(Default)]
pub(crate) struct Thumbnails {
    /// An outdated picture is shown until its successor is there.
    made: HashMap<Key, (Version, Thumbnail)>,
    job: Option<Job<Batch>>,
    /// Started by the first job that needs it.
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl Thumbnails {
    pub(crate) fn get(&self, kind: AssetKind, asset: &Asset) -> Option<&Thumbnail> {
        self.made.get(&(kind, asset.name.clone())).map(|(_, thumbnail)| thumbnail)
    }

    /// Goes on making the `wanted` pictures, and returns how many of them are done.
    pub(crate) fn update(
        &mut self,
        ui: &Ui,
        view: &View,
        kind: AssetKind,
        wanted: &[&Asset],
    ) -> usize {
        if view.session.gpu.is_none() {
            return wanted.len();
        }
        if let Some((version, batch)) = Job::finished(&mut self.job) {
            for (key, picture) in batch {
                let load = |picture| {
                    Thumbnail::Ready(ui.load_texture(
                        &key.1,
                        egui_image(&picture),
                        TextureOptions::LINEAR,
                    ))
                };
                self.made
                    .insert(key.clone(), (version, picture.map_or_else(Thumbnail::Broken, load)));
            }
            ui.request_repaint();
        }
        let version = (view.index.generation(), render_theme(ui));
        let is_current = |asset: &Asset| {
            self.made.get(&(kind, asset.name.clone())).is_some_and(|made| made.0 == version)
        };
        let missing: Vec<Asset> =
            wanted.iter().copied().filter(|asset| !is_current(asset)).cloned().collect();
        let done = wanted.len() - missing.len();
        if self.job.is_none() && !missing.is_empty() {
            let renderer = self.renderer.clone();
            let library = view.catalogue.library().clone();
            let size = PICTURE * ui.pixels_per_point();
            let size = [size.x as u32, size.y as u32];
            self.job = Some(view.session.jobs.spawn("Drawing thumbnails", move || {
                let mut renderer = renderer.lock().unwrap_or_else(PoisonError::into_inner);
                let began = Instant::now();
                let batch =
                    missing.into_iter().take_while(|_| began.elapsed() < BATCH).map(|asset| {
                        let picture = draw(&mut renderer, &library, kind, &asset, size, version.1);
                        ((kind, asset.name), picture)
                    });
                (version, batch.collect())
            }));
        }
        done
    }
}

fn draw(
    renderer: &mut Option<Renderer>,
    library: &Arc<Library>,
    kind: AssetKind,
    asset: &Asset,
    size: [u32; 2],
    theme: Theme,
) -> Result<RgbaImage, String> {
    let assets = Assets::new(library.clone());
    let subject = match kind {
        AssetKind::Texture => return texture(library, asset, size[1]),
        AssetKind::Material => assets.look(&asset.name, Some(&asset.path)).map(Subject::material),
        AssetKind::ParticleSystem => {
            assets.effect(&asset.name, Some(&asset.path)).map(Subject::particles)
        }
        _ => assets.part(&asset.path).map(|part| Subject::mesh(part, None)),
    };
    let subject = subject.map_err(|problem| describe(&problem))?;
    let mut attempt = |subject| {
        let mut started = renderer.take().map_or_else(Renderer::headless, Ok)?;
        let picture = started.thumbnail(subject, size, theme);
        // A device that has failed may be lost, so the next attempt takes a new one.
        *renderer = (!matches!(picture, Err(RenderError::Device(_)))).then_some(started);
        picture
    };
    let picture = match attempt(subject.clone()) {
        Err(RenderError::Device(_)) => attempt(subject),
        picture => picture,
    };
    picture.map_err(|error| error.to_string())
}

/// Read past the library, whose cache would keep every texture that was ever scrolled by.
fn texture(library: &Library, asset: &Asset, side: u32) -> Result<RgbaImage, String> {
    let read = library
        .vfs()
        .read(&asset.path)
        .and_then(|bytes| erdwerk_ogre::Texture::read(&bytes, &asset.path));
    let texture = read.map_err(|problem| describe(&problem))?;
    let face = RgbaImage::from_raw(texture.width(), texture.height(), texture.texels().to_vec());
    let face = face.ok_or("The texture has no picture.")?;
    Ok(image::DynamicImage::from(face).thumbnail(side, side).into_rgba8())
}
