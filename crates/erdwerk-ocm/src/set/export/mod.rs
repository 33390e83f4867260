//! Turns a set into a material group and a System group that play in an engine as the set does here.
//!
//! What the engine would do otherwise is rewritten to the same effect, or refused at its line.

mod light;
mod materials;
mod palette;
mod reactions;
mod scripts;
mod textures;
mod write;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use erdwerk_source::{Bytes, Diagnostic, Overwrite, Problems, Severity, Vfs, has_extension};

use super::functions::UNSUPPORTED;
use super::group::{self, file_name, is_texmap};
use super::search::Stack;
use crate::check::game_refusals;
use crate::codes::{EXPORT, MISREAD, PLAYS_OTHERWISE, UNPLAYABLE};
use crate::{Dialect, Game, MaterialSet};

/// What a scenario needs unless it says otherwise.
const ESSENTIALS: [&str; 3] = ["Vehicle", "Tunnel", "Earth"];

/// The two forms of a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Packing {
    /// One file.
    Packed,
    /// A folder of files.
    Folder,
}

/// The files of an export, each with its name. In order of these names they give the set's numbering.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GroupExport {
    /// The files of the material group.
    pub materials: Vec<(String, Bytes)>,
    /// The files of the System group. There are none if no script is needed.
    pub scripts: Vec<(String, Bytes)>,
    /// What the game will show differently.
    pub warnings: Vec<Diagnostic>,
    engine: Dialect,
    groups: Vec<PathBuf>,
    /// Where each of the scripts comes from.
    script_sources: Vec<PathBuf>,
    /// Why it must not be a folder.
    needs_packing: Option<Diagnostic>,
}

/// An export in the making.
struct Export<'a> {
    vfs: &'a Vfs,
    set: &'a MaterialSet,
    game: Game,
    engine: Dialect,
    /// The group will work only on top of the game's.
    inherits: bool,
    /// Refusals and warnings.
    problems: Vec<Diagnostic>,
}

impl MaterialSet {
    /// Writes the set as one group: for LegacyClonk if `out` ends in `.c4g`, else for OpenClonk.
    ///
    /// This is [`export_files`](Self::export_files) and [`GroupExport::write`] in one. It returns
    /// the warnings.
    pub fn export(
        &self,
        vfs: &Vfs,
        out: &Path,
        packing: Packing,
        overwrite: Overwrite,
    ) -> Result<Vec<Diagnostic>, Problems> {
        let mut export = self.export_files(vfs, Game::of(out).unwrap_or(Game::OpenClonk))?;
        export.write(out, packing, overwrite)?;
        Ok(export.warnings)
    }

    /// The files with which `game` plays as this set does. Erdwerk's own game gets OpenClonk's.
    ///
    /// Every palette index stays. Fails if the set is empty or has errors, or if the game would do
    /// something else that no rewriting prevents.
    pub fn export_files(&self, vfs: &Vfs, game: Game) -> Result<GroupExport, Problems> {
        let has_scripts = self.stack.layers.iter().any(|layer| !layer.group.scripts.is_empty());
        if has_scripts && !self.stack.loads_scripts_beside {
            // The export moves them to where the game does load them.
            let stack = Stack { loads_scripts_beside: true, ..self.stack.clone() };
            return Self::load(vfs, stack).export_files(vfs, game);
        }
        let game = if game.rules().dialect.is_some() { game } else { Game::OpenClonk };
        let engine = game.rules().dialect.unwrap_or_default();
        let inherits = self.stack.lacks_game
            || self.textures().next().is_none()
            || ESSENTIALS.iter().any(|name| self.table().find(name).is_none());
        let mut export = Export { vfs, set: self, game, engine, inherits, problems: Vec::new() };
        export.check()?;
        export.files()
    }
}

