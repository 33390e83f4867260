//! The C4Script subset of Script reactions.
//!
//! [`Program::compile`] picks the functions that are needed out of whole script files and steps
//! over everything else. A call then allocates nothing, is bounded by fuel, and reaches the world
//! only through a [`Host`].
//!
//! ```
//! use erdwerk_script::{Parameters, Host, Program, Source};
//!
//! struct Desert;
//! impl Host for Desert {
//!     fn random(&mut self, _range: i32) -> i32 { 0 }
//!     fn material_at(&self, _x: i32, _y: i32) -> i32 { -1 }
//!     fn temperature(&self) -> i32 { 40 }
//!     fn insert_material(&mut self, _: i32, _: i32, _: i32, _: i32, _: i32) -> bool { false }
//!     fn cast_pxs(&mut self, _: i32, _: i32, _: i32, _: i32, _: i32) {}
//!     fn extract_liquid(&mut self, _x: i32, _y: i32) -> i32 { -1 }
//! }
//!
//! let script = "global func Rise(int x, int y) { y -= GetTemperature() / 10; return y < 0; }";
//! let (program, _notes) = Program::compile(vec![Source::new("Steam.c", script)], &["Rise"], &());
//!
//! let mut pixel = Parameters { y: 100, ..Parameters::default() };
//! assert_eq!(program.call(0, &mut pixel, &mut Desert), Ok(false));
//! assert_eq!(pixel.y, 96);
//! ```

mod builtin;
mod code;
mod compile;
mod excerpt;
mod fault;
mod host;
mod machine;
mod mentions;
mod program;
mod strings;
mod value;

use erdwerk_source::Code;
pub use excerpt::{declares_function, excerpts};
pub use fault::Fault;
pub use host::{Host, Parameters};
pub use mentions::{Mention, material_mentions};
pub use program::{Program, Source};
pub use strings::{KeyValue, Materials};

/// Every kind of problem that this crate reports.
pub const CODES: &[Code] = &[
    compile::SYNTAX,
    compile::UNSUPPORTED,
    compile::UNKNOWN_NAME,
    compile::NOT_GLOBAL,
    compile::DIFFERS,
    fault::OUT_OF_FUEL,
    fault::FAILED,
];
