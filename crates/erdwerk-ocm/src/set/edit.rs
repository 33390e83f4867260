//! Changes that span files: new, copied, overridden and renamed materials.

use std::path::{Path, PathBuf};

use erdwerk_source::{Diagnostic, Edit, Encoding, TextEdit, Vfs, is_plain_name};

use super::group::Group;
use crate::check::{SourceFile, name_flaw};
use crate::codes::{DUPLICATE_MATERIAL, UNUSABLE_NAME};
use crate::{Dialect, Document, Material, MaterialId, MaterialSet, Section};

impl MaterialSet {
    /// Writes `material` into a new file in `group`, and gives it a line in that group's TexMap.
    ///
    /// A scenario's group that does not exist yet gets a TexMap that inherits all that the set has.
    /// Fails if the name is taken, or is one that the game could not use.
    pub fn create(&self, vfs: &Vfs, group: &Path, material: &Material) -> Result<Edit, Diagnostic> {
        let edit = Edit::new(format!("New material {}", material.name));
        let text = material.to_text();
        let bytes = encoding(material.dialect).encode(&text, group)?;
        self.add(vfs, edit, group, material, bytes.into_owned())
    }

    /// Like [`create`](Self::create), with a copy of a material's file under another name.
    ///
    /// Panics if the set has no such material.
    pub fn duplicate(
        &self,
        vfs: &Vfs,
        id: MaterialId,
        name: &str,
        group: &Path,
    ) -> Result<Edit, Diagnostic> {
        let document = self.document(id);
        let text = document.text().edited(&renaming(document, name), document.path())?;
        let mut copy = document.material().clone();
        (copy.name, copy.texture_overlay) = (name.to_owned(), self.default_textures(id));
        self.add(
            vfs,
            Edit::new(format!("Duplicate {}", document.material().name)),
            group,
            &copy,
            text.bytes().to_vec(),
        )
    }

    /// Copies a material's file into `group`, where it takes the place of the inherited one.
    ///
    /// Fails if `group` defines it already, and panics if the set has no such material.
    pub fn override_in(&self, vfs: &Vfs, id: MaterialId, group: &Path) -> Result<Edit, Diagnostic> {
        let (document, target) = (self.document(id), Group::read(vfs, group, self.game()));
        let Material { name, dialect, .. } = document.material();
        if let Some(own) =
            target.documents.iter().find(|own| self.table().find(&own.material().name) == Some(id))
        {
            let cause = format!("this group already defines `{name}`");
            return Err(
                Diagnostic::new(&DUPLICATE_MATERIAL, own.path(), cause).remedy("edit this file")
            );
        }
        let edit = Edit::new(format!("Override {name}"))
            .create(free_file(vfs, group, name, *dialect), document.text().bytes().clone());
        Ok(self.with_texmap(vfs, edit, &target, None))
    }

    /// Renames a material and its file. `erdwerk_project::rename_material` reaches its uses too.
    ///
    /// Fails as [`create`](Self::create) does, and panics if the set has no such material.
    pub fn rename(&self, id: MaterialId, name: &str) -> Result<Edit, Diagnostic> {
        let document = self.document(id);
        let (path, old) = (document.path(), &document.material().name);
        self.check_name(path, name, Some(id))?;

        let edit = document.change(format!("Rename {old} to {name}"), renaming(document, name));
        let renamed =
            path.with_file_name(name).with_extension(path.extension().unwrap_or_default());
        let is_named_after = path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case(old));
        let is_taken = self.files().any(|file| file.as_os_str().eq_ignore_ascii_case(&renamed));
        Ok(if is_named_after && !is_taken { edit.rename(path, renamed) } else { edit })
    }

    fn add(
        &self,
        vfs: &Vfs,
        edit: Edit,
        group: &Path,
        material: &Material,
        bytes: Vec<u8>,
    ) -> Result<Edit, Diagnostic> {
        self.check_name(group, &material.name, None)?;
        let edit = edit.create(free_file(vfs, group, &material.name, material.dialect), bytes);
        let texture = Some(material.texture_overlay.as_str()).filter(|texture| !texture.is_empty());
        let blank =
            Some(material.dialect.blank_texture()).filter(|blank| self.texture(blank).is_some());
        let spec = texture.or(blank).map(|texture| format!("{}-{texture}", material.name));
        Ok(self.with_texmap(vfs, edit, &Group::read(vfs, group, self.game()), spec))
    }

    pub(super) fn default_textures(&self, id: MaterialId) -> String {
        let table = self.table();
        table
            .entry(table.default_index(id))
            .map(|entry| entry.textures.join("-"))
            .unwrap_or_default()
    }

    fn check_name(
        &self,
        file: &Path,
        name: &str,
        own: Option<MaterialId>,
    ) -> Result<(), Diagnostic> {
        if let Some(other) = self.table().find(name).filter(|&other| Some(other) != own) {
            let cause = format!("there is already a material `{}`", self.table()[other].name);
            return Err(
                Diagnostic::new(&DUPLICATE_MATERIAL, file, cause).remedy("choose another name")
            );
        }
        let longest = Material::LONGEST_NAME;
        let flaw = name_flaw(name)
            .or_else(|| {
                (name.is_empty() || name.len() > longest)
                    .then(|| format!("a name has 1 to {longest} characters"))
            })
            .or_else(|| {
                (self.table().find(name).is_none() && self.table().is_target(name))
                    .then(|| format!("`{name}` is a class of targets"))
            });
        flaw.map_or(Ok(()), |cause| {
            Err(Diagnostic::new(&UNUSABLE_NAME, file, cause).remedy("choose another name"))
        })
    }
}

fn renaming(document: &Document, name: &str) -> Vec<TextEdit> {
    document
        .span_of(Section::Material, "Name")
        .map(|span| TextEdit::replace(span, name))
        .into_iter()
        .collect()
}

/// A file name for a material that nothing in `group` has yet.
fn free_file(vfs: &Vfs, group: &Path, name: &str, dialect: Dialect) -> PathBuf {
    let mut names = file_names(name, dialect);
    group.join(names.find(|file| vfs.find(group, file).is_none()).unwrap_or_default())
}

/// `Name.ocm`, `Name2.ocm` and so on.
pub(super) fn file_names(name: &str, dialect: Dialect) -> impl Iterator<Item = String> {
    let extension = dialect.extension();
    let stem = if is_plain_name(&format!("{name}.{extension}")) { name } else { "Material" };
    (1..).map(move |count: u32| {
        if count == 1 {
            format!("{stem}.{extension}")
        } else {
            format!("{stem}{count}.{extension}")
        }
    })
}

/// The encoding in which the engine of `dialect` reads its files.
pub(super) fn encoding(dialect: Dialect) -> Encoding {
    Encoding::of(&Path::new("Material").with_extension(dialect.extension()))
}
