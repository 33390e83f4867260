//! A landscape as RGBA pixels.
