//! The material files of an export, with the keys that its engine reads.

use erdwerk_material::Support;
use erdwerk_source::wording::count;
use erdwerk_source::{Bytes, Change, Diagnostic, Edit};

use super::textures::Colours;
use super::{Export, in_order};
use crate::check::{acts_in, ignored_keys, recoded, rewritten_for_game};
use crate::codes::EXPORT;
use crate::set::edit::{encoding, file_names};
use crate::set::group::file_name;
use crate::{Dialect, Document, Material, MaterialId, Origin, Section, Shape};

/// Each object's key, and those that depend on it.
const YIELDS: [&[&str]; 2] = [
    &["Dig2Object", "Dig2ObjectRatio", "Dig2ObjectRequest"],
    &["Blast2Object", "Blast2ObjectRatio"],
];
const CONVERSIONS: [&str; 3] = ["BlastShiftTo", "AboveTempConvertTo", "BelowTempConvertTo"];

/// The copy of a material's file, as far as it is rewritten.
pub(super) struct Draft(pub Document);

impl Draft {
    pub(super) fn apply(&mut self, edit: &Edit) -> Result<(), Diagnostic> {
        for change in &edit.changes {
            if let Change::Text(path, edits) = change {
                self.0 = Document::parse(path.clone(), self.0.text().edited(edits, path)?);
            }
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &str) -> Result<(), Diagnostic> {
        self.apply(&self.0.set(Section::Material, key, value)?)
    }

    fn remove(&mut self, key: &str) -> Result<(), Diagnostic> {
        self.apply(&self.0.remove(Section::Material, key))
    }

    fn text_of(&self, key: &str) -> String {
        self.0.material().get(key).map(|value| value.to_string()).unwrap_or_default()
    }
}

/// The drafts under names that keep their numbers.
pub(super) fn files(drafts: Vec<Draft>) -> impl Iterator<Item = (String, Bytes)> {
    let names = in_order(drafts.iter().map(|draft| file_name(draft.0.path())).collect());
    names.into_iter().zip(drafts).map(|(name, draft)| (name, draft.0.text().bytes().clone()))
}

impl Export<'_> {
    /// A copy of each material's file, in the order of their numbers.
    pub(super) fn drafts(&mut self, colours: &Colours) -> Result<Vec<Draft>, Diagnostic> {
        let mut drafts = Vec::new();
        for (id, material) in self.set.table().iter() {
            let document = self.set.document(id);
            let name = file_names(&material.name, self.engine).next().unwrap_or_default();
            let bytes = recoded(document.text(), encoding(self.engine), document.path())?;
            let mut draft = Draft(Document::from_bytes(&name, &rewritten_for_game(&name, bytes)?));
            self.match_keys(&mut draft, document)?;
            if self.engine == Dialect::C4m {
                self.match_textures(&mut draft, id, colours)?;
            }
            self.match_objects(&mut draft, document)?;
            drafts.push(draft);
        }
        self.warn_of_looks();
        Ok(drafts)
    }

    /// Takes out what the engine does not read, and what acts there but not in the preview.
    fn match_keys(&mut self, draft: &mut Draft, origin: &Document) -> Result<(), Diagnostic> {
        let material = origin.material();
        for key in Material::FIELDS
            .iter()
            .filter(|key| origin.entry(Section::Material, key.name).is_some())
        {
            let acts_here = match key.extra.origin {
                Origin::Legacy => material.dialect == Dialect::C4m,
                _ => acts_in(key, self.set.game()),
            };
            let is_unknown =
                self.engine == Dialect::C4m && key.extra.in_legacyclonk == Support::Unknown;
            if is_unknown || !acts_here && acts_in(key, self.game) {
                draft.remove(key.name)?;
            }
        }
        let game = self.game.title();
        if material.dig_to_object_request
            && !material.dig_to_object.is_empty()
            && self.set.game().rules().dig_requests
            && !self.game.rules().dig_requests
        {
            let cause = format!("{game} yields the object on every dig, not only on request");
            let problem = origin.at_value(&EXPORT, Section::Material, "Dig2ObjectRequest", cause);
            self.refuse(problem, "remove this line");
        }
        if material.name.contains('-') {
            let cause = format!("in a TexMap, {game} takes what follows the dash for the texture");
            let problem = origin.at_value(&EXPORT, Section::Material, "Name", cause);
            self.problems.push(
                problem.severity(erdwerk_source::Severity::Error).remedy("rename the material"),
            );
        }
        Ok(())
    }

