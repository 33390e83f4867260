//! What the declaration of a material's key has beyond that of any field.

use erdwerk_fields::{Field, NameForm, NameKind};

use crate::Dialect;

/// The declaration of one key of a `[Material]` or `[Reaction]` section.
///
/// A number outside its kind's range is kept, and draws a warning.
pub type Key = Field<KeyNames>;

/// What the name in a key's value refers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyNames {
    /// One of these words.
    OneOf(&'static [&'static str]),
    /// The material itself.
    Own,
    /// One of the game's objects.
    Object,
    /// A material, or `Sky`.
    Material,
    /// `Material` or `Material-texture`.
    MaterialTexture,
    /// A picture, without its extension.
    Texture,
    /// A material, or one of [`TARGET_CLASSES`](crate::TARGET_CLASSES).
    Target,
    /// A script function.
    Function,
}

impl NameKind for KeyNames {
    type Extra = KeyFacts;
    const NO_EXTRA: KeyFacts = DOCUMENTED;

    fn describe(self) -> String {
        String::from(match self {
            Self::OneOf(_) | Self::Own => "a name",
            Self::Object => "an object's id",
            Self::Material => "a material or Sky",
            Self::MaterialTexture => "a material, or Material-texture",
            Self::Texture => "a texture",
            Self::Target => "a material or a class",
            Self::Function => "a function's name",
        })
    }

    fn form(self) -> NameForm {
        if let Self::OneOf(words) = self { NameForm::OneOf(words) } else { NameForm::Any }
    }
}

/// What Clonk's reference and its engines say about a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyFacts {
    /// Where it is documented.
    pub origin: Origin,
    /// What OpenClonk 8.1 makes of it.
    pub in_openclonk: Support,
    /// What LegacyClonk makes of it.
    pub in_legacyclonk: Support,
    /// The keys without which this one does not do its job.
    pub partners: &'static [&'static str],
    /// The longest name that the format allows.
    pub longest: Option<usize>,
    /// Whether its words may also be written as their number, as LegacyClonk requires.
    pub has_numbered_words: bool,
}

/// Where a key is documented.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Origin {
    /// In OpenClonk's reference of the format.
    Reference,
    /// Nowhere, but OpenClonk reads it.
    Engine,
    /// It belongs to the older `.c4m` files.
    Legacy,
}

/// What an engine makes of a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Support {
    /// It has its effect.
    Acts,
    /// It is read, but has no effect.
    Ignored,
    /// It is not read.
    Unknown,
}

pub(crate) const DOCUMENTED: KeyFacts = KeyFacts {
    origin: Origin::Reference,
    in_openclonk: Support::Acts,
    in_legacyclonk: Support::Acts,
    partners: &[],
    longest: None,
    has_numbered_words: false,
};
pub(crate) const UNDOCUMENTED: KeyFacts = KeyFacts { origin: Origin::Engine, ..DOCUMENTED };
pub(crate) const IGNORED: KeyFacts = KeyFacts { in_openclonk: Support::Ignored, ..DOCUMENTED };
pub(crate) const UNREAD: KeyFacts = KeyFacts { in_openclonk: Support::Unknown, ..DOCUMENTED };
pub(crate) const LEGACY: KeyFacts = KeyFacts { origin: Origin::Legacy, ..UNREAD };
pub(crate) const NUMBERED: KeyFacts = KeyFacts { has_numbered_words: true, ..DOCUMENTED };

impl KeyFacts {
    /// What the engine of `dialect` makes of it.
    pub fn support(&self, dialect: Dialect) -> Support {
        match dialect {
            Dialect::Ocm => self.in_openclonk,
            Dialect::C4m => self.in_legacyclonk,
        }
    }

    pub(crate) const fn legacy(self, in_legacyclonk: Support) -> Self {
        Self { in_legacyclonk, ..self }
    }

    pub(crate) const fn with(self, partners: &'static [&'static str]) -> Self {
        Self { partners, ..self }
    }

    pub(crate) const fn longest(self, characters: usize) -> Self {
        Self { longest: Some(characters), ..self }
    }
}
