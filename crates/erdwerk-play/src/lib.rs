//! Deterministic game logic on roles and states.
