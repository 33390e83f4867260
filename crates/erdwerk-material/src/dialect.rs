//! The kinds of material file, and what follows from each.

use std::path::Path;

/// A kind of material file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Dialect {
    /// OpenClonk's `.ocm`, coloured by its texture.
    #[default]
    Ocm,
    /// The `.c4m` of Clonk Rage and LegacyClonk, coloured by `Color`.
    C4m,
}

impl Dialect {
    /// The dialect that the extension of `path` names.
    pub fn of(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        [Self::Ocm, Self::C4m]
            .into_iter()
            .find(|own| extension.eq_ignore_ascii_case(own.extension()))
    }

    /// The ending of its files, without the dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Ocm => "ocm",
            Self::C4m => "c4m",
        }
    }

    /// The engine that reads this dialect.
    pub fn engine(self) -> &'static str {
        match self {
            Self::Ocm => "OpenClonk",
            Self::C4m => "LegacyClonk",
        }
    }

    /// The texture of a material that names none.
    pub fn blank_texture(self) -> &'static str {
        match self {
            Self::Ocm => "none",
            Self::C4m => "Smooth",
        }
    }
}
