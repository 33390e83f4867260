//! The C4Script subset of Script reactions.
