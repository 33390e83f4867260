//! A fast, deterministic, destructible pixel landscape.
