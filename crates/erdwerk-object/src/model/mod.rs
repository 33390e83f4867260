//! The typed definitions. Each holds *effective* values: what is left out, invalid or switched off has its default.

mod cut;
mod gun;
mod node;
mod object;
mod object_type;
mod role;
mod settings;
mod state;
mod values;
mod variant;

pub use cut::Cut;
pub use gun::{Flight, Gun};
pub use node::{AnimPhases, Node};
pub use object::{BoundingShape, GunRow, Object, ShapeKind, TurretRow};
pub use object_type::ObjectType;
pub use role::{NodeRole, Operator, Roles, Seat, UnknownWord};
pub use settings::{ProjectRules, Settings};
pub(crate) use state::usual_duration;
pub use state::{pick_weighted, urgency};
pub(crate) use variant::{EXTENDS, WITHOUT, variant_fields};

use crate::{Field, Kind};

/// The newest `format` that this version reads and writes.
pub(crate) const FORMAT: u32 = 1;

const GENERAL: Field = Field::group("General");
const FORMAT_FIELD: Field = Field::group("File").of(Kind::integer(1, FORMAT as i64));
