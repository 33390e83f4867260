//! Pictures of a run. Only units need a GPU.

use super::Findings;
use crate::output::{Failure, report};
use crate::picture::Format;
use erdwerk_paint::{Gif, RgbaImage, encode_png};
use erdwerk_picture::{FilterType, resize, shrink};
use erdwerk_play::FRAME_SECONDS;
use erdwerk_project::objects::Catalogue;
use erdwerk_project::simulation::Run;
use erdwerk_render::{Cast, Film};
use erdwerk_source::Diagnostic;
use std::time::Duration;

/// A GIF shows every other frame, or fewer where it would have more pictures than this.
const MAX_PICTURES: u64 = 300;
/// A longer run is shown faster than life, rather than in jerks.
const LONGEST_PICTURE: Duration = Duration::from_millis(120);
/// The last picture stays this long before the GIF starts again.
const FINAL_PAUSE: Duration = Duration::from_secs(1);
const LARGEST_GIF: [u32; 2] = [1280, 960];
/// Painting takes about 10 bytes a pixel.
const MAX_PAINTED_PIXELS: u64 = 1 << 26;
const FILM_SIZE: [u32; 2] = [800, 450];

pub(crate) struct Camera {
    /// If there are units, or nothing but flat ground.
    film: Option<Film>,
    /// The film's objects, which gather warnings about missing art.
    cast: Option<Cast>,
    size: [u32; 2],
    gif: Option<Gif>,
    frames_a_picture: u64,
    end: u64,
}

impl Camera {
    pub(super) fn new(
        run: &mut Run,
        format: Format,
        size: Option<[u32; 2]>,
        end: u64,
        findings: &mut Findings,
    ) -> Result<Self, Failure> {
        let (setup, simulation) = (run.setup(), run.simulation());
        let landscape =
            simulation.landscape().map(|landscape| [landscape.width(), landscape.height()]);
        if let Some([width, height]) = landscape
            && u64::from(width) * u64::from(height) > MAX_PAINTED_PIXELS
        {
            return Err(Failure::usage(format!(
                "a landscape of {width} by {height} is too large to draw; \
                 leave out `--out`, or use at most {MAX_PAINTED_PIXELS} pixels"
            )));
        }
        let has_units = setup.scene.objects().next().is_some();
        let size = picture_size(landscape, size, has_units, format);
        let cast = (has_units || landscape.is_none()).then(|| {
            let nobody = || Catalogue::load(setup.vfs(), &setup.scene.file, &[]);
            Cast::new(&setup.catalogue.clone().unwrap_or_else(nobody))
        });
        if landscape.is_some() {
            let (textures, style, problems) = setup.look();
            findings.report(&problems);
            run.paint_with(textures, style);
        }
        let film = cast.clone().map(|cast| Film::new(cast, size));
        Ok(Self {
            film: film.transpose().map_err(Failure::usage)?,
            cast,
            size,
            gif: (format == Format::Gif).then(Gif::new),
            frames_a_picture: (end - run.frame()).div_ceil(MAX_PICTURES).max(2),
            end,
        })
    }

    /// Call this after every step.
    pub(crate) fn follow(&mut self, run: &mut Run) -> Result<(), Failure> {
        if let Some(film) = &mut self.film {
            film.advance(run.simulation().world(), FRAME_SECONDS as f32);
        }
        let frames_left = self.end - run.frame();
        if frames_left > 0 && frames_left.is_multiple_of(self.frames_a_picture) {
            let seconds = FRAME_SECONDS * self.frames_a_picture as f64;
            self.add_to_gif(run, Duration::from_secs_f64(seconds).min(LONGEST_PICTURE))?;
        }
        Ok(())
    }

    /// The bytes of the file, with the present frame as its last.
    pub(super) fn finish(mut self, run: &mut Run) -> Result<Vec<u8>, Failure> {
        self.add_to_gif(run, FINAL_PAUSE)?;
        let bytes = match self.gif.take() {
            Some(gif) => gif.finish(),
            None => encode_png(&self.shoot(run)?),
        };
        if let Some(cast) = &self.cast {
            let problems = cast.assets().take_warnings();
            if problems.iter().any(Diagnostic::is_error) {
                return Err(problems.into());
            }
            report(&problems);
        }
        bytes.map_err(Failure::usage)
    }

    fn add_to_gif(&mut self, run: &mut Run, shown_for: Duration) -> Result<(), Failure> {
        if let Some(mut gif) = self.gif.take() {
            gif.push(&self.shoot(run)?, shown_for).map_err(Failure::usage)?;
            self.gif = Some(gif);
        }
        Ok(())
    }

    fn shoot(&mut self, run: &mut Run) -> Result<RgbaImage, Failure> {
        let painted = run.painter().map(|(painter, landscape)| painter.picture(landscape));
        let simulation = run.simulation();
        let Some(film) = &mut self.film else {
            return Ok(resized(painted.unwrap_or_default(), self.size));
        };
        let scale = simulation.scale().map(|scale| scale.pixels_per_metre() as f32);
        film.shoot(simulation.world(), painted.as_ref().zip(scale)).map_err(Failure::usage)
    }
}

fn picture_size(
    landscape: Option<[u32; 2]>,
    asked: Option<[u32; 2]>,
    has_units: bool,
    format: Format,
) -> [u32; 2] {
    match (landscape, asked) {
        (None, _) => asked.unwrap_or(FILM_SIZE),
        (Some(_), Some(asked)) if has_units => asked,
        (Some(own), Some(asked)) => fitted(own, asked),
        // Whole multiples keep the landscape's pixels sharp.
        (Some(own), None) if has_units && fitted(own, LARGEST_GIF) >= own => {
            let factor = (FILM_SIZE[0] / own[0]).min(LARGEST_GIF[1] / own[1]).max(1);
            own.map(|side| side * factor)
        }
        (Some(own), None) if has_units || format == Format::Gif => {
            fitted(own, LARGEST_GIF).min(own)
        }
        (Some(own), None) => own,
    }
}

/// The largest size with the proportions of `own` that fits into `room`.
fn fitted(own: [u32; 2], room: [u32; 2]) -> [u32; 2] {
    let factor =
        (f64::from(room[0]) / f64::from(own[0])).min(f64::from(room[1]) / f64::from(own[1]));
    own.map(|side| (f64::from(side) * factor).round().max(1.0) as u32)
}

fn resized(picture: RgbaImage, size: [u32; 2]) -> RgbaImage {
    match size[0].cmp(&picture.width()) {
        std::cmp::Ordering::Less => shrink(&picture, size),
        std::cmp::Ordering::Equal => picture,
        std::cmp::Ordering::Greater => resize(&picture, size, FilterType::Nearest),
    }
}
