//! The keys that make a file a variant of another. They are no part of what it defines.

use erdwerk_fields::Kind::{List, Name};
use erdwerk_fields::Value;

use crate::{Condition, Field, Names};

/// The key that names a variant's parent.
pub(crate) const EXTENDS: &str = "extends";
/// The key that lists what a variant does not take from its parent.
pub(crate) const WITHOUT: &str = "without";

/// The two keys, for a file whose parent is one of `parents`.
pub(crate) const fn variant_fields(parents: Names) -> [Field; 2] {
    const VARIANT: Field = Field::group("Variant");
    [
        VARIANT.of(Name(parents)).declared(
            EXTENDS,
            "Its parent. It inherits every field and node that it does not write itself.",
            Some(|| Value::None),
        ),
        VARIANT.of(List(&Name(Names::Free))).needs(Condition::Given(EXTENDS)).declared(
            WITHOUT,
            "What it does not inherit, such as `role`, `armor_mapping.fire` or `node.exhaust`.",
            Some(|| Value::List(Vec::new())),
        ),
    ]
}
