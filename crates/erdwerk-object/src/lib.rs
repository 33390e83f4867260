//! Game object definitions: their fields, the node roles that they require, their checks, and commands that change them.
//!
//! A definition is a *configuration* (what the object is) and a *node tree* (its parts in space). The configuration
//! decides which nodes must and may exist. Meshes are seen only through the [`Assets`] trait.
//!
//! A definition that `extends` another is a *variant*, and stores only its differences. Whatever comes from
//! [`Definitions`] is resolved already.
//!
//! Start with [`Definitions::load`]. A game then reads [`Object`]s and [`Gun`]s, and their [`Geometry`]. A tool calls
//! [`Definitions::check`], builds its forms from each [`Field`], and changes files through a [`Draft`].
//!
//! ```
//! use erdwerk_object::{DefinitionKind, Definitions, NoAssets, NodeRole};
//! use erdwerk_source::Vfs;
//!
//! let vfs = Vfs::new();
//! let cart = "type = 'vehicle'\nmovable = true # for now\nnode = [{ name = 'hull', role = 'body' }]\n";
//! vfs.insert("game/Cart.object.toml", cart.as_bytes().to_vec());
//! let mut definitions = Definitions::load(&vfs, "game".as_ref());
//!
//! // A command yields an edit, which leaves the rest of the file as it is.
//! let mut draft = definitions.require(DefinitionKind::Object, "Cart")?.draft()?;
//! draft.assign("num_wheels=2")?;
//! draft.add_role(NodeRole::Wheel(0), &NoAssets)?;
//! vfs.apply(&draft.finish("Add wheels"))?;
//! definitions.refresh(&vfs, &["game/Cart.object.toml".into()]);
//!
//! let problems = definitions.check(&NoAssets);
//! assert_eq!(problems[0].message, "2 wheels configured, 1 placed: no node has the role wheel:1");
//! assert!(problems[0].fix.is_some());
//! # Ok::<(), erdwerk_source::Diagnostic>(())
//! ```

mod ancestry;
mod check;
mod command;
mod definition_kind;
mod definitions;
mod document;
mod geometry;
mod model;
mod names;
mod references;
mod unfit;

pub use check::CODES;
pub use command::{Draft, Use};
pub use definition_kind::{DefinitionKind, SETTINGS_FILE};
pub use definitions::{Definition, Definitions};
pub use document::TomlDocument;
pub use erdwerk_fields::{Applies, Condition, Interval, VectorKind};
pub use erdwerk_toml::{KeyPath, from_json, to_json};
pub use geometry::{
    Aabb, Assets, FittedShape, Geometry, GunPlace, Hull, Layout, MeshFacts, NoAssets,
    NodeAssetKind, NodeTransform, PlacedNode,
};
pub use model::{
    AnimPhases, BoundingShape, Cut, Flight, Gun, GunRow, Node, NodeRole, Object, ObjectType,
    Operator, ProjectRules, Roles, Seat, Settings, ShapeKind, TurretRow, UnknownWord,
    pick_weighted, urgency,
};
pub use names::{Field, Kind, Names};
pub use references::{Choices, words_in};
/// Places and sizes are glam's vectors, and a field's untyped value is serde_json's `Value`.
pub use {glam, serde_json};
