//! New lines in a group's TexMap.

use std::path::Path;

use erdwerk_material::{INDICES, LAST_LEGACY_INDEX, same_name};
use erdwerk_source::{Diagnostic, Edit, TextEdit, Vfs};

use super::group::Group;
use super::places::{folders_above, is_material_group, owns_materials};
use crate::codes::TOO_LARGE;
use crate::ini::lines::lines;
use crate::texmap::{self, FLAGS, OVERLOAD_TEXTURES, TexMap};
use crate::{MaterialSet, MaterialTable};

impl MaterialSet {
    /// Writes the lines that a map needs into the TexMap of `group`: one for each of `indices`
    /// that `table` has and no TexMap lists. Such an index may otherwise change its meaning.
    ///
    /// `table` is the set's own, or one that a map generator has added to.
    pub fn list_indices(
        &self,
        vfs: &Vfs,
        group: &Path,
        table: &MaterialTable,
        indices: impl IntoIterator<Item = u8>,
    ) -> Edit {
        let is_listed =
            |index| self.palette_files().flat_map(TexMap::lines).any(|line| line.0 == index);
        let line = |index| {
            let entry = table.entry(index).filter(|_| !is_listed(index))?;
            Some(format!("{index}={}-{}", table[entry.material].name, entry.textures.join("-")))
        };
        let (edit, new) = (Edit::new("Add to the TexMap"), indices.into_iter().filter_map(line));
        match Vec::from_iter(new) {
            new if new.is_empty() => edit,
            new => self.append(edit, &Group::read(vfs, group, self.game()), new),
        }
    }

    /// Lists `spec`, a `Material-texture` whose picture has just been put into `group`.
    ///
    /// The group goes on inheriting the other textures. Fails if the palette is full.
    pub fn list_texture(&self, vfs: &Vfs, group: &Path, spec: &str) -> Result<Edit, Diagnostic> {
        let group = Group::read(vfs, group, self.game());
        let inherits = self.textures().any(|(_, file)| !file.starts_with(&group.path));
        let lacks_flag = inherits && group.texmap.is_some() && !group.has_flag(OVERLOAD_TEXTURES);
        let mut new = Vec::from_iter(lacks_flag.then(|| OVERLOAD_TEXTURES.to_owned()));
        if !group.texmap.iter().flat_map(TexMap::lines).any(|line| same_name(line.1, spec)) {
            let index = self.free_index(&group).ok_or_else(|| {
                Diagnostic::new(&TOO_LARGE, &group.path, "the TexMap has no free index")
                    .remedy("remove a line that no map uses")
            })?;
            new.push(format!("{index}={spec}"));
        }
        Ok(self.append(Edit::new("Add to the TexMap"), &group, new))
    }

    /// Adds a line for `spec` to the TexMap of `group`, which is made if the engine needs one there.
    pub(super) fn with_texmap(
        &self,
        vfs: &Vfs,
        edit: Edit,
        group: &Group,
        spec: Option<String>,
    ) -> Edit {
        let is_scenarios = is_material_group(&group.path)
            && folders_above(&group.path).first().is_some_and(|owner| owns_materials(vfs, owner));
        if group.texmap.is_none() && !is_scenarios {
            return edit;
        }
        let line = spec.zip(self.free_index(group)).map(|(spec, index)| format!("{index}={spec}"));
        self.append(edit, group, Vec::from_iter(line))
    }

    /// Indices are taken from the end of those in use, so that no map's index changes its meaning.
    fn free_index(&self, group: &Group) -> Option<u8> {
        let listed = || {
            let files = self.palette_files().chain(&group.texmap);
            files.flat_map(TexMap::lines).map(|(index, _)| index)
        };
        let is_free = |index: &u8| {
            self.table().entry(*index).is_none() && !listed().any(|taken| taken == *index)
        };
        let after = listed().filter(|&index| index <= LAST_LEGACY_INDEX).max().unwrap_or(0);
        (after + 1..=LAST_LEGACY_INDEX).chain(INDICES).find(is_free)
    }

    /// A group without a TexMap gets one that inherits all that the set has.
    fn append(&self, edit: Edit, group: &Group, new: Vec<String>) -> Edit {
        let Some(texmap) = &group.texmap else {
            let inherits = self.groups().any(|other| other != group.path);
            let flags = FLAGS.into_iter().chain([""]).filter(|_| inherits).map(str::to_owned);
            let inherited = self.palette_files().flat_map(TexMap::lines);
            let inherited = inherited.map(|(index, spec)| format!("{index}={spec}"));
            let text: String = flags.chain(inherited).chain(new).map(|line| line + "\n").collect();
            let file = group.path.join(texmap::FILE_NAME);
            return edit.create(&file, Vec::new()).change(file, vec![TextEdit::insert(0, text)]);
        };
        if new.is_empty() {
            return edit;
        }
        let (last, newline) = (lines(&texmap.text).last(), texmap.text.newline());
        let gap = if last.as_ref().is_none_or(|last| last.has_ending()) { "" } else { newline };
        let text = format!("{gap}{}{newline}", new.join(newline));
        let insertion = TextEdit::insert(last.map_or(0, |last| last.end), text);
        edit.based_on(&texmap.path, &texmap.text).change(&texmap.path, vec![insertion])
    }
}
