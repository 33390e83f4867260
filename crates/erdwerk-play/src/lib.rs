//! Game logic for objects: units that move, board, shoot, burn and are repaired.
//!
//! It speaks only of node roles, states and plain numbers, and sees the ground through the [`Ground`] trait. A [`World`]
//! runs in fixed steps, and the same seed and calls give the same result on every CPU.
//!
//! Make [`Blueprints`] from a project's definitions, [spawn](World::spawn) units and give them [`Order`]s. After each
//! [step](World::step), read each [`Unit`] and the [`Event`]s.
//!
//! ```
//! use erdwerk_object::{Definitions, Geometry, NoAssets};
//! use erdwerk_play::{Blueprints, FlatGround, Order, Spawn, World};
//! use erdwerk_source::Vfs;
//!
//! let vfs = Vfs::new();
//! for (file, text) in [
//!     ("game/Rifle.gun.toml", "damage = 25.0\nexit_point = true"),
//!     ("game/Guard.object.toml", "type = 'robot'\nnum_guns = 1\ngun_mapping = [{ gun = 'Rifle' }]"),
//!     ("game/Dummy.object.toml", "type = 'robot'\nvulnerable = true\nhit_points = 100"),
//! ] {
//!     vfs.insert(file, text.as_bytes().to_vec());
//! }
//! let definitions = Definitions::load(&vfs, "game".as_ref());
//! let blueprints = Blueprints::new(&definitions, |_, object| Geometry::new(object, &NoAssets));
//!
//! let mut world = World::new(blueprints.into(), 1);
//! let guard = world.spawn("Guard", Spawn::at([0.0, 0.0, 0.0]).team(1), &FlatGround)?;
//! let target = world.spawn("Dummy", Spawn::at([0.0, 0.0, -10.0]).team(2), &FlatGround)?;
//! world.order(guard, Order::Attack { target })?;
//! world.step(&mut FlatGround);
//! assert_eq!(world.unit(target).map(|unit| unit.hit_points()), Some(75.0));
//! # Ok::<(), erdwerk_play::Refusal>(())
//! ```

mod blueprint;
mod body;
mod event;
mod ground;
mod logic;
mod order;
mod random;
mod refusal;
mod save;
mod space;
mod units;
mod view;
mod world;

pub use blueprint::{Blueprint, Blueprints};
pub use erdwerk_object::{Flight, Seat};
pub use event::{Event, EventKind};
/// Places and directions are glam's vectors.
pub use glam;
pub use ground::{FlatGround, Ground, Medium};
pub use logic::{Projectile, Trace};
pub use order::Order;
pub use refusal::Refusal;
pub use save::{RestoreError, SavedWorld};
pub use units::UnitId;
pub use view::{GunView, Lean, Unit};
pub use world::{Spawn, World};

/// The length of one step, in seconds.
pub const FRAME_SECONDS: f64 = 0.028;
