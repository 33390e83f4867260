//! What the painter and the picture files promise.

mod files;
