//! Materials and textures that are named and do not exist.

use erdwerk_material::{SKY, same_name};
use erdwerk_source::wording::nearest;
use erdwerk_source::{Code, Diagnostic, Severity};

use super::{DocumentInSet, SourceFile};
use crate::ini::lines::{Span, trim};
use crate::texmap::{OVERLOAD_MATERIALS, OVERLOAD_TEXTURES};
use crate::{KeyNames, Kind, MaterialSet, TARGET_CLASSES, Value};

pub(super) const MISSING_MATERIAL: Code = Code::error(
    "missing-material",
    "No file of the set has a material with this `Name`; file names do not count. A conversion by \
     temperature or blast then does not happen, a loose pixel's conversion removes it, a reaction never \
     fires, and a TexMap line is dropped. A scenario's group sees the game's materials only if its \
     TexMap has the line `OverloadMaterials`. Where the game's group cannot be found, this is a warning.",
);

pub(super) const MISSING_TEXTURE: Code = Code::error(
    "missing-texture",
    "The set has no PNG, JPEG or BMP file of this name. In the game, a material whose `TextureOverlay` \
     is missing turns into sky wherever it is inserted, and a TexMap line is dropped. A scenario's group \
     sees the game's textures only if its TexMap has the line `OverloadTextures`. Where the game's group \
     cannot be found, or there are no textures at all, this is a warning.",
);

pub(super) fn check(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    let DocumentInSet { document, set, .. } = checked;
    document.entries().filter_map(move |(section, key, entry)| {
        let Value::Text(name) = document.stated(section, key)? else { return None };
        let is_used = document.reaction(section).is_none_or(|reaction| reaction.uses(key));
        let span = document.span_of_name(entry, &name).filter(|_| is_used)?;
        let mention = Mention { file: document, set, span };
        match key.kind {
            Kind::Name(KeyNames::Material) => mention.material(&[SKY]),
            Kind::Name(KeyNames::Target) if !set.table().is_target(&name) => {
                mention.material(TARGET_CLASSES)
            }
            Kind::Name(KeyNames::MaterialTexture) if same_name(&name, SKY) => {
                let problem = document.at(
                    &MISSING_MATERIAL,
                    mention.span,
                    format!("{} cannot be Sky", key.name),
                );
                Some(problem.remedy("name a material; Tunnel leaves an empty space"))
            }
            Kind::Name(KeyNames::MaterialTexture) => mention.material_and_textures(),
            Kind::Name(KeyNames::Texture) if set.texture(&name).is_none() => mention.textures(),
            _ => None,
        }
    })
}

/// A name in a file.
pub(super) struct Mention<'a, F> {
    pub file: &'a F,
    pub set: &'a MaterialSet,
    pub span: Span,
}

impl<F: SourceFile> Mention<'_, F> {
    fn name(&self) -> &str {
        &self.file.source().1[self.span.clone()]
    }

    fn part(&self, offset: usize, length: usize) -> Self {
        let start = self.span.start + offset;
        Self { span: trim(self.file.source().1, start..start + length), ..*self }
    }

    /// `Material-texture`, or a material alone.
    pub(crate) fn material_and_textures(&self) -> Option<Diagnostic> {
        let spec = self.name();
        match self.set.table().split(spec) {
            Some((_, "")) => None,
            Some((_, textures)) => {
                self.part(spec.len() - textures.len(), textures.len()).textures()
            }
            None => self.part(0, spec.find('-').unwrap_or(spec.len())).material(&[]),
        }
    }

    /// A material, or one of `words`.
    fn material(&self, words: &[&str]) -> Option<Diagnostic> {
        let (name, table) = (self.name(), self.set.table());
        if table.find(name).is_some() || words.iter().any(|word| same_name(word, name)) {
            return None;
        }
        let what = if words == TARGET_CLASSES { "material or class" } else { "material" };
        let names =
            table.iter().map(|(_, material)| material.name.as_str()).chain(words.iter().copied());
        let problem = self.file.at(
            &MISSING_MATERIAL,
            self.span.clone(),
            format!("there is no {what} `{name}`"),
        );
        Some(self.advise(
            problem,
            nearest(name, names),
            format!("add a file with `Name={name}`, or {}", self.alternative(OVERLOAD_MATERIALS)),
        ))
    }

    /// The first missing one of an animation's phases.
    fn textures(&self) -> Option<Diagnostic> {
        let mut offset = 0;
        let name = self.name().split('-').find(|phase| {
            offset += phase.len() + 1;
            self.set.texture(phase.trim()).is_none()
        })?;
        let span = self.part(offset - name.len() - 1, name.len()).span;
        let name = name.trim();
        let problem = self.file.at(&MISSING_TEXTURE, span, format!("there is no texture `{name}`"));
        if self.set.textures().next().is_none() {
            return Some(
                problem.severity(Severity::Warning).remedy(
                    "there are none at all here; add it, or check with the game's materials",
                ),
            );
        }
        let similar = nearest(name, self.set.textures().map(|(name, _)| name));
        Some(self.advise(
            problem,
            similar,
            format!("add `{name}.png` to the group, or {}", self.alternative(OVERLOAD_TEXTURES)),
        ))
    }

    /// What else helps: a name that is missing in a scenario is often one that it does not inherit.
    fn alternative(&self, flag: &str) -> String {
        if self.set.stack.stops_inheriting(flag) {
            format!("inherit it with the TexMap line `{flag}`")
        } else {
            "name another".to_owned()
        }
    }

    fn advise(&self, problem: Diagnostic, similar: Option<&str>, otherwise: String) -> Diagnostic {
        let lacks_game = self.set.stack.lacks_game;
        let problem = if lacks_game { problem.severity(Severity::Warning) } else { problem };
        match similar {
            Some(intended) => self.file.offer(problem, intended),
            None if lacks_game => {
                problem.remedy("it may be in the game's group, which was not found")
            }
            None => problem.remedy(otherwise),
        }
    }
}
