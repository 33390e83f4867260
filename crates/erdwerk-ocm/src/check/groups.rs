//! Problems of a group as a whole.

use std::collections::BTreeMap;

use erdwerk_source::{Code, Diagnostic, Severity};

use super::SourceFile;
use crate::codes::{DUPLICATE_MATERIAL, NO_GAME, UNPLAYABLE};
use crate::set::group::Group;
use crate::set::places::is_material_group;
use crate::texmap::{FILE_NAME, OVERLOAD_MATERIALS};
use crate::{Dialect, MaterialSet, Section};

const ENGINE_MAX_MATERIALS: usize = 125;
const SYSTEM_MATERIALS: [&str; 2] = ["Vehicle", "Tunnel"];

pub(super) fn duplicates(group: &Group) -> impl Iterator<Item = Diagnostic> {
    let mut seen = BTreeMap::new();
    group.documents.iter().filter_map(move |document| {
        let name = &document.material().name;
        let first = *seen.entry(name.to_lowercase()).or_insert(document);
        (!name.is_empty() && !std::ptr::eq(first, document)).then(|| {
            let cause = format!(
                "`{name}` is already defined at {}, so this file is ignored",
                first.cite(Section::Material, "Name", document)
            );
            document
                .at_value(&DUPLICATE_MATERIAL, Section::Material, "Name", cause)
                .remedy("give one of them another name")
        })
    })
}

/// What keeps the game from playing the set whose nearest group is `group`.
pub(super) fn check(set: &MaterialSet, group: &Group) -> Vec<Diagnostic> {
    let is_engines =
        group.engine.is_some() && set.stack.searched > 0 && is_material_group(&group.path);
    let at = |code: &Code, cause: String| {
        let problem = match &group.texmap {
            Some(texmap) => texmap.at(code, 0..0, cause),
            None => Diagnostic::new(code, &group.path, cause),
        };
        if problem.is_error() && !is_engines {
            problem.severity(Severity::Warning)
        } else {
            problem
        }
    };
    let unread = set.stack.unread.iter().map(|path| {
        let cause = format!(
            "the search for materials ends at {}, which has no {FILE_NAME}",
            path.display()
        );
        at(&UNPLAYABLE, cause).remedy("add one")
    });
    let mut problems: Vec<_> = unread.collect();
    if set.stack.lacks_game {
        let problem = at(
            &NO_GAME,
            "this group inherits from the game's materials, which were not found".into(),
        );
        problems.push(problem.remedy("name the game's `Material.ocg` with `--materials`"));
    } else if is_engines || is_material_group(&group.path) && set.palette_files().next().is_some() {
        problems.extend(
            game_refusals(set, set.dialect())
                .into_iter()
                .map(|(cause, remedy)| at(&UNPLAYABLE, cause).remedy(remedy)),
        );
    }
    if group.texmap.is_none() && set.stack.searched > 0 {
        let remedy = format!(
            "copy the game's, and add the line `{OVERLOAD_MATERIALS}` to inherit its materials"
        );
        problems.push(
            at(&UNPLAYABLE, format!("this group has no {FILE_NAME}, so it inherits nothing"))
                .severity(Severity::Warning)
                .remedy(remedy),
        );
    }
    problems
}

/// Why the engine of `dialect` would refuse the set's table, and what to do.
pub(crate) fn game_refusals(set: &MaterialSet, dialect: Dialect) -> Vec<(String, String)> {
    let (table, engine) = (set.table(), dialect.engine());
    let missing: Vec<_> =
        SYSTEM_MATERIALS.into_iter().filter(|name| table.find(name).is_none()).collect();
    let mut game_refusals = Vec::new();
    if !missing.is_empty() {
        let remedy =
            format!("define them, or inherit the game's with the line `{OVERLOAD_MATERIALS}`");
        game_refusals
            .push((format!("{engine} does not start without {}", missing.join(" and ")), remedy));
    }
    if table.len() > ENGINE_MAX_MATERIALS {
        let cause = format!(
            "there are {} materials, and {engine} takes {ENGINE_MAX_MATERIALS}",
            table.len()
        );
        game_refusals.push((cause, "remove some".to_owned()));
    }
    game_refusals
}
