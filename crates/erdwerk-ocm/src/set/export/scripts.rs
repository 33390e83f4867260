//! The System group of an export.

use std::collections::BTreeSet;
use std::path::PathBuf;

use erdwerk_script::excerpts;
use erdwerk_source::{Bytes, Diagnostic};

use super::{Export, in_order};
use crate::codes::EXPORT;
use crate::document::read_text;
use crate::set::edit::encoding;
use crate::set::functions::Functions;
use crate::set::group::{file_name, stem};
use crate::{Game, ScriptRole};

/// The compiler's word for code that an engine runs otherwise than it is written.
const DIFFERS: &str = "script-differs";

/// A script's source, and its name and bytes in the export.
type Script = (PathBuf, (String, Bytes));

impl Export<'_> {
    /// The scripts beside the materials as they are, and of the others what the reactions need.
    pub(super) fn scripts(&mut self) -> Result<Vec<Script>, Diagnostic> {
        self.refuse_other_meanings();
        let set = self.set;
        let files: Vec<_> =
            set.functions.scripts.files.iter().filter(|file| !file.is_stock).collect();
        let texts = files.iter().map(|file| read_text(self.vfs, &file.path));
        let texts: Vec<_> = texts.collect::<Result<_, _>>()?;
        let wholes: Vec<_> = texts.iter().map(|text| text.as_str()).collect();
        let parts = excerpts(&wholes, set.table().script_functions());

        let (mut names, mut scripts) = (Vec::new(), Vec::new());
        for ((file, whole), part) in files.into_iter().zip(wholes).zip(parts) {
            let is_beside = file.role == ScriptRole::BesideMaterials;
            if is_beside && !part.is_empty() && !set.game().rules().scripts_beside_materials {
                let cause = "the preview did not run this script, which the game will load from the System group";
                let remedy = "move it into a System group beside the materials, to see it run";
                self.problems.push(Diagnostic::new(&EXPORT, &file.path, cause).remedy(remedy));
            } else if !is_beside && part.is_empty() {
                continue;
            }
            names.push(match &file.role {
                ScriptRole::Definition { .. } | ScriptRole::Scenario => {
                    format!(
                        "{}.c",
                        file.path
                            .parent()
                            .map(stem)
                            .filter(|name| !name.is_empty())
                            .unwrap_or("Scenario")
                    )
                }
                _ => file_name(&file.path),
            });
            let text = if is_beside { whole } else { &part };
            // LegacyClonk warns of a script without it, and changes no operator for it.
            let lacks_strict = self.game.rules().script_strict_levels
                && set.game() != self.game
                && !text.contains("#strict");
            let text = &format!("{}{text}", if lacks_strict { "#strict\n\n" } else { "" });
            let bytes =
                encoding(self.engine).encode(text, &file.path).unwrap_or(text.as_bytes().into());
            scripts.push((file.path.clone(), Bytes::from(bytes.into_owned())));
        }
        let named = in_order(names).into_iter().zip(scripts);
        Ok(named.map(|(name, (source, bytes))| (source, (name, bytes))).collect())
    }

    /// Compiles the scripts for the engine, and refuses what it rejects or runs otherwise.
    fn refuse_other_meanings(&mut self) {
        let set = self.set;
        if set.game() == self.game || set.table().script_functions().is_empty() {
            return;
        }
        let table = (**set.table()).clone().with_game(self.game);
        let there = Functions::compile(self.vfs, set.functions.scripts.clone(), &table).problems;
        let here = &set.functions.problems;
        let place = |problem: &Diagnostic| (problem.file.clone(), problem.line);
        let differing = |problems: &[Diagnostic]| -> BTreeSet<_> {
            problems.iter().filter(|problem| problem.code == DIFFERS).map(place).collect()
        };
        // Erdwerk's own game runs all as written, and notes where the engines do not.
        let is_engine = set.game().rules().dialect.is_some();
        let shared =
            if is_engine { &differing(here) & &differing(&there) } else { BTreeSet::new() };
        let concerns_game = |note: &&Diagnostic| {
            self.game == Game::OpenClonk || !note.message.contains(Game::OpenClonk.title())
        };
        let from_here = here.iter().filter(|note| is_engine || concerns_game(note));

        let mut seen = shared;
        let faults: Vec<_> = there
            .iter()
            .chain(from_here)
            .filter(|problem| problem.is_error() || problem.code == DIFFERS)
            .collect();
        for problem in faults.into_iter().filter(|problem| seen.insert(place(problem))) {
            self.refuse(problem.clone(), problem.remedy.as_deref().unwrap_or("change this line"));
        }
    }
}
