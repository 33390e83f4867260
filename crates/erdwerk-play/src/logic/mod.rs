//! The rules, one topic a file. Each adds to [`World`](crate::World) what a step does for one unit.

mod aim;
mod crew;
mod fire;
mod guard;
mod guns;
mod health;
mod room;
mod settle;
mod shots;
mod terrain;
mod travel;
mod turrets;

pub(crate) use aim::Mark;
pub(crate) use fire::Flame;
pub(crate) use settle::Search;
pub(crate) use shots::Missile;
pub use shots::{Projectile, Trace};
pub(crate) use turrets::DEEPEST_RIDE;
