//! The TexMap of an export.

use std::collections::BTreeMap;
use std::path::PathBuf;

use erdwerk_material::LAST_LEGACY_INDEX;
use erdwerk_source::{Bytes, Diagnostic, Severity};

use super::Export;
use crate::check::SourceFile;
use crate::codes::EXPORT;
use crate::set::edit::encoding;
use crate::set::places::find_group;
use crate::texmap::{FILE_NAME, FLAGS, TexMap};
use crate::{Dialect, Shape};

impl Export<'_> {
    /// The lines that count, in the order in which they are painted, then the entries that were
    /// added for them.
    pub(super) fn texmap(&mut self) -> Result<(String, Bytes), Diagnostic> {
        let (set, table) = (self.set, self.set.table());
        let listed: Vec<_> = set.palette_files().flat_map(TexMap::lines).collect();
        let last_of: BTreeMap<_, _> =
            listed.iter().enumerate().map(|(at, (index, _))| (*index, at)).collect();
        let counting = listed.iter().enumerate().filter(|(at, (index, _))| last_of[index] == *at);
        let mut lines: Vec<_> =
            counting.map(|(_, &(index, spec))| (index, spec.to_owned())).collect();
        if set.game().rules().paints_by_index {
            lines.sort();
        } else if self.game.rules().paints_by_index {
            self.check_paint_order(&lines);
        }

        let added = table.palette().filter(|(index, entry)| {
            let texture = &entry.textures[0];
            !last_of.contains_key(index)
                && (self.inherits || set.texture(texture).is_some() || self.is_blank(texture))
        });
        lines.extend(added.map(|(index, entry)| {
            (index, format!("{}-{}", table[entry.material].name, entry.textures.join("-")))
        }));

        let is_legacy = self.engine == Dialect::C4m;
        for (index, spec) in
            lines.iter().filter(|(index, _)| is_legacy && *index > LAST_LEGACY_INDEX)
        {
            let cause =
                format!("`{spec}` has index {index}, and LegacyClonk's end at {LAST_LEGACY_INDEX}");
            let problem = self.at_line(*index, cause).severity(Severity::Error);
            self.problems.push(problem.remedy("give it a lower one, in the maps too"));
        }
        let lines = lines.iter().map(|(index, spec)| {
            let mut parts = spec.split('-').map(str::trim);
            let material = parts.next().unwrap_or_default();
            let phases = parts.take(if is_legacy { 1 } else { usize::MAX });
            let textures: Vec<_> = phases.map(|phase| self.texture_name(phase)).collect();
            format!("{index}={material}-{}\n", textures.join("-"))
        });
        let flags = FLAGS.into_iter().filter(|_| self.inherits).map(|flag| format!("{flag}\n"));
        let text: String = flags.chain(lines).collect();
        let bytes = encoding(self.engine).encode(&text, &self.about_group("").file)?.into_owned();
        Ok((FILE_NAME.to_owned(), bytes.into()))
    }

    /// Two materials that change places in the order of painting cover other pixels, unless both are flat.
    fn check_paint_order(&mut self, lines: &[(u8, String)]) {
        let (table, stack) = (self.set.table(), &self.set.stack);
        let painted: Vec<_> = lines
            .iter()
            .filter_map(|&(index, _)| Some((index, table.material_at(index)?)))
            .collect();
        let swapped = painted.iter().enumerate().find_map(|(at, &(index, own))| {
            let matters = |other| {
                other != own && [own, other].iter().any(|&id| table[id].shape != Shape::Flat)
            };
            let earlier = painted[..at]
                .iter()
                .find(|&&(earlier, other)| earlier > index && matters(other))?;
            Some((earlier.0, index))
        });
        let Some((earlier, index)) = swapped else { return };
        let cause = format!(
            "{} paints by index, so {earlier} will bulge over this, not under it",
            self.game.title()
        );
        let (problem, remedy) = (self.at_line(index, cause), "sort the lines by their indices");
        // A game's own group comes with no map, and is not the user's to change.
        let is_game = |home: &PathBuf| find_group(self.vfs, home, "Graphics", stack.game).is_some();
        if stack.places.is_empty() && stack.layers.len() == 1 && stack.homes.iter().any(is_game) {
            self.problems
                .push(problem.remedy(format!("in the copy, {remedy} to see how maps will look")));
        } else {
            self.refuse(problem, remedy);
        }
    }

    /// Points at the line that gives `index`, if there is one.
    fn at_line(&self, index: u8, cause: String) -> Diagnostic {
        let lines = self
            .set
            .palette_files()
            .flat_map(|file| file.entries.iter().map(move |entry| (file, entry)));
        match lines.filter(|(file, entry)| file.index(entry) == Some(index)).last() {
            Some((file, entry)) => file.at(&EXPORT, entry.span(), cause),
            None => self.about_group(cause),
        }
    }
}
