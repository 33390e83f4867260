//! Every key of a material file acts: on behaviour, the picture, events or a query.
#![allow(clippy::unwrap_used)]

mod every_key;
mod experiments;
mod scripts;
mod trial;