    /// LegacyClonk has no phases and four shapes, colours by `Color`, and never looks in the TexMap
    /// for a default texture.
    fn match_textures(
        &self,
        draft: &mut Draft,
        id: MaterialId,
        colours: &Colours,
    ) -> Result<(), Diagnostic> {
        let material = &self.set.table()[id];
        for key in CONVERSIONS {
            let spec = draft.text_of(key);
            if let Some((end, _)) = spec.match_indices('-').nth(1) {
                draft.set(key, &spec[..end])?;
            }
        }
        let default = self.set.default_textures(id);
        let first = self.texture_name(default.split('-').next().unwrap_or_default());
        let is_implied = material.texture_overlay.is_empty()
            && (material.dialect == Dialect::C4m || colours.is_empty());
        if !is_implied && first != draft.text_of("TextureOverlay") {
            draft.set("TextureOverlay", &first)?;
        }
        match material.shape {
            Shape::Octagon => draft.set("Shape", Shape::Flat.word())?,
            Shape::Smoother => draft.set("Shape", Shape::Smooth.word())?,
            _ => {}
        }
        if let Some(&[red, green, blue, alpha]) = colours.get(&id.index()) {
            draft.set("Color", &vec![format!("{red},{green},{blue}"); 3].join(","))?;
            if alpha < u8::MAX {
                draft.set("Alpha", &vec![(u8::MAX - alpha).to_string(); 6].join(","))?;
            }
        }
        Ok(())
    }

    /// Gives each yielded object the id that it has in the engine.
    fn match_objects(&mut self, draft: &mut Draft, origin: &Document) -> Result<(), Diagnostic> {
        // Between two `.ocm`, a name such as `GOLD` is the author's own.
        if self.engine == Dialect::Ocm && origin.material().dialect == Dialect::Ocm {
            return Ok(());
        }
        for keys in YIELDS {
            let name = draft.text_of(keys[0]);
            match self.engine.object_id(&name) {
                Some(id) if id == name => {}
                Some(id) => draft.set(keys[0], &id)?,
                None if self.set.game().rules().can_yield(&name) => {
                    let cause = format!("{} can have no object `{name}`", self.game.title());
                    let problem = origin.at_value(&EXPORT, Section::Material, keys[0], cause);
                    self.refuse(problem, "write an id of four capitals or digits, such as ROCK");
                }
                None if name.is_empty() => {}
                None => keys.iter().try_for_each(|key| draft.remove(key))?,
            }
        }
        Ok(())
    }

    /// What is left differs only in its look, or for Erdwerk's own units.
    fn warn_of_looks(&mut self) {
        let (set, game) = (self.set, self.game.title());
        let documents: Vec<_> = set.table().ids().map(|id| set.document(id)).collect();
        let shown = |problem: &Diagnostic| {
            let key = documents
                .iter()
                .find(|document| document.path() == problem.file)
                .zip(problem.span.clone());
            let key =
                key.and_then(|(document, span)| Section::Material.key(&document.text()[span]));
            key.is_some_and(|key| acts_in(key, set.game()))
        };
        self.problems.extend(ignored_keys(&documents, self.game).into_iter().filter(shown));

        let also = |others: usize| match others {
            0 => String::new(),
            _ => format!(", here and in {}", count(others, "other file")),
        };
        let mut converted =
            documents.iter().filter(|document| document.material().dialect != self.engine);
        if let Some(first) = converted.next() {
            let ending = self.engine.extension();
            let cause = format!(
                "this becomes a `.{ending}`, which {game} draws in another way{}",
                also(converted.count())
            );
            self.problems.push(
                Diagnostic::new(&EXPORT, first.path(), cause).remedy("check its look in the game"),
            );
        }
    }
}
