//! The checker.

mod functions;
mod keys;
mod pointing;
mod sections;
mod values;

pub(crate) use functions::missing_functions;
pub(crate) use keys::unknown_key;
use pointing::Pointable;
pub(crate) use sections::{UNKNOWN_SECTION, no_material};
pub(crate) use values::bad_value;

/// Every kind of problem that this crate reports.
pub const CODES: &[erdwerk_source::Code] = &[
    crate::document::TOO_LARGE,
    sections::NO_MATERIAL,
    sections::UNKNOWN_SECTION,
    keys::UNKNOWN_KEY,
    functions::MISSING_FUNCTION,
    values::WRONG_KIND,
    values::UNKNOWN_WORD,
];
