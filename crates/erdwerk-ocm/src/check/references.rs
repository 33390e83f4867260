//! Materials and textures that are named and do not exist.

use std::path::Path;

use erdwerk_material::{SKY, same_name};
use erdwerk_source::wording::nearest;
use erdwerk_source::{Diagnostic, Severity};

use super::{DocumentInSet, SourceFile, name_flaw};
use crate::codes::{MISSING_MATERIAL, MISSING_TEXTURE};
use crate::ini::lines::{Span, trim};
use crate::set::group::{file_name, stem};
use crate::texmap::{OVERLOAD_MATERIALS, OVERLOAD_TEXTURES};
use crate::{Dialect, KeyNames, Kind, MaterialSet, Section, TARGET_CLASSES, Value};

pub(super) fn check(checked: DocumentInSet) -> impl Iterator<Item = Diagnostic> {
    let DocumentInSet { document, set, .. } = checked;
    let mentions = document.entries().filter_map(move |(section, key, entry)| {
        let Value::Text(name) = document.stated(section, key)? else { return None };
        let is_used = document.reaction(section).is_none_or(|reaction| reaction.uses(key));
        let span = document.span_of_name(entry, &name).filter(|_| is_used)?;
        let mention = Mention { file: document, set, span };
        match key.kind {
            Kind::Name(KeyNames::Material) => mention.bare_material(key.name, &[SKY]),
            Kind::Name(KeyNames::Target) if !set.table().is_target(&name) => {
                mention.bare_material(key.name, TARGET_CLASSES)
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
            Kind::Name(KeyNames::Texture) if set.texture(&name).is_none() => {
                // LegacyClonk then takes `Smooth`, as for a material that names none.
                let falls_back = key.name == "TextureOverlay"
                    && set.game().rules().dialect == Some(Dialect::C4m)
                    && document.material().dialect == Dialect::C4m;
                let problem = mention.textures()?;
                Some(if falls_back { problem.severity(Severity::Warning) } else { problem })
            }
            _ => None,
        }
    });
    mentions.chain(no_default_texture(checked))
}

/// In an engine, a material without a default texture turns into sky wherever it is inserted.
fn no_default_texture(DocumentInSet { document, set, id }: DocumentInSet) -> Option<Diagnostic> {
    let (table, material) = (set.table(), document.material());
    let engine = set.game().rules().dialect.filter(|&engine| engine == material.dialect)?;
    let texture = match engine {
        Dialect::C4m if material.is_liquid() => "Liquid",
        Dialect::C4m => engine.blank_texture(),
        _ if set.listed_indices().iter().any(|&index| table.material_at(index) == id) => {
            return None;
        }
        _ => engine.blank_texture(),
    };
    // OpenClonk takes the length of the name for the number of a texture, which must exist.
    let overlay = material.texture_overlay.len();
    let is_too_long = engine == Dialect::Ocm && overlay >= set.textures().count().max(1);
    let is_missing = engine == Dialect::C4m && set.texture(&material.texture_overlay).is_none();
    let is_fine = overlay > 0 && !is_too_long && !is_missing || set.texture(texture).is_some();
    if is_fine || id.is_none() || set.stack.lacks_game || set.stack.places.is_empty() {
        return None;
    }
    let cause = format!(
        "{} turns this material into sky when it lands, because its texture `{texture}` is missing",
        engine.engine()
    );
    let problem = document.at(&MISSING_TEXTURE, document.header_span(Section::Material), cause);
    Some(problem.remedy(match is_too_long {
        true => format!(
            "give it a TexMap line: `TextureOverlay` needs more than {overlay} textures there"
        ),
        false => format!("name one with `TextureOverlay`, or add `{texture}.png`"),
    }))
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

    /// A material or one of `words`, in a key that takes no texture.
    fn bare_material(&self, key: &str, words: &[&str]) -> Option<Diagnostic> {
        let problem = self.material(words)?;
        let Some((material, _)) = self.name().split_once('-') else { return Some(problem) };
        let mut problem = self.file.offer(problem, material.trim_end());
        problem.message += &format!(", and {key} takes no texture");
        Some(problem.remedy(format!("write `{key}={}`", material.trim_end())))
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
        let groups = self.set.stack.layers.iter().map(|layer| &layer.group);
        let mut unread = groups.flat_map(|group| &group.foreign);
        if let Some(file) = unread.find(|file| same_name(&file.material().name, name)) {
            let (file, game) = (file_name(file.path()), self.set.game().title());
            return Some(problem.remedy(format!("it is in {file}, which {game} does not read")));
        }
        let alternative = self.alternative(OVERLOAD_MATERIALS);
        let remedy = match name_flaw(name) {
            Some(_) => alternative,
            None => format!("add a file with `Name={name}`, or {alternative}"),
        };
        Some(self.advise(problem, nearest(name, names), remedy))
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
        if let Some(remedy) = self.lost_texture(name) {
            return Some(problem.remedy(remedy));
        } else if self.set.textures().next().is_none() {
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

    /// What to do if a file of this name is there, and the engine makes no such texture of it.
    fn lost_texture(&self, name: &str) -> Option<String> {
        let game = self.set.game().title();
        let layers = self.set.stack.layers.iter().filter(|layer| layer.gives.textures);
        layers.map(|layer| &layer.group).find_map(|group| {
            let is_it = |file: &Path| same_name(stem(file), name);
            if let Some((file, fault)) = group.lost_pictures.iter().find(|(file, _)| is_it(file)) {
                return Some(format!("{game} cannot load {}: {}", file_name(file), fault.remedy));
            }
            let file = group.pictures.iter().find(|file| is_it(file))?;
            let known = group.texture_name(file);
            Some(format!("in {game} a texture's name ends at the first dot: write `{known}`, or rename the file"))
        })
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
