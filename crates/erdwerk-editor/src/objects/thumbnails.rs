//! Small pictures of assets, made in the background for those that are in view.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use egui::{TextureHandle, TextureOptions, Ui};
use erdwerk_ogre::{Asset, AssetKind, Library};
use erdwerk_picture::{RgbaImage, fit, shrink};
use erdwerk_render::{Assets, RenderError, Renderer, Subject, Theme};

use crate::jobs::Job;
use crate::shell::{Session, describe, egui_image, render_theme};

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
    /// Those that have been asked for since the last update. Panels ask through a shared reference.
    wanted: RefCell<Vec<(AssetKind, Asset)>>,
    job: Option<Job<Batch>>,
    /// Started by the first job that needs it.
    renderer: Arc<Mutex<Option<Renderer>>>,
}

impl Thumbnails {
    /// The picture of an asset that is in view. If there is none yet, it is made.
    pub(crate) fn get(&self, kind: AssetKind, asset: &Asset) -> Option<&Thumbnail> {
        self.wanted.borrow_mut().push((kind, asset.clone()));
        self.made.get(&(kind, asset.name.clone())).map(|(_, thumbnail)| thumbnail)
    }

    /// Goes on making the pictures that have been asked for, as the assets are in this `generation`.
    pub(crate) fn update(&mut self, ui: &Ui, session: &Session, generation: u64) {
        let mut missing = self.wanted.take();
        let Some(catalogue) = session.catalogue().filter(|_| session.gpu.is_some()) else { return };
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
        let version = (generation, render_theme(ui));
        missing.retain(|(kind, asset)| {
            self.made.get(&(*kind, asset.name.clone())).is_none_or(|made| made.0 != version)
        });
        if self.job.is_none() && !missing.is_empty() {
            let renderer = self.renderer.clone();
            let library = catalogue.library().clone();
            let size = PICTURE * ui.pixels_per_point();
            let size = [size.x as u32, size.y as u32];
            self.job = Some(session.jobs.spawn("Drawing thumbnails", move || {
                let mut renderer = renderer.lock().unwrap_or_else(PoisonError::into_inner);
                let began = Instant::now();
                let batch = missing.into_iter().take_while(|_| began.elapsed() < BATCH).map(
                    |(kind, asset)| {
                        let picture = draw(&mut renderer, &library, kind, &asset, size, version.1);
                        ((kind, asset.name), picture)
                    },
                );
                (version, batch.collect())
            }));
        }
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
    Ok(shrink(&face, fit(face.dimensions().into(), side)))
}
