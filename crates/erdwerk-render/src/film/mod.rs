//! Films a battle.

mod follow;

use crate::{Cast, Ground, LiveLandscape, Presenter, RenderError, Renderer, Stage, Target, Theme};
use erdwerk_model::playable_seconds;
use erdwerk_picture::RgbaImage;
use erdwerk_play::World;
use follow::FollowCamera;
use std::fmt;

/// Takes pictures of a running [`World`], with a camera that follows the action.
pub struct Film {
    renderer: Renderer,
    target: Target,
    landscape: LiveLandscape,
    presenter: Presenter,
    follow: FollowCamera,
    clock: f32,
}

impl Film {
    /// A film of `[width, height]` pixels, on a device of its own. Fails as
    /// [`Renderer::headless`] and [`Renderer::target`] do.
    pub fn new(cast: Cast, size: [u32; 2]) -> Result<Self, RenderError> {
        let renderer = Renderer::headless()?;
        Ok(Self {
            target: renderer.target(size)?,
            landscape: LiveLandscape::new(&renderer),
            renderer,
            presenter: Presenter::new(cast),
            follow: FollowCamera::default(),
            clock: 0.0,
        })
    }

    /// Catches up with `world`. Call it after every step, whether or not a picture is wanted.
    pub fn advance(&mut self, world: &World, seconds: f32) {
        let seconds = playable_seconds(seconds);
        self.clock += seconds;
        self.presenter.advance(world, seconds);
        self.follow.watch(world, seconds);
    }

    /// Takes a picture: from above on flat ground, or from the side before a painted `landscape`
    /// with its pixels per metre. A landscape that fits the picture is shown whole. Fails if the
    /// landscape is too large for the device, or the device fails.
    pub fn shoot(
        &mut self,
        world: &World,
        landscape: Option<(&RgbaImage, f32)>,
    ) -> Result<RgbaImage, RenderError> {
        let mut stage = Stage { time: self.clock, ..Stage::default() };
        let aspect = self.target.aspect();
        let camera = if let Some((picture, pixels_per_metre)) = landscape {
            let backdrop = self.landscape.replace(picture, pixels_per_metre)?;
            let life_size = self.target.size()[1] as f32 / pixels_per_metre;
            let camera = self.follow.side_on(world, backdrop.size, life_size, aspect);
            (stage.landscape, stage.theme) = (Some(backdrop), Theme::Dark);
            camera
        } else {
            stage.ground = Some(Ground::terrain());
            self.follow.over_ground(world, aspect)
        };
        self.presenter.show(&mut stage);
        self.presenter.show_health(&mut stage, world, &camera);
        self.renderer.draw(&stage, &camera, &self.target)?;
        self.renderer.read(&self.target)
    }
}

impl fmt::Debug for Film {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Film")
            .field("size", &self.target.size())
            .field("clock", &self.clock)
            .finish_non_exhaustive()
    }
}
