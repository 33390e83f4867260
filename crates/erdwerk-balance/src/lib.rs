//! Balancing an army: its numbers side by side, and who beats whom.
//!
//! A [`Row`] for each object and gun has a [`Cell`] in each [`Column`]. [`write_csv`] gives that table to a
//! spreadsheet, and [`read_csv`] lists the [`CellChange`]s in what comes back, which [`edit_for`] turns into one edit.
//! An [`Arena`] fights a [`Duel`], or every pairing over several seeds.
//!
//! ```
//! use erdwerk_balance::{Arena, Duel};
//! use erdwerk_project::{Project, objects::Catalogue};
//!
//! let project = Project::starter();
//! let arena = Arena::new(project.vfs(), Catalogue::load(project.vfs(), project.root(), &[]))?;
//! let (outcome, _scene) = arena.fight(&Duel::new("Tank", "Scout", 1))?;
//! assert_eq!(outcome.winner, Some(0));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod codes;
mod column;
mod duel;
mod matrix;
mod sheet;
mod table;

pub use codes::CODES;
pub use column::Column;
pub use duel::{Arena, Duel, Outcome};
pub use matrix::{MOST_SEEDS, Matrix, Score, USUAL_SEEDS};
pub use sheet::{Import, read_csv, write_csv};
pub use table::{Cell, CellChange, CellSource, Row, edit_for, sort_rows};
