//! Turns the states of game logic into what each node of an object shows, for any engine to draw.
//!
//! An [`ObjectView`] follows one object through its [`Situation`], and a [`WorldView`] follows all
//! the units of a running world. After each step, a [`NodeView`] gives a node's mesh, transform,
//! visibility, material and animations. The step itself returns the particle systems to start and
//! to stop. Nothing here needs a GPU, decodes a texture or moves a particle.
//!
//! ```
//! use erdwerk_object::Definitions;
//! use erdwerk_ogre::Library;
//! use erdwerk_present::glam::Affine3A;
//! use erdwerk_present::{Assembly, ObjectView, ParticleEvent, Situation};
//! use erdwerk_source::Vfs;
//!
//! // A game reads its own folder. Here the starter project stands in for it.
//! let vfs = Vfs::new();
//! for (path, bytes) in erdwerk_starter::files() {
//!     vfs.insert(format!("game/{path}"), bytes);
//! }
//! let definitions = Definitions::load(&vfs, "game".as_ref());
//! let library = Library::new(vfs, ["game"]);
//! let objects = Assembly::load_all(&definitions, |mesh| library.model(mesh))?;
//!
//! let mut tank = ObjectView::new(objects["Tank"].clone(), 1);
//! let events = tank.advance(&objects, &Situation::in_state("shoot"), Affine3A::IDENTITY, 0.1);
//!
//! for node in tank.nodes().filter(|node| node.visible) {
//!     let Some(mesh) = &node.definition.mesh else { continue };
//!     println!("{mesh} at {}, playing {:?}", node.mesh_transform.translation, node.animations);
//! }
//! assert!(tank.nodes().any(|node| node.animations.iter().any(|it| it.name == "Recoil")));
//! assert!(matches!(events[0], ParticleEvent::Start { .. }));
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```
//!
//! An engine that builds its own materials lays a node's maps over them with [`NodeMaps`].

mod animator;
mod assembly;
mod correction;
mod cuts;
mod gunfire;
mod maps;
mod object_view;
mod rig;
mod situation;
mod team;
mod world_view;

pub use assembly::{Assemblies, Assembly, mesh_facts};
pub use cuts::{cut_model, faces_left};
pub use glam;
pub use gunfire::{STREAK_MATERIAL, Spray, Streak};
pub use maps::NodeMaps;
pub use object_view::{NodeView, ObjectView, ParticleEvent};
pub use situation::{CrewMember, GunPose, Situation};
pub use team::team_colour;
pub use world_view::WorldView;
