//! The landscape through its public API, on materials built in code.

mod conservation;
mod crowds;
mod determinism;
mod example;
mod flow;
mod games;
mod hooks;
mod ledger;
mod loose;
mod materials;
mod mirroring;
mod odd_arguments;
mod outlines;
mod pressure;
mod queries;
mod random_scenes;
mod saving;
mod stamping;
mod tables;
mod tools;
mod weather;
mod world;
mod zoom;
