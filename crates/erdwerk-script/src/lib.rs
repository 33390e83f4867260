//! C4Script without objects and effects, for Script reactions and for maps.
//!
//! [`Program::compile`] picks the functions that reactions need out of whole script files and
//! steps over everything else. A call is bounded by fuel, allocates only for the arrays, strings
//! and property lists that it makes, and reaches the world only through a [`Host`]. A [`Session`]
//! runs the same language with variables that last and with functions of its [`Embedder`].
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

mod access;
mod builtin;
mod code;
mod codes;
mod compile;
mod excerpt;
mod fault;
mod format;
mod host;
mod machine;
mod materials;
mod memory;
mod mentions;
mod operator;
mod problem;
mod program;
mod session;
pub mod sine;
mod source;
mod value;

pub use builtin::builtin_functions;
pub use codes::{CODES, OUT_OF_FUEL, UNSUPPORTED};
pub use excerpt::{declares_function, excerpts};
pub use fault::Fault;
pub use host::{Behind, Host, Parameters, ScriptArea, Tool};
pub use materials::{KeyValue, Materials};
pub use memory::Memory;
pub use mentions::{Mention, material_mentions, named_definitions};
pub use program::Program;
pub use session::{Embedder, NativeError, Session};
pub use source::Source;
pub use value::Value;