impl Export<'_> {
    fn check(&mut self) -> Result<(), Problems> {
        let mut found = self.set.check(self.vfs);
        // The export inherits what the group lacks.
        found.retain(|problem| problem.code != UNPLAYABLE.id);
        let (mut errors, others): (Vec<_>, Vec<_>) =
            found.into_iter().partition(Diagnostic::is_error);
        if self.set.table().is_empty() && errors.is_empty() {
            let problem = self.about_group("there are no materials to export");
            errors.push(problem.severity(Severity::Error).remedy("name a folder that has some"));
        }
        Problems::check(errors)?;

        let remains = |problem: &Diagnostic| {
            [MISREAD.id, UNSUPPORTED].contains(&problem.code)
                && !problem.fix.as_ref().is_some_and(|fix| fix.safe)
        };
        self.problems.extend(others.into_iter().filter(remains));
        if self.inherits {
            let cause =
                "this group is not complete, so it inherits the game's materials and textures";
            let remedy = "put it into a scenario, whose map can use only the indices of its TexMap";
            self.problems.push(self.about_group(cause).remedy(remedy));
        } else {
            for (cause, remedy) in game_refusals(self.set, self.engine) {
                self.problems
                    .push(self.about_group(cause).severity(Severity::Error).remedy(remedy));
            }
        }
        Ok(())
    }

    fn files(mut self) -> Result<GroupExport, Problems> {
        let (textures, colours) = self.textures()?;
        let mut drafts = self.drafts(&colours)?;
        self.match_reactions(&mut drafts)?;
        self.land_light_materials(&mut drafts)?;
        let mut materials = vec![self.texmap()?];
        materials.extend(materials::files(drafts));
        materials.extend(textures);
        materials.extend(self.credits()?);
        let (script_sources, scripts) = self.scripts()?.into_iter().unzip();

        let needs_packing = self.order_dependence();
        let (errors, warnings) = self.problems.into_iter().partition(Diagnostic::is_error);
        Problems::check(errors)?;
        let groups = self.set.groups().map(Path::to_owned).collect();
        let engine = self.engine;
        Ok(GroupExport {
            materials,
            scripts,
            warnings,
            engine,
            groups,
            script_sources,
            needs_packing,
        })
    }

    /// The groups' other texts. Those of one name are joined, the base first.
    fn credits(&self) -> Result<Vec<(String, Bytes)>, Diagnostic> {
        let mut credits: Vec<(String, Bytes)> = Vec::new();
        for group in self.set.groups().filter(|group| self.vfs.is_group(group)) {
            let files = group::files(self.vfs, group, self.set.game())?;
            for file in
                files.iter().filter(|file| has_extension(file, &["txt"]) && !is_texmap(file))
            {
                let (name, bytes) = (file_name(file), self.vfs.read(file)?);
                match credits.iter_mut().find(|(own, _)| own.eq_ignore_ascii_case(&name)) {
                    Some((_, earlier)) if *earlier == bytes => {}
                    Some((_, earlier)) => *earlier = [earlier, &b"\n"[..], &bytes].concat().into(),
                    None => credits.push((name, bytes)),
                }
            }
        }
        Ok(credits)
    }

    fn about_group(&self, cause: impl Into<String>) -> Diagnostic {
        Diagnostic::new(&EXPORT, self.set.groups().next_back().unwrap_or(Path::new(".")), cause)
    }

    /// Refuses the export for `problem`, and adds the other way out to its `remedy`.
    fn refuse(&mut self, mut problem: Diagnostic, remedy: &str) {
        (problem.code, problem.severity) = (PLAYS_OTHERWISE.id, Severity::Error);
        let game = self.game;
        self.problems.push(problem.remedy(format!(
            "{remedy}. Or see and accept the difference with `game = \"{game}\"` or `--game {game}`"
        )));
    }
}

/// `names`, each with its position in front unless they differ and are in order anyway.
///
/// The engines go through a folder by the names' bytes, and their group tools pack by letters.
fn in_order(names: Vec<String>) -> Vec<String> {
    let is_before =
        |one: &str, other: &str| one < other && one.to_lowercase() < other.to_lowercase();
    if names.is_sorted_by(|one, other| is_before(one, other)) {
        return names;
    }
    let digits = names.len().to_string().len();
    names.iter().enumerate().map(|(at, name)| format!("{:0digits$}_{name}", at + 1)).collect()
}

/// `stem` with the lowest number, if any, that makes it new among the lower-case names in `taken`.
fn unique(stem: &str, taken: &mut BTreeSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{stem}{number}"));
    let mut names = std::iter::once(stem.to_owned()).chain(numbered);
    names.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
}
