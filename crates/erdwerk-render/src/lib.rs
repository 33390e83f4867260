//! Draws Ogre meshes, game objects and the live landscape through wgpu, with or without a window.
//!
//! There are three layers, and only the last one needs a graphics adapter:
//!
//! - [`Actor`] and [`Presenter`] load the art for what [`erdwerk_present`] says that objects show,
//!   and play their particles.
//! - A [`Stage`] lists what is in one picture, as plain data. A [`Camera`] looks at it.
//! - A [`Renderer`] draws a stage, into a texture for a window or into an image.
//!
//! [`Subject`] and [`Film`] put these together, for one thing and for a battle.
//!
//! ```
//! use erdwerk_project::{Project, objects::Catalogue};
//! use erdwerk_render::{Actor, Camera, Cast, Ground, Renderer, Situation, Stage};
//!
//! let project = Project::starter();
//! let cast = Cast::new(&Catalogue::load(project.vfs(), project.root(), &[]));
//! let mut tank = Actor::new(&cast, "Tank", 1).ok_or("no tank")?;
//! tank.seek(&cast, &Situation::in_state("move"), 0.5);
//!
//! let mut stage = Stage::default();
//! stage.ground = Some(Ground::shadow(0.0));
//! tank.show(&mut stage, 0);
//! let mut camera = Camera::default();
//! camera.frame(stage.bounds().ok_or("nothing to see")?, 4.0 / 3.0);
//!
//! match Renderer::headless() {
//!     Ok(mut renderer) => assert_eq!(renderer.picture(&stage, &camera, [64, 48])?.width(), 64),
//!     Err(error) => eprintln!("{error}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod assets;
mod camera;
mod clock;
mod codes;
mod error;
mod film;
mod gpu;
mod objects;
mod particles;
mod stage;
mod subject;

pub use assets::{Assets, LoadedMaterial};
pub use camera::{Camera, Ray};
pub use codes::CODES;
pub use erdwerk_model::Bounds;
pub use erdwerk_present::{CrewMember, GunPose, Situation, team_colour};
pub use error::RenderError;
pub use film::Film;
pub use gpu::{LandscapeLayer, LiveLandscape, Renderer, Target};
pub use objects::{Actor, Cast, Presenter};
pub use particles::ParticleEffect;
pub use stage::{BoneLine, Ground, Hit, Line, Part, Stage, Tag, Theme};
pub use subject::{Framing, Subject};

pub use {glam, image, wgpu};
