//! The generators, from their texts to their cells.

#![allow(clippy::unwrap_used)]

mod against_game;
mod expressions;
mod game;
mod problems;
